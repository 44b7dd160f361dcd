//! The vector kernel: a batch of games in lockstep, which ends when its last game does.
//!
//! Steps go round the table from seat 1, so one step has one strategy and one word. A game idles
//! until its opener's step, and again once it is over.

mod batch;
mod choice;
mod deal;
mod dorme;
mod ending;
mod hand;
mod line;
mod matches;
mod opening;
#[cfg(feature = "requests")]
mod resumed;

pub(super) use batch::DominoKernel;
pub(super) use matches::MatchKernel;
#[cfg(feature = "requests")]
pub(super) use resumed::{Resumed, ResumedKernel};
