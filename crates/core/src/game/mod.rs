//! The [`Game`] trait that the runner plays, and the machinery that domino and truco share.

#[cfg(feature = "requests")]
mod bot;
mod comparison;
mod describe;
mod histograms;
mod kernel;
pub mod log;
mod logger;
mod match_kernel;
mod matches;
mod seat;
mod simulation;
#[cfg(feature = "requests")]
pub mod steppable;
mod table;

use std::cell::RefCell;
use std::ops::Range;

#[cfg(feature = "requests")]
pub use bot::*;
pub use comparison::*;
pub use describe::*;
pub use histograms::*;
pub use kernel::*;
pub use log::{Column, Log, RowWriter, SCORE_COLUMNS, SEATS, Vocabulary};
pub(crate) use log::{LAST_DIGITS, NUMBERS, WORD_BYTES, WordTable, field_in_parts, split_number};
pub use logger::*;
pub use match_kernel::*;
pub use matches::*;
pub use seat::*;
pub use simulation::*;
pub use table::*;

use crate::{Dice, Engine, Error, Key, Result, Setup, Tally};

/// A game that [`Run`](crate::Run) can play. examples/own_game.rs implements a whole one.
pub trait Game: Sync {
    /// The game's name, number of players, rules and strategies, which identify it in a report.
    fn setup(&self) -> Setup;

    /// Plays `games` and counts what happened.
    ///
    /// The runner cuts a run into arbitrary ranges and adds up their tallies. So each game must
    /// take all its randomness from its own [`Dice`], and every range must give the same rows.
    fn tally(&self, games: &Games) -> Result<Tally>;

    /// The number of games in a run's first chunk on a kernel, before their speed has been measured.
    #[doc(hidden)]
    fn first_chunk(&self) -> u64 {
        1
    }
}

/// A range of consecutive games of one seed.
#[derive(Clone, Debug)]
pub struct Games {
    #[doc(hidden)]
    pub seed: u64,
    #[doc(hidden)]
    pub numbers: Range<u64>,
    #[doc(hidden)]
    pub engine: Engine,
}

impl Games {
    /// The games in a block: few enough that their outcomes stay in the CPU's nearest caches.
    const BLOCK: u64 = 1 << 14;

    /// How many games there are.
    pub fn count(&self) -> u64 {
        self.numbers.end - self.numbers.start
    }

    /// The source of randomness for each game, in order.
    pub fn dice(&self) -> impl Iterator<Item = Dice> + use<> {
        let key = Key::of_games(self.seed);
        self.numbers.clone().map(move |number| Dice::new(key, number))
    }

    #[doc(hidden)]
    pub fn part(&self, numbers: Range<u64>) -> Games {
        Games { numbers, ..*self }
    }

    /// Cuts the range into cache-sized blocks at fixed game numbers, so that all but the first and
    /// the last consist of whole SIMD batches.
    fn blocks(&self) -> impl Iterator<Item = Games> {
        self.blocks_of(Games::BLOCK)
    }

    fn blocks_of(&self, size: u64) -> impl Iterator<Item = Games> {
        let Range { start, end } = self.numbers;
        let firsts = (start - (start - 1) % size..end).step_by(size as usize);
        firsts.map(move |first| self.part(first.max(start)..end.min(first + size)))
    }
}

thread_local! {
    /// The error of a bot that has failed in the games under way.
    static FAILURE: RefCell<Option<Error>> = const { RefCell::new(None) };
}

/// Returns `played`, unless a bot has failed on this thread since the last call. Then it returns
/// that bot's error, and clears it.
pub fn unless_failed<T>(played: Result<T>) -> Result<T> {
    FAILURE.take().map_or(played, Err)
}
