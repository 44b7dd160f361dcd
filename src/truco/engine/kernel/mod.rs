//! The vector kernel: a batch of hands in lockstep.
//!
//! Only strengths matter once the cards are dealt. All three tricks are played in every lane, and
//! the third is forgotten where the hand was already decided.

mod batch;
mod choice;
mod deal;
pub(crate) mod facts;
mod matches;
mod sharp;
mod turn;

pub(crate) use batch::TrucoKernel;
pub(crate) use facts::{FactKernel, LogKernel};
pub(crate) use matches::{MatchKernel, Wager};
