//! Perfect play for two, in hands that allow no raise. docs/solving.md has the method.

mod answer;
mod endings;
mod learner;
mod matchups;
mod payoffs;
mod question;
mod rule_of_thumb;
mod solver;
mod strategy_pair;
#[cfg(test)]
mod tests;
mod viras;

pub(crate) use answer::{Verdict, solve, verdict};
pub(crate) use question::Question;
pub(crate) use solver::brink_values;
