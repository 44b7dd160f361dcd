//! How games are told: in a report, in a log, and move by move.

mod audit;
mod describe;
mod log;
mod recorded;
mod replay;

pub(crate) use audit::layout;
pub(crate) use describe::describe;
pub(crate) use replay::{ranking_facts, tricks};
