//! What to play, from one seat's knowledge of a game under way. docs/advice.md has the method.

mod account;
mod analyst;
mod answer;
mod certain;
mod commentary;
mod even_deals;
mod follower;
mod likelihood;
mod minimax;
mod play_out;
mod stakes;
mod story;
#[cfg(test)]
mod tests;
mod world;

pub(crate) use account::Account;
pub(crate) use analyst::DominoAnalyst;
pub(crate) use answer::advise;
pub(crate) use follower::DominoFollower;
pub(crate) use story::{logged_story, typed_story};
