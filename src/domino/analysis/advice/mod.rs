//! What to play, from one seat's knowledge of a game under way. docs/advice.md has the method.

mod account;
pub(crate) mod analyst;
mod answer;
mod commentary;
mod follower;
mod story;
#[cfg(test)]
mod tests;

pub(crate) use account::Account;
pub(crate) use analyst::DominoAnalyst;
pub(crate) use answer::advise;
pub(crate) use follower::DominoFollower;
pub(crate) use story::{logged_story, typed_story};
