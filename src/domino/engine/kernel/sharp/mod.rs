//! `sharp`, for a batch. The inputs of all the games are worked out together, a game in each lane.
//! Then each game that has a choice asks the network, whose units fill the vectors.

mod inputs;
mod memory;
mod player;

pub(super) use player::LaneSharp;
