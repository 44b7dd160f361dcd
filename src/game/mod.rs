//! The [`Game`] trait that the runner plays, and the machinery that domino and truco share.

pub(crate) mod bot;
pub(crate) mod comparison;
pub(crate) mod describe;
mod histograms;
mod kernel;
pub(crate) mod log;
mod match_kernel;
pub(crate) mod matches;
pub(crate) mod seat;
mod simulation;
#[cfg(feature = "requests")]
pub(crate) mod steppable;
mod table;

use std::ops::Range;

pub(crate) use comparison::Pairing;
pub(crate) use describe::Verb;
pub(crate) use histograms::GroupCounts;
pub(crate) use histograms::Histograms;
pub(crate) use histograms::MAX_BYTES;
pub(crate) use kernel::ByteColumns;
pub(crate) use kernel::ColumnWriter;
pub(crate) use kernel::Kernel;
pub(crate) use match_kernel::MatchLanes;
pub(crate) use match_kernel::MatchPool;
pub(crate) use match_kernel::RESULT_BYTES;
pub(crate) use match_kernel::STATE_BYTES;
pub(crate) use match_kernel::SUMMARY_BYTES;
pub(crate) use match_kernel::finishes;
pub(crate) use match_kernel::summaries;
pub(crate) use matches::MatchFormat;
pub(crate) use matches::MatchMetrics;
pub(crate) use matches::MatchResult;
pub(crate) use matches::MatchState;
pub(crate) use matches::MatchSummary;
pub(crate) use matches::PER_MATCH;
pub(crate) use matches::Score;
pub(crate) use matches::WON;
pub(crate) use matches::check_score;
pub(crate) use matches::first_dice;
pub(crate) use seat::MAX_PLAYERS;
pub(crate) use seat::PlayerKind;
pub(crate) use seat::Seat;
pub(crate) use seat::Seats;
pub(crate) use seat::around_table;
pub(crate) use seat::check_bot_name;
pub(crate) use seat::check_playable;
pub(crate) use seat::find;
pub(crate) use seat::seat_at_table;
pub(crate) use simulation::Filtered;
pub(crate) use simulation::Simulation;
pub(crate) use table::Table;
pub(crate) use table::queryable;

use crate::Engine;
use crate::Error;
use crate::Setup;
use crate::Tally;
use crate::stream::Dice;
use crate::stream::Key;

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
