//! The vector kernel: a batch of games in lockstep, which ends when its last game does.
//!
//! Steps go round the table from seat 1, so one step has one strategy and one word. A game idles
//! until its opener's step, and again once it is over.

mod batch;
mod choice;
mod deal;
mod dorme;
pub(crate) mod ending;
mod facts;
mod hand;
mod line;
mod matches;
mod moves;
mod opening;
mod sharp;
pub(crate) mod trace;

pub(crate) use batch::DominoKernel;
pub(crate) use facts::FactKernel;
pub(crate) use matches::MatchKernel;
