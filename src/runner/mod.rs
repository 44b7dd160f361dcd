//! Plays ranges of game numbers, on all cores or on the calling thread.

#[cfg(feature = "cli")]
mod crew;
#[cfg(feature = "cli")]
mod find;
mod job;
#[cfg(feature = "cli")]
mod logging;
mod misfit;
mod pipeline;
mod run;

#[cfg(feature = "cli")]
pub(crate) use crew::Crew;
#[cfg(feature = "cli")]
pub(crate) use find::first_game_counted;
pub use job::{Job, Progress};
#[cfg(feature = "cli")]
pub(crate) use misfit::Misfit;
#[cfg(test)]
pub(crate) use pipeline::Step;
#[cfg(any(test, feature = "cli"))]
pub(crate) use pipeline::Workers;
pub use run::Run;
