//! Plays many games, on the scalar engine or a kernel, and counts them.

mod comparison;
mod counting;
mod examined;
pub(crate) mod facts;
mod game;
mod hand_facts;
mod kernel;
mod matches;
pub(crate) mod metrics;
mod play;
mod state;
#[cfg(feature = "requests")]
mod steppable;
mod transcript;

pub use comparison::compare;
pub use game::Domino;
pub(crate) use hand_facts::{HandFacts, shape};
#[cfg(test)]
pub(crate) use matches::Matches;
pub(crate) use play::ask;
pub use state::{GameState, start};
pub(crate) use transcript::{DRAW, PASS, Transcript};
