//! A sampled run: from its flags to a [`Job`](crate::Job), and from that to its reports.

pub(super) mod progress;
pub(super) mod resume;
mod run;

pub(super) use run::Sample;
