//! `simstats bench`: how fast this computer plays, and how that compares with a saved result.

mod baseline;
mod command;
mod measure;
mod table;
mod workloads;

pub(super) use command::run;
pub use workloads::Workload;
