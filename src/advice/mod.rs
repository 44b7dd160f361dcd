//! What the advice of both games shares: trying each option on the same deals, ranking them, and
//! judging a game that was played. docs/advice.md has the method.

mod answer;
mod appraisal;
mod effort;
mod even_deals;
mod holders;
mod moves;
mod play_out;
mod ranking;
pub(crate) mod review;
pub(crate) mod sitting;
mod trials;
mod weighing;

pub(crate) use answer::{Advice, Commentary, Named};
pub(crate) use appraisal::{Analyst, Appraisal, Method};
pub(crate) use effort::Effort;
pub(crate) use holders::{Chances as HolderChances, Holders};
pub(crate) use moves::{impossible, unreadable};
pub(crate) use play_out::{Attempt, Foresight, PlayOut};
pub(crate) use ranking::{Choice, Ranking, overrule};
pub(crate) use trials::{End, Outcome, Trials};
pub(crate) use weighing::{Sampled, merged, resampled, weighed};
