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
mod output;
pub(crate) mod players;
pub(crate) mod rules;
pub(crate) mod search;
#[cfg(test)]
mod tests;

pub use engine::{GameState, Truco, compare, start};
pub(crate) use output::{describe, facts, layout, log_columns};
pub use players::{Answer, Player, Strategy};
pub use rules::{
    Action, AfterTie, AllTied, Bet, Call, Card, Covered, Deck, Ending, Hand, Iron, PlayError,
    Position, Rules, Turn, Variant, Verdict, View,
};
pub(crate) use rules::{NAME, Suits};
