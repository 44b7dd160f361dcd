//! The vector kernel: a batch of hands in lockstep.
//!
//! Only strengths matter once the cards are dealt. All three tricks are played in every lane, and
//! the third is forgotten where the hand was already decided.

mod batch;
mod choice;
mod deal;
mod matches;
#[cfg(feature = "requests")]
mod resumed;

pub(super) use batch::TrucoKernel;
pub(super) use matches::{MatchKernel, Wager};
#[cfg(feature = "requests")]
pub(super) use resumed::ResumedKernel;
