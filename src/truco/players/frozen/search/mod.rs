//! `search`: guesses the hidden cards many times, and plays each card out on every guess. It bets
//! by what the chance of winning the hand does to the chance of winning the match.
//!
//! Saved reports name it `search-1`, so its choices must never change. A stronger one gets the
//! next number.

mod choice;
mod equity;
mod guess;

pub(crate) use choice::{NAME, Search};
pub(crate) use guess::CardSampler;
