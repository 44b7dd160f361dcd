//! Truco Paulista and Mineiro for simstats. docs/rules.md has the rules.
//!
//! [`rules`] defines the game: cards, house rules, tricks, raises, a `Position` and a seat's `View`
//! of it. [`players`] choose cards and bets from a view, and the strongest of them [`search`].
//! [`engine`] plays hands and matches and counts them: one at a time, many at once in a SIMD kernel
//! with the same results, or exactly over all deals. [`output`] has the text of a report and of a
//! replay.
//!
//! Depend on `simstats`, not on this crate: only the names that it exports are stable.

pub mod engine;
pub mod output;
pub mod players;
pub mod rules;
pub mod search;
