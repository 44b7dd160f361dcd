//! Truco Paulista and Mineiro, alone or in pairs. docs/rules.md has the rules.
//!
//! ```
//! use simstats::Run;
//! use simstats::truco::{self, Rules};
//!
//! let comparison = truco::compare(Rules::new(2), "thrifty".parse()?, "random".parse()?)?;
//! let report = Run::new(100_000, 1).play(&comparison)?;
//! assert!(report.row("score", "all").unwrap().estimate > Some(0.5));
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

pub use engine::GameState;
pub use engine::Truco;
pub use engine::compare;
pub use engine::start;
pub(crate) use output::KIND;
pub(crate) use output::log_columns;
pub use players::Answer;
pub use players::Player;
pub use players::Strategy;
pub use rules::Action;
pub use rules::AfterTie;
pub use rules::AllTied;
pub use rules::Bet;
pub use rules::Call;
pub use rules::Card;
pub use rules::Covered;
pub use rules::Deck;
pub use rules::Ending;
pub use rules::Hand;
pub use rules::Iron;
pub(crate) use rules::NAME;
pub use rules::PlayError;
pub use rules::Position;
pub use rules::Rules;
pub(crate) use rules::Suits;
pub use rules::Turn;
pub use rules::Variant;
pub use rules::Verdict;
pub use rules::View;
