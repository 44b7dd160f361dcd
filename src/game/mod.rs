//! What a game is to the runner, and what domino and truco share.

pub(crate) mod audit;
pub(crate) mod bot;
pub(crate) mod column;
pub(crate) mod comparison;
mod counter;
pub(crate) mod describe;
mod games;
mod lane_race;
pub(crate) mod log;
mod match_pool;
pub(crate) mod matches;
mod outcomes;
mod playable;
mod recorded;
pub(crate) mod refusal;
mod replay;
pub(crate) mod sampler;
pub(crate) mod seat;
mod series;

pub use games::{Game, Games};
pub(crate) use lane_race::{LaneRace, RACE_BYTES, STATE_BYTES, finishes};
pub(crate) use match_pool::MatchPool;
pub(crate) use outcomes::{Kernel, Outcomes, Packed};
pub(crate) use playable::Playable;
pub(crate) use recorded::Recorded;
pub(crate) use replay::Verb;
pub(crate) use series::Series;
