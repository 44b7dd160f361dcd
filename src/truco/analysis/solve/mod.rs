//! Perfect play for two. docs/solving.md has the method.

mod answer;
mod bounds;
mod brink;
mod chances;
mod finding;
mod matchups;
mod perfect;
mod problem;
pub(crate) mod raises;
mod viras;
mod wording;

pub(crate) use answer::{Solution, solve};
pub(crate) use chances::Chances;
pub(crate) use perfect::PerfectPlay;
pub(crate) use problem::Problem;
