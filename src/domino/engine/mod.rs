//! Plays many games, on the scalar engine or a kernel, and counts them.

pub(crate) mod facts;
mod kernel;
pub(crate) mod log;
mod state;
#[cfg(feature = "requests")]
mod steppable;

pub(crate) use facts::{HandFacts, shape};
pub(crate) use log::log_columns;
pub use state::{GameState, start};

use crate::document::Block;
use crate::domino::engine::facts::Key;
use crate::domino::engine::kernel::{DominoKernel, FactKernel, MatchKernel};
use crate::domino::engine::log::LoggedGame;
use crate::domino::output::replay;
use crate::domino::rules::{
    DEAL_WORDS, Match, Move, MoveList, Pay, Position, Record, Rules, Scoring, Standing, View, deal,
};
use crate::domino::{Player, Strategy};
use crate::facts::{Catalog, Facts};
use crate::game::log::{Log, Row};
use crate::game::{
    ByteColumns, Course, Finish, Game, Games, Histograms, Kernel, MOST_BYTES, MatchTerms, Pairing,
    RACE_BYTES, Race, Seats, Table, around_table, courses,
};
use crate::{Comparison, Dice, Error, Setup, Tally};

/// A table of domino, ready for [`Run::play`](crate::Run::play).
#[derive(Clone, Debug)]
pub struct Domino {
    pub(crate) rules: Rules,
    pub(crate) players: Vec<Player>,
    pub(crate) kernel: Option<DominoKernel>,
}

impl Domino {
    /// Checks the rules and seats the players, repeated around the table: with two of them, the
    /// first takes seats 1 and 3.
    pub fn new(rules: Rules, players: &[Player]) -> Result<Domino, Error> {
        rules.check()?;
        players.iter().try_for_each(Player::check_name)?;
        let players = around_table(players, rules.players)?;
        Ok(Domino { kernel: DominoKernel::new(&rules, &players), rules, players })
    }

    pub(crate) fn play_single(&self, dice: &mut Dice) -> Result<Record, Error> {
        self.play(Standing::first(&self.rules), dice)
    }

    /// `watch` is shown each game, with the match as it stands after it.
    pub(crate) fn play_match(
        &self,
        scoring: Scoring,
        seed: u64,
        number: u64,
        mut watch: impl FnMut(&Race, &Record, Pay),
    ) -> Result<Race, Error> {
        let mut series = Match::new(&self.rules, scoring, seed, number);
        while let Some(mut dice) = series.race.next_hand() {
            let record = self.play(series.standing, &mut dice)?;
            let pay = series.conclude(&record);
            watch(&series.race, &record, pay);
        }
        Ok(series.race)
    }

    /// Deals and plays. The position is started in this one place, so that it is built where it stays.
    pub(crate) fn play(&self, standing: Standing, dice: &mut Dice) -> Result<Record, Error> {
        let deal = deal(&self.rules, dice);
        let mut position = Position::start(self.rules.terms(), &deal, standing);
        let mut word = DEAL_WORDS + position.state().seat().index() as u32;
        if let Some(laid) = position.forced_opening() {
            position.lay(laid);
            word += 1;
        }
        // The turn under way has the word at `word`, and each later one the next.
        let turns_before = position.turns_taken();
        let mut list = MoveList::new();
        while !position.state().is_over() {
            if !position.state().is_stuck() {
                let moves = position.moves(&mut list);
                let dice = dice.for_turn(word + (position.turns_taken() - turns_before) as u32);
                let laid =
                    ask(&self.players[position.state().seat().index()], &position, moves, dice)?;
                position.lay(laid);
            } else if position.state().draws_if_stuck() {
                position.draw();
            } else {
                position.pass();
            }
        }
        Ok(Record::of(&mut position, deal))
    }
}

/// Sets `first` against `second`, alone or, at a table of four, in pairs.
pub fn compare(rules: Rules, first: Player, second: Player) -> Result<Comparison, Error> {
    let rules = rules.with_two_sides()?;
    let one_way = Domino::new(rules.clone(), &[first.clone(), second.clone()])?;
    let other_way = Domino::new(rules, &[second.clone(), first.clone()])?;
    let names = [first.name(), second.name()];
    Ok(Comparison(Box::new(Pairing::new(names, [one_way, other_way], false))))
}

impl Game for Domino {
    fn setup(&self) -> Setup {
        self.rules.setup().strategies(self.players.iter().map(Player::name))
    }

    fn tally(&self, games: &Games) -> Result<Tally, Error> {
        self.count(games)
    }
}

impl Table for Domino {
    type Key = Key;
    type Played = Record;

    fn facts(&self) -> Catalog<Key> {
        facts::catalog(&self.rules)
    }

    fn askable(&self) -> Facts {
        facts::askable_at(&self.rules)
    }

    fn match_terms(&self) -> Option<MatchTerms> {
        Some(facts::match_terms(&self.rules, self.rules.scoring?))
    }

    fn played(&self, dice: &mut Dice) -> Result<Record, Error> {
        self.play_single(dice)
    }

    fn watch_match(
        &self,
        seed: u64,
        number: u64,
        mut watch: impl FnMut(&Race, &Record, u32),
    ) -> Result<Race, Error> {
        let scoring = self.rules.scoring.expect("only a table of matches is asked");
        self.play_match(scoring, seed, number, |race, record, pay| {
            watch(race, record, pay.points())
        })
    }

    fn value(&self, record: &Record, key: Key) -> u8 {
        facts::value(record, key)
    }

    fn outcome(&self, record: &Record) -> [u8; MOST_BYTES] {
        facts::pack(record)
    }

    fn has_kernel(&self) -> bool {
        self.kernel.is_some()
    }

    fn kernel_columns(&self, block: &Games, keys: &[Key]) -> Option<ByteColumns> {
        let (games, bytes) = (self.kernel.as_ref()?, self.outcome_bytes());
        match keys {
            [] => games.columns(block, bytes),
            _ => FactKernel { games, bytes, keys }.columns(block, bytes + keys.len()),
        }
    }

    fn kernel_finishes(&self, block: &Games, take: impl FnMut(Finish)) -> Option<()> {
        MatchKernel::new(self.kernel.as_ref()?)?.finishes(block, take)
    }

    fn kernel_courses(&self, block: &Games) -> Option<Vec<Course>> {
        Some(courses(&MatchKernel::new(self.kernel.as_ref()?)?.columns(block, RACE_BYTES)?))
    }

    fn kernel_log(&self, games: &Games, log: &mut Log) -> Option<Histograms> {
        let mut histograms = [[0; 256]; MOST_BYTES];
        let mut write = |number: u64, game: &LoggedGame| {
            log.row(number, |row| game.write(&self.rules, row));
            for (histogram, byte) in histograms.iter_mut().zip(game.packed) {
                histogram[usize::from(byte)] += 1;
            }
        };
        self.kernel.as_ref()?.log(games, &mut write)?;
        Some(histograms)
    }

    fn outcome_bytes(&self) -> usize {
        facts::BYTES - usize::from(self.rules.draw.is_none())
    }

    fn tally_of(&self, histograms: &Histograms) -> Tally {
        facts::tally(&self.rules, histograms)
    }

    fn winners(&self, result: u8) -> Seats {
        Seats(facts::WINNERS.get(result))
    }

    fn log_header(&self) -> Vec<String> {
        log::header(&self.rules)
    }

    fn usual_row_bytes(&self) -> u64 {
        250
    }

    fn write_fields(&self, record: &Record, row: &mut Row) {
        LoggedGame::of(record).write(&self.rules, row);
    }

    fn replay(&self, seed: u64, number: u64) -> Result<Vec<Block>, Error> {
        replay::tell(self, seed, number)
    }
}

/// A simple strategy needs no view and no check, and most games are played by those.
#[inline(always)]
pub(crate) fn ask(
    player: &Player,
    position: &Position,
    moves: &[Move],
    dice: &mut Dice,
) -> Result<Move, Error> {
    let state = position.state();
    match player.simple() {
        Some(simple) => Ok(simple.pick(state.hand(), moves, dice)),
        None => checked_choice(player, &position.seen_by(state.seat()), moves, dice),
    }
}

fn checked_choice(
    player: &Player,
    view: &View,
    moves: &[Move],
    dice: &mut Dice,
) -> Result<Move, Error> {
    let laid = player.choose(view, moves, dice);
    if !moves.contains(&laid) {
        let strategy = player.name().into();
        let played = laid.tile.to_string();
        return Err(Error::IllegalMove { game: dice.game(), strategy, played });
    }
    Ok(laid)
}
