//! Perfect play for two, in hands that allow no raise. docs/solving.md has the method.

mod answer;
mod endings;
mod learner;
mod matchups;
mod payoffs;
mod problem;
mod rule_of_thumb;
mod solver;
mod strategy_pair;
#[cfg(test)]
mod tests;
mod viras;
mod wording;

pub(crate) use answer::{BestPlay, Solution, solve};
pub(crate) use problem::Problem;
pub(crate) use solver::brink_values;
