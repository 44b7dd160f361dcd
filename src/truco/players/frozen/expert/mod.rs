//! `expert`: as `search`, but it reads raises, bluffs, and knows what a card can and cannot do.
//!
//! Saved reports name it `expert-1`, so its choices must never change.

mod bets;
mod cards;
mod equity;
mod reading;

pub(crate) use bets::{Expert, NAME};
