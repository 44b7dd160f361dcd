//! Plays many games, on the scalar engine or a kernel, and counts them.

pub(crate) mod facts;
mod kernel;
pub(crate) mod log;
pub(crate) mod metrics;
mod state;
#[cfg(feature = "requests")]
mod steppable;
pub(crate) mod table;

pub(crate) use facts::{HandFacts, shape};
pub(crate) use log::log_columns;
pub use state::{GameState, start};
pub(crate) use table::ask;
pub use table::{Domino, compare};
