//! The engines that play domino.
//!
//! [`Domino`] plays whole games, on the scalar engine or on the SIMD kernel. [`GameState`] plays
//! one game or match a move at a time, with the same deals and random numbers.

pub mod facts;
mod kernel;
pub(crate) mod log;
mod state;
#[cfg(feature = "requests")]
mod steppable;

use simstats_core::{
    Asked, Block, ByteColumns, Catalog, Comparison, Dice, Facts, Filtered, Game, Games, Histograms,
    Kernel, MAX_BYTES, MatchFormat, MatchResult, MatchState, Pairing, Pay, Result, RowWriter,
    SUMMARY_BYTES, Seats, Setup, Simulation, Sinks, Table, Tally, around_table,
};
pub use state::*;

use crate::engine::facts::Key;
use crate::engine::kernel::{DominoKernel, FactKernel, MatchBlock, MatchKernel};
use crate::output::replay;
use crate::players::{Player, Strategy};
use crate::rules::{DEAL_WORDS, Match, MoveList, Position, Record, Rules, Standing, deal};

/// A domino simulation: the rules and each seat's player, ready for
/// [`Run::play`](simstats_core::Run::play).
#[derive(Clone, Debug)]
pub struct Domino {
    pub(crate) rules: Rules,
    pub(crate) players: Vec<Player>,
    pub(crate) kernel: Option<DominoKernel>,
}

impl Domino {
    /// Checks the rules and seats the players, repeated around the table: with two of them, the
    /// first takes seats 1 and 3.
    pub fn new(rules: Rules, players: &[Player]) -> Result<Domino> {
        rules.check()?;
        players.iter().try_for_each(Player::check_name)?;
        let players = around_table(players, rules.players)?;
        Ok(Domino { kernel: DominoKernel::new(&rules, &players), rules, players })
    }

    /// Deals and plays one game on the scalar engine. The position is started here and nowhere
    /// else, so that it is built in place and never copied.
    pub(crate) fn play(&self, standing: Standing, dice: &mut Dice) -> Result<Record> {
        let deal = deal(&self.rules, dice);
        let mut position = Position::start(self.rules.terms(), &deal, standing);
        // Each turn has its own word of the random stream. After the deal's words, they go to the
        // seats in order from seat 1, so the opener's comes at its seat index.
        let first_word = DEAL_WORDS + position.state().seat().index() as u32;
        if let Some(laid) = position.forced_opening() {
            position.lay(laid);
        }
        let mut list = MoveList::empty();
        while !position.state().is_over() {
            if !position.state().is_stuck() {
                let moves = position.moves(&mut list);
                let dice = dice.for_turn(first_word + position.history.turns.len() as u32);
                let seat = position.state().seat();
                let player = &self.players[seat.index()];
                // Most games are played by simple strategies, which need no view and no check.
                let laid = match player.simple() {
                    Some(simple) => simple.pick(position.state().hand(), moves, dice),
                    None => player.ask(&position.seen_by(seat), moves, dice)?,
                };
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

/// Sets up a comparison of `first` against `second`: one on one or, with four players, pair against
/// pair.
pub fn compare(rules: Rules, first: Player, second: Player) -> Result<Comparison> {
    let rules = rules.with_two_sides()?;
    let one_way = Domino::new(rules.clone(), &[first.clone(), second.clone()])?;
    let other_way = Domino::new(rules, &[second, first])?;
    Ok(Comparison(Domino::paired([one_way, other_way], false)))
}

impl Game for Domino {
    fn setup(&self) -> Setup {
        self.rules.setup().strategies(self.players.iter().map(Player::name))
    }

    fn tally(&self, games: &Games) -> Result<Tally> {
        self.count(games)
    }
}

impl Table for Domino {
    type Key = Key;
    type Played = Record;

    fn facts(&self) -> Catalog<Key> {
        facts::catalog(&self.rules)
    }

    fn queryable(&self) -> Facts {
        facts::queryable_at(&self.rules)
    }

    fn match_format(&self) -> Option<MatchFormat> {
        Some(facts::match_format(&self.rules, self.rules.scoring?))
    }

    fn played(&self, dice: &mut Dice) -> Result<Record> {
        self.play(Standing::first(&self.rules), dice)
    }

    fn watch_match(
        &self,
        seed: u64,
        number: u64,
        mut watch: impl FnMut(&MatchState, &Record, Pay),
    ) -> Result<MatchState> {
        let scoring = self.rules.scoring.expect("only a table of matches is asked");
        let mut series = Match::new(&self.rules, scoring, seed, number);
        while let Some(mut dice) = series.race.next_hand() {
            let record = self.play(series.standing, &mut dice)?;
            let pay = series.conclude(&record);
            watch(&series.race, &record, pay);
        }
        Ok(series.race)
    }

    fn value(&self, record: &Record, key: Key) -> u8 {
        facts::value(record, key)
    }

    fn outcome(&self, record: &Record) -> [u8; MAX_BYTES] {
        facts::pack(record)
    }

    fn filtered(game: Filtered<Self>) -> Box<dyn Simulation> {
        Box::new(game)
    }

    fn paired(seatings: [Self; 2], is_sequential: bool) -> Box<dyn Simulation> {
        Box::new(Pairing::new(seatings, is_sequential))
    }

    fn has_kernel(&self) -> bool {
        self.kernel.is_some()
    }

    fn kernel_output(&self, asked: Asked<Self>, sinks: Sinks) -> Option<ByteColumns> {
        let Asked { block, keys, logged } = asked;
        let (games, bytes) = (self.kernel.as_ref()?, self.outcome_bytes());
        if let Some(matches) = MatchKernel::new(games, logged) {
            return matches.output(block, SUMMARY_BYTES, sinks);
        }
        FactKernel { games, bytes, keys, logged }.output(block, bytes + keys.len(), sinks)
    }

    fn kernel_finishes(&self, block: &Games, take: impl FnMut(MatchResult)) -> Option<()> {
        let kernel = MatchKernel::new(self.kernel.as_ref()?, None)?;
        block.engine.run(MatchBlock(&kernel, block))?.finishes(kernel.target()).for_each(take);
        Some(())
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

    fn write_fields(&self, record: &Record, row: &mut RowWriter) {
        log::fields(&self.rules, record, row);
    }

    fn narration(&self, record: &Record) -> Vec<Block> {
        replay::narration(&self.rules.terms(), record)
    }

    fn payment(&self, record: &Record, pay: Pay) -> String {
        replay::payment(self.rules.scoring, record, pay)
    }
}
