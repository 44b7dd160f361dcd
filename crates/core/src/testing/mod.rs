//! Helpers that the unit tests of both games share.

mod engines;
mod facts;
mod fairness;


pub use engines::seeded;
pub use fairness::assert_fair;
pub use engines::dice;
pub use engines::assert_engines_agree;
pub use engines::assert_logs_agree;
pub use engines::assert_matches_agree;
pub use facts::Fields;
pub use facts::assert_facts_follow_the_log;


