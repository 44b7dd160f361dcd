//! What a game is to the runner, and what domino and truco share.

pub(crate) mod audit;
mod batches;
pub(crate) mod bot;
pub(crate) mod column;
pub(crate) mod comparison;
mod counter;
pub(crate) mod describe;
mod examined;
mod fact_columns;
mod games;
mod group_counts;
pub(crate) mod ladder;
mod lane_race;
pub(crate) mod log;
pub(crate) mod match_facts;
mod match_pool;
pub(crate) mod matches;
mod outcomes;
mod pairing;
mod playable;
mod recorded;
mod replay;
pub(crate) mod seat;
mod selected;
mod series;
#[cfg(feature = "requests")]
pub(crate) mod steppable;

pub(crate) use batches::{ColumnKernel, Columns};
pub(crate) use examined::{Examined, MOST_BYTES, Written, askable};
pub(crate) use fact_columns::FactColumns;
pub use games::{Game, Games};
pub(crate) use group_counts::GroupCounts;
pub(crate) use lane_race::{FINISH_BYTES, LaneRace, RACE_BYTES, STATE_BYTES, courses, finishes};
pub(crate) use match_pool::MatchPool;
pub(crate) use outcomes::{Kernel, Outcomes, Packed};
pub(crate) use pairing::Pairing;
pub(crate) use playable::Playable;
pub(crate) use recorded::Recorded;
pub(crate) use replay::Verb;
pub(crate) use selected::Selected;
pub(crate) use series::Series;
