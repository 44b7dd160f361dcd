//! Hands that allow no raise: a single one, and those at the brink. Only their first trick needs
//! solving, so this is far quicker and tighter than the solver of hands with raises.

mod endings;
mod findings;
mod first_trick;
mod learner;
mod payoffs;
pub(super) mod rule_of_thumb;
pub(super) mod solver;
mod strategy_pair;
#[cfg(test)]
mod tests;

pub(super) use findings::findings;
pub(super) use first_trick::FirstTrick;
