//! Plays many hands, on the scalar engine or a kernel, and counts them.

mod exact;
pub(crate) mod facts;
mod kernel;
pub(crate) mod log;
pub(crate) mod metrics;
pub(crate) mod play;
mod state;
#[cfg(feature = "requests")]
mod steppable;
pub(crate) mod table;

pub(crate) use log::log_columns;
pub(crate) use play::Stepped;
pub use state::{GameState, start};
pub use table::{Truco, compare};
