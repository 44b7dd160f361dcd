//! Plays millions of seeded domino and truco games on all cores, and reports what happened with
//! honest intervals.
//!
//! Build a game from its rules and players, and give it to a [`Run`]:
//!
//! ```
//! use simstats::Run;
//! use simstats::domino::{Domino, Rules};
//!
//! let game = Domino::new(Rules::new(4, 7), &["random".parse()?])?;
//! let report = Run::new(100_000, 42).play(&game)?;
//!
//! let (low, high) = report.row("blocked", "all").unwrap().interval.unwrap();
//! assert!(0.24 < low && high < 0.26);
//! println!("{report}");
//! # Ok::<(), simstats::Error>(())
//! ```
//!
//! A bot of your own implements [`domino::Strategy`] or [`truco::Strategy`]. A game of your own
//! implements [`Game`]. A [`Job`] is a run that can be watched, stopped and resumed, and
//! [`domino::start`] and [`truco::start`] play a game or a match move by move.
//!
//! This crate holds the commands and the program, and re-exports the public parts of the
//! workspace's other crates. `flags` parses a command line into a command of `questions`. `cli`
//! runs that command with files and a terminal, and `request` runs it for other programs.
//! docs/architecture.md has the whole map.

#![warn(missing_docs)]
// Without the feature `cli`, code that only the program calls is unused. A build with `cli` still
// reports dead code.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "requests")]
mod flags;
#[cfg(feature = "requests")]
mod questions;
#[cfg(feature = "requests")]
mod request;
#[cfg(feature = "requests")]
mod translation;
#[cfg(feature = "cli")]
mod xlsx;

#[cfg(feature = "requests")]
pub use request::{Request, Response};
#[cfg(feature = "requests")]
pub use simstats_analysis::adviser::{Advised, Adviser};
pub use simstats_core::{
    Column, Comparison, Dice, Engine, Error, Game, Games, Job, Message, Progress, Report, Row, Run,
    Seat, Setup, Tally, Watch,
};

/// Double-six domino for two to four players. docs/rules.md has the rules.
///
/// ```
/// use simstats::Run;
/// use simstats::domino::{Domino, Rules};
///
/// let game = Domino::new(Rules::new(4, 6).teams(), &["doubles".parse()?, "random".parse()?])?;
/// let report = Run::new(100_000, 1).play(&game)?;
/// assert!(report.row("win", "1").unwrap().estimate > Some(0.5));
/// # Ok::<(), simstats::Error>(())
/// ```
pub mod domino {
    pub use simstats_domino::engine::{Domino, GameState, compare, start};
    pub use simstats_domino::players::{Player, Strategy};
    pub use simstats_domino::rules::{
        Action, Blocked, Draw, Ending, Hand, Move, Opening, PlayError, Position, Rules, Scoring,
        Tie, Tile, Turn, Verdict, View,
    };
}

/// Truco Paulista and Mineiro, alone or in pairs. docs/rules.md has the rules.
///
/// ```
/// use simstats::Run;
/// use simstats::truco::{self, Rules};
///
/// let comparison = truco::compare(Rules::new(2), "thrifty".parse()?, "random".parse()?)?;
/// let report = Run::new(100_000, 1).play(&comparison)?;
/// assert!(report.row("score", "all").unwrap().estimate > Some(0.5));
/// # Ok::<(), simstats::Error>(())
/// ```
pub mod truco {
    pub use simstats_truco::engine::{GameState, Truco, compare, start};
    pub use simstats_truco::players::{Answer, Player, Strategy};
    pub use simstats_truco::rules::{
        Action, AfterTie, AllTied, Bet, Call, Card, Covered, Deck, Ending, Hand, Iron, PlayError,
        Position, Rules, Turn, Variant, Verdict, View,
    };
}

/// Items for simstats's own program, benchmarks and bindings, and not for other users. The
/// program's code is in the library, so that the other items that it calls can stay private.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "cli")]
    pub use crate::cli::{main, run, save_rendered};
    #[cfg(feature = "requests")]
    pub use crate::request::{Environments, LiveTable, State, Steps};
}
