//! `expert`: as `search`, with wiser guesses and play-outs, and an exact search near the end.
//!
//! Saved reports name it `expert-1`, so its choices must never change.

mod choice;
mod exact;
mod hidden;
mod play_out;
mod reading;
mod sampler;
mod slots;

pub(crate) use choice::{Expert, NAME};
