//! How games are told: in a report, and move by move.

mod audit;
mod describe;
pub(crate) mod replay;

pub(crate) use audit::layout;
pub(crate) use describe::{describe, facts};
pub(crate) use replay::{ranking_facts, tricks};

pub(crate) use crate::truco::engine::log_columns;
