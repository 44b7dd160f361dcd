//! What a game is to the runner, and what domino and truco share.

#[cfg(feature = "requests")]
pub(crate) mod audit;
pub(crate) mod bot;
pub(crate) mod comparison;
mod counter;
pub(crate) mod describe;
mod games;
mod lane_race;
#[cfg(feature = "requests")]
pub(crate) mod log;
pub(crate) mod lottery;
pub(crate) mod matches;
mod outcomes;
mod playable;
#[cfg(feature = "requests")]
mod recorded;
pub(crate) mod refusal;
#[cfg(feature = "requests")]
mod replay;
pub(crate) mod seat;
mod series;

pub use games::{Game, Games};
pub(crate) use lane_race::{LaneRace, RACE_BYTES};
#[cfg(feature = "requests")]
pub(crate) use outcomes::histograms_of;
pub(crate) use outcomes::{Kernel, Outcomes, Packed};
pub(crate) use playable::Playable;
#[cfg(feature = "requests")]
pub(crate) use recorded::Recorded;
pub(crate) use series::Series;
