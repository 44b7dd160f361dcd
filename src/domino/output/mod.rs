//! How games are told: in a report, and move by move.

mod audit;
mod describe;
pub(crate) mod replay;

pub(crate) use audit::layout;
pub(crate) use describe::{describe, facts};

pub(crate) use crate::domino::engine::log_columns;
