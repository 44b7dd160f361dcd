//! What to play or bet, from one seat's knowledge of a hand under way. docs/advice.md has the method.

mod answer;
mod certain;
mod guesses;
mod play_out;
mod situation;
mod stakes;
mod steps;
mod story;
#[cfg(test)]
mod tests;

pub(crate) use answer::advise;
pub(crate) use situation::Question;
pub(crate) use steps::next_steps;
