//! A table as one player follows it, entry by entry: at a real game, or at practice against `sharp`.
//! That player is always seat 1, whoever opens.

mod follower;
mod moment;
mod scene;
mod taps;

pub(crate) use follower::{Entry, Follower};
pub(crate) use scene::{Finish, Scene};
pub(crate) use taps::Sitting;
