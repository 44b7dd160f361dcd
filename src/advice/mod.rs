//! What the advice of both games shares: trying each option on the same deals, and ranking them.

mod answer;
mod moves;
mod ranking;
mod trials;

pub(crate) use answer::{Advice, Commentary, Holders};
pub(crate) use moves::{impossible, steps_json, unreadable};
pub(crate) use ranking::{Choice, overrule, ranked};
pub(crate) use trials::{Effort, Played, Trials, WON};
