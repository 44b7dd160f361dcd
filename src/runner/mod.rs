//! Plays ranges of game numbers, on all cores or on the calling thread.

mod find;
pub(crate) mod job;
pub(crate) mod pool;

pub(crate) use find::first_game_counted;
pub use job::{Job, Progress, Run};
pub use pool::Watch;
