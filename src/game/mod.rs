//! What a game is to the runner, and what domino and truco share.

#[cfg(feature = "cli")]
pub(crate) mod advice;
#[cfg(feature = "cli")]
pub(crate) mod audit;
#[cfg(feature = "cli")]
pub(crate) mod check;
pub(crate) mod comparison;
mod counter;
pub(crate) mod describe;
mod games;
mod lane_race;
#[cfg(feature = "cli")]
pub(crate) mod log;
pub(crate) mod lottery;
pub(crate) mod matches;
mod outcomes;
mod playable;
#[cfg(feature = "cli")]
mod recorded;
pub(crate) mod refusal;
#[cfg(feature = "cli")]
mod replay;
pub(crate) mod seat;
mod series;

pub use games::{Game, Games};
pub(crate) use lane_race::{LaneRace, RACE_BYTES};
#[cfg(feature = "cli")]
pub(crate) use outcomes::histograms_of;
pub(crate) use outcomes::{Kernel, Outcomes, Packed};
pub(crate) use playable::Playable;
#[cfg(feature = "cli")]
pub(crate) use recorded::Recorded;
pub(crate) use series::Series;
