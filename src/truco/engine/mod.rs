//! Plays many hands, on the scalar engine or a kernel, and counts them.

mod exact;
pub(crate) mod facts;
mod kernel;
pub(crate) mod log;
pub(crate) mod play;
mod state;
#[cfg(feature = "requests")]
mod steppable;

pub(crate) use log::log_columns;
pub(crate) use play::Stepped;
pub use state::{GameState, start};

use crate::document::Block;
use crate::facts::{Catalog, Facts};
use crate::game::log::{Log, Row};
use crate::game::{
    ByteColumns, Course, FINISH_BYTES, Finish, Game, Games, Histograms, Kernel, MOST_BYTES,
    MatchTerms, Pairing, RACE_BYTES, Race, Seat, Seats, Table, around_table, courses, finishes,
};
use crate::truco::engine::facts::{Key, Played};
use crate::truco::engine::kernel::{FactKernel, TrucoKernel};
use crate::truco::output::replay;
use crate::truco::players::{Player, Simple, Strategy};
use crate::truco::rules::{AfterTie, Dealer, Rules, Tricks, Verdict};
use crate::{Comparison, Dice, Error, Setup, Tally};

/// A table of truco, ready for [`Run::play`](crate::Run::play).
#[derive(Clone, Debug)]
pub struct Truco {
    pub(crate) rules: Rules,
    pub(crate) dealer: Dealer,
    pub(crate) players: Vec<Player>,
    /// Nobody chooses a card, so a single hand needs no questions.
    pub(crate) is_played_as_dealt: bool,
    pub(crate) kernel: Option<TrucoKernel>,
}

impl Truco {
    /// Checks the rules and seats the players, repeated around the table: with two of them, the
    /// first takes seats 1 and 3.
    pub fn new(rules: Rules, players: &[Player]) -> Result<Truco, Error> {
        rules.check()?;
        players.iter().try_for_each(Player::check_name)?;
        let players = around_table(players, rules.players)?;
        let kernel = TrucoKernel::new(&rules, &players);
        let is_played_as_dealt = rules.house.after_tie == AfterTie::Free
            && players.iter().all(|player| player.simple() == Some(Simple::Dealt));
        Ok(Truco { dealer: Dealer::new(&rules), rules, players, is_played_as_dealt, kernel })
    }
}

/// Sets `first` against `second`, alone or in pairs.
pub fn compare(rules: Rules, first: Player, second: Player) -> Result<Comparison, Error> {
    let one_way = Truco::new(rules.clone(), &[first.clone(), second.clone()])?;
    let other_way = Truco::new(rules, &[second.clone(), first.clone()])?;
    let names = [first.name(), second.name()];
    Ok(Comparison(Box::new(Pairing::new(names, [one_way, other_way], false))))
}

impl Game for Truco {
    fn setup(&self) -> Setup {
        self.rules.setup().strategies(self.players.iter().map(Player::name))
    }

    fn tally(&self, games: &Games) -> Result<Tally, Error> {
        self.count(games)
    }
}

impl Table for Truco {
    type Key = Key;
    type Played = Played;

    fn facts(&self) -> Catalog<Key> {
        facts::catalog(&self.rules)
    }

    fn askable(&self) -> Facts {
        facts::askable_at(&self.rules)
    }

    fn match_terms(&self) -> Option<MatchTerms> {
        self.rules.is_match.then(|| facts::match_terms(&self.rules))
    }

    fn played(&self, dice: &mut Dice) -> Result<Played, Error> {
        self.play_dealt(self.dealer.deal(dice), dice)
    }

    fn watch_match(
        &self,
        seed: u64,
        number: u64,
        mut watch: impl FnMut(&Race, &Played, u32),
    ) -> Result<Race, Error> {
        self.play_match(seed, number, |race, &deal, position| {
            let points = position.verdict().map_or(0, Verdict::points);
            watch(race, &Played { deal, position: position.clone() }, points);
        })
    }

    fn value(&self, played: &Played, key: Key) -> u8 {
        facts::value(played, key)
    }

    fn outcome(&self, Played { deal, position }: &Played) -> [u8; MOST_BYTES] {
        facts::pack(self.rules.house.deck, deal, position.state().board.tricks())
    }

    #[inline]
    fn play_outcome(&self, dice: &mut Dice) -> Result<[u8; MOST_BYTES], Error> {
        let deal = self.dealer.deal(dice);
        Ok(facts::pack(self.rules.house.deck, &deal, self.tricks_of_single(&deal, dice)?))
    }

    fn has_kernel(&self) -> bool {
        self.kernel.is_some()
    }

    fn kernel_columns(&self, block: &Games, keys: &[Key]) -> Option<ByteColumns> {
        let (hands, all_tied) = (self.kernel.as_ref()?, self.rules.house.all_tied);
        match keys {
            [] => hands.columns(block, 1),
            _ => FactKernel::new(hands, all_tied, keys).columns(block, 1 + keys.len()),
        }
    }

    /// Its matches differ so little in length that to regroup them would cost more than it saves.
    fn kernel_finishes(&self, block: &Games, take: impl FnMut(Finish)) -> Option<()> {
        finishes(&self.match_kernel()?.columns(block, FINISH_BYTES)?).for_each(take);
        Some(())
    }

    fn kernel_courses(&self, block: &Games) -> Option<Vec<Course>> {
        let mut kernel = self.match_kernel()?;
        kernel.is_followed = true;
        Some(courses(&kernel.columns(block, RACE_BYTES)?))
    }

    fn kernel_log(&self, games: &Games, log: &mut Log) -> Option<Histograms> {
        log::on_kernel(self, games, log)
    }

    fn outcome_bytes(&self) -> usize {
        1
    }

    fn tally_of(&self, histograms: &Histograms) -> Tally {
        facts::tally(&self.rules, histograms)
    }

    fn winners(&self, outcome: u8) -> Seats {
        let tricks = Tricks(facts::TRICKS.get(outcome));
        let decision = tricks.decision(self.rules.house.all_tied, Seat::FIRST);
        decision.map_or(Seats::default(), |decision| decision.winners(self.rules.players))
    }

    fn log_header(&self) -> Vec<String> {
        log::header(&self.rules)
    }

    fn usual_row_bytes(&self) -> u64 {
        32 * self.rules.players as u64
    }

    fn write_fields(&self, played: &Played, row: &mut Row) {
        log::fields(&self.rules, &played.deal, &played.position, row);
    }

    fn replay(&self, seed: u64, number: u64) -> Result<Vec<Block>, Error> {
        replay::tell(self, seed, number)
    }
}
