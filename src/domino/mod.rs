//! Double-six domino for two to four players. docs/rules.md has the rules.
//!
//! ```
//! use simstats::Run;
//! use simstats::domino::{Domino, Rules};
//!
//! let game = Domino::new(Rules::new(4, 6).teams(), &["doubles".parse()?, "random".parse()?])?;
//! let report = Run::new(100_000, 1).play(&game)?;
//! assert!(report.row("win", "1").unwrap().estimate > Some(0.5));
//! # Ok::<(), simstats::Error>(())
//! ```

#[cfg(feature = "requests")]
pub(crate) mod analysis;
pub(crate) mod engine;
pub(crate) mod output;
pub(crate) mod players;
pub(crate) mod rules;
pub(crate) mod search;
#[cfg(test)]
mod tests;

pub use engine::Domino;
pub use engine::GameState;
pub use engine::compare;
pub use engine::start;
pub(crate) use output::KIND;
pub(crate) use output::log_columns;
pub use players::Player;
pub use players::Strategy;
pub use rules::Action;
pub use rules::Blocked;
pub use rules::Draw;
pub use rules::Ending;
pub use rules::Hand;
pub use rules::Move;
pub(crate) use rules::NAME;
pub use rules::Opening;
pub use rules::PlayError;
pub use rules::Position;
pub use rules::Rules;
pub use rules::Scoring;
pub use rules::Tie;
pub use rules::Tile;
pub use rules::Turn;
pub use rules::Verdict;
pub use rules::View;
