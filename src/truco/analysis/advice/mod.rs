//! What to play or bet, from one seat's knowledge of a hand under way. docs/advice.md has the method.

mod account;
mod answer;
mod certain;
mod commentary;
mod play_out;
mod stakes;
mod steps;
#[cfg(test)]
mod tests;

pub(crate) use account::Account;
pub(crate) use answer::advise;
pub(crate) use steps::next_steps;
