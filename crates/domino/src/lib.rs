//! Double-six domino for simstats. docs/rules.md has the rules.
//!
//! [`rules`] defines the game: tiles, house rules, the deal, a `Position` and a seat's `View` of
//! it. [`players`] choose moves from a view, and the strongest of them [`search`]. [`engine`] plays
//! whole games and counts them, one at a time or many at once in a SIMD kernel, with the same
//! results. [`output`] has the text of a report and of the replay of a game.
//!
//! Depend on `simstats`, not on this crate: only the names that it exports are stable.

pub mod engine;
pub mod output;
pub mod players;
pub mod rules;
pub mod search;
