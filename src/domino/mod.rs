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
mod output;
pub(crate) mod players;
pub(crate) mod rules;
pub(crate) mod search;
#[cfg(test)]
mod tests;

pub use engine::{Domino, GameState, compare, start};
pub(crate) use output::{describe, facts, layout, log_columns};
pub use players::{Player, Strategy};
pub(crate) use rules::NAME;
pub use rules::{
    Action, Blocked, Draw, Ending, Hand, Move, Opening, PlayError, Position, Rules, Scoring, Tie,
    Tile, Turn, Verdict, View,
};
