//! The [`Game`] trait that the runner plays, and the machinery that domino and truco share.

mod bot;
pub(crate) mod comparison;
mod describe;
mod histograms;
mod kernel;
pub mod log;
mod match_kernel;
mod matches;
pub(crate) mod seat;
mod simulation;
#[cfg(feature = "requests")]
pub mod steppable;
mod table;


use std::ops::Range;


use crate::Engine;
use crate::Error;
use crate::Setup;
use crate::Tally;
use crate::Dice;
use crate::stream::Key;

pub use table::Table;
pub use seat::seat_at_table;
pub use log::Log;
pub use log::SCORE_COLUMNS;
pub use matches::Score;
pub use bot::PROTOCOL;
pub use seat::MAX_PLAYERS;
pub use simulation::Simulation;
pub use bot::unless_failed;
pub use describe::title;
pub use bot::Bot;
pub use seat::PlayerKind;
pub use seat::check_bot_name;
pub use seat::find;
pub use matches::MatchFormat;
pub use matches::PER_MATCH;
pub use seat::Seats;
pub use matches::WON;
pub use table::queryable;
pub use log::PaddedName;
pub use log::RowWriter;
pub use log::header;
pub use kernel::ByteColumns;
pub use simulation::Filtered;
pub use histograms::Histograms;
pub use kernel::Kernel;
pub use histograms::MAX_BYTES;
pub use matches::MatchResult;
pub use matches::MatchState;
pub use matches::MatchSummary;
pub use comparison::Pairing;
pub use match_kernel::SUMMARY_BYTES;
pub use seat::around_table;
pub use matches::first_dice;
pub use match_kernel::summaries;
pub use kernel::ColumnWriter;
pub use match_kernel::MatchLanes;
pub use match_kernel::MatchPool;
pub use match_kernel::STATE_BYTES;
pub use matches::check_score;
pub use describe::given_hands;
pub use describe::holdings;
pub use describe::in_mode;
pub use describe::match_layout;
pub use describe::phrases;
pub use describe::seat_1_wins;
pub use describe::simple_play;
pub use describe::who_wins;
pub use describe::Verb;
pub use match_kernel::RESULT_BYTES;
pub use match_kernel::finishes;
pub use histograms::GroupCounts;
pub use matches::MatchMetrics;
pub use seat::check_playable;
pub use bot::Reply;
pub use describe::seat_given;


/// A game that [`Run`](crate::Run) can play. examples/own_game.rs implements a whole one.
pub trait Game: Sync {
    /// The columns that name this game and its options in a report.
    fn setup(&self) -> Setup;

    /// Plays `games` and counts what happened.
    ///
    /// The runner cuts a run into ranges as it likes and adds their tallies up. So a game must
    /// take all its chance from its own [`Dice`], and give the same rows for every range.
    fn tally(&self, games: &Games) -> Result<Tally, Error>;
}

/// A range of consecutive games of one seed.
#[derive(Clone, Debug)]
pub struct Games {
    pub(crate) seed: u64,
    pub(crate) numbers: Range<u64>,
    pub(crate) engine: Engine,
}

impl Games {
    /// The games in a block: few enough that their outcomes stay in the CPU's nearest caches.
    const BLOCK: u64 = 1 << 14;

    /// How many games there are.
    pub fn count(&self) -> u64 {
        self.numbers.end - self.numbers.start
    }

    /// The dice of each game, in order.
    pub fn dice(&self) -> impl Iterator<Item = Dice> + use<> {
        let key = Key::of_games(self.seed);
        self.numbers.clone().map(move |number| Dice::new(key, number))
    }

    pub(crate) fn part(&self, numbers: Range<u64>) -> Games {
        Games { numbers, ..*self }
    }

    /// Cuts the range at fixed game numbers, so that inner blocks are whole batches.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = Games> {
        let Range { start, end } = self.numbers;
        let aligned = start - (start - 1) % Games::BLOCK;
        (aligned..end)
            .step_by(Games::BLOCK as usize)
            .map(move |first| self.part(first.max(start)..end.min(first + Games::BLOCK)))
    }
}
