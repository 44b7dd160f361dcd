//! `search`: guesses the hidden tiles many times, and plays each move out on every guess.
//!
//! Saved reports name it `search-1`, so its choices must never change. A stronger one gets the
//! next number.

mod choice;
mod guess;

pub(crate) use choice::{NAME, Search, WIN, worth};
