//! What to play or bet, from one seat's knowledge of a hand under way. docs/advice.md has the method.

mod account;
mod analyst;
mod answer;
mod best_reply;
mod commentary;
mod follower;
mod story;
#[cfg(test)]
mod tests;

pub(crate) use account::Account;
pub(crate) use analyst::TrucoAnalyst;
pub(crate) use answer::advise;
pub(crate) use follower::TrucoFollower;
pub(crate) use story::{logged_story, occasion, typed_story};
