//! What the advice of both games shares: trying each option on the same deals, and ranking them.

mod choices;
mod trials;

pub(crate) use choices::{Choice, Ranking, holders_json, impossible};
pub(crate) use trials::{Effort, Played, Trials, WON};
