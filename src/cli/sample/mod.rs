//! A sampled run: from its flags to a [`Job`](crate::Job), and from that to its reports.

pub(super) mod plan;
pub(super) mod progress;
mod resume;
mod run;

pub(super) use run::Sample;
