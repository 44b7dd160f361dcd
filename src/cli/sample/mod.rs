//! A sampled run: what the program adds to its [`Job`](crate::Job).

pub(super) mod resume;
mod run;

pub(super) use run::Sampling;
