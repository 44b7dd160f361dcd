//! Plays many hands, on the scalar engine or a kernel, and counts them.

mod comparison;
mod counting;
mod exact;
mod examined;
pub(crate) mod facts;
mod game;
mod kernel;
mod matches;
pub(crate) mod metrics;
mod play;
mod state;
#[cfg(feature = "requests")]
mod steppable;
mod stepping;

pub use comparison::compare;
pub use game::Truco;
pub(crate) use kernel::TranscribingKernel;
pub use state::{GameState, start};
pub(crate) use stepping::Stepped;
