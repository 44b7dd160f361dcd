//! Plays ranges of game numbers, on all cores or on the calling thread.

#[cfg(feature = "requests")]
mod crew;
#[cfg(feature = "requests")]
mod deciding;
#[cfg(feature = "requests")]
mod find;
mod job;
#[cfg(feature = "requests")]
mod logging;
mod misfit;
mod pipeline;
mod run;
#[cfg(feature = "requests")]
mod watch;

#[cfg(feature = "requests")]
pub(crate) use crew::Crew;
#[cfg(feature = "requests")]
pub(crate) use find::first_game_counted;
pub use job::{Job, Progress};
#[cfg(feature = "cli")]
pub(crate) use misfit::Misfit;
#[cfg(test)]
pub(crate) use pipeline::Step;
#[cfg(any(test, feature = "requests"))]
pub(crate) use pipeline::Workers;
pub use run::Run;
#[cfg(feature = "requests")]
pub use watch::Watch;
