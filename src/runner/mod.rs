//! Plays ranges of game numbers, on all cores or on the calling thread.

mod deciding;
mod find;
mod job;
mod logging;
mod mismatch;
mod pipeline;
mod run;
mod threads;
mod watch;

pub(crate) use find::first_game_counted;
pub use job::{Job, Progress};
#[cfg(test)]
pub(crate) use pipeline::Step;
pub(crate) use pipeline::Workers;
pub use run::Run;
pub(crate) use threads::Threads;
pub use watch::Watch;
