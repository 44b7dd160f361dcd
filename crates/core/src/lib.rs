//! The parts of simstats that do not depend on any particular game.
//!
//! A [`Game`] plays a range of games into a [`Tally`] of counts, and takes all its randomness from
//! the [`stream`]. The [`runner`] spreads the ranges over threads, and adds the tallies into a
//! [`Report`]. [`report`] works out its confidence intervals, and writes and reads it as CSV.
//! [`present`] turns it into a [`document`] for people, in the reader's [`language`].
//!
//! The rest is what domino and truco share. [`game`] has their `Table` trait, matches, comparisons
//! and the log, and [`facts`] filters and groups games for `--where` and `--by`. The kernels (SIMD
//! engines) are written in the types of [`vector`]. [`network`] evaluates the neural network of the
//! strategy `sharp`, and [`search`] ranks a player's legal moves by playing out sampled deals.
//!
//! Depend on `simstats`, not on this crate: only the names that it exports are stable.

pub mod counts;
pub mod document;
pub mod error;
pub mod facts;
pub mod game;
pub mod language;
pub mod network;
pub mod options;
pub mod present;
pub mod report;
pub mod runner;
pub mod search;
pub mod sort;
pub mod stream;
#[cfg(feature = "testing")]
pub mod testing;
pub mod text;
pub mod vector;

pub use counts::*;
pub use document::*;
pub use error::*;
pub use facts::*;
pub use game::*;
pub use language::*;
pub use network::*;
pub use options::*;
pub use present::*;
pub use report::*;
pub use runner::*;
pub use search::*;
#[doc(hidden)]
pub use simstats_macros::captured;
pub use sort::*;
pub use stream::*;
pub use text::*;
pub use vector::*;
