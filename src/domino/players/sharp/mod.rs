//! `sharp-1`: a network scores each move, and the best is played. Its games may never change.

mod choice;
mod inputs;
pub(crate) mod layout;
mod memory;
mod networks;
mod turn;

pub(crate) use choice::{Casual, Sharp, TurnToScore, scores};
pub(crate) use inputs::Sight;
pub(crate) use memory::Memory;
pub(crate) use networks::network_for;
pub(crate) use turn::TurnCounts;
