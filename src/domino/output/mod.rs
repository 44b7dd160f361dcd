//! How games are told: in a report, in a log, and move by move.

mod audit;
mod describe;
mod log;
mod replay;
mod written;

pub(crate) use audit::layout;
pub(crate) use describe::{describe, facts};
pub(crate) use log::log_columns;
