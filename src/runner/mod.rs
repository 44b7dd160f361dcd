//! Plays ranges of game numbers, on all cores or on the calling thread.

mod deciding;
mod find;
mod job;
mod logging;
mod mismatch;
pub(crate) mod pool;
mod run;

pub(crate) use find::first_game_counted;
pub use job::{Job, Progress};
pub use pool::Watch;
pub use run::Run;
