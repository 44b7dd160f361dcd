//! What the advice of both games shares: trying each option on the same deals, ranking them, and
//! judging a game that was played. docs/advice.md has the method.

pub(crate) mod analyst;
mod answer;
pub(crate) mod review;
pub(crate) mod sitting;

pub(crate) use answer::{Advice, Commentary, Holders, Named};
