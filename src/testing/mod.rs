//! Helpers that the unit tests of both games share.

mod engines;
mod facts;
mod fairness;

pub use engines::{assert_engines_agree, assert_logs_agree, assert_matches_agree, dice, seeded};
pub use facts::{Fields, assert_facts_follow_the_log};
pub use fairness::assert_fair;
