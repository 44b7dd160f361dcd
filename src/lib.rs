//! Plays millions of seeded domino and truco games on all cores, and reports what happened with
//! honest intervals.
//!
//! Make a table, and give it to a [`Run`]:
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

// Without the program, some of what it calls goes unused. The whole build still finds dead code.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports, unused_macros))]

pub mod domino;
pub mod truco;

#[cfg(feature = "requests")]
mod advice;
#[cfg(feature = "requests")]
mod adviser;
#[cfg(feature = "requests")]
mod check;
#[cfg(feature = "cli")]
mod cli;
mod counts;
mod document;
mod error;
mod facts;
#[cfg(feature = "requests")]
mod flags;
mod game;
mod language;
mod network;
mod options;
mod present;
#[cfg(feature = "requests")]
mod questions;
mod report;
#[cfg(feature = "requests")]
mod request;
mod runner;
mod search;
mod stream;
#[cfg(test)]
mod testing;
mod text;
#[cfg(any(test, feature = "trainer"))]
mod training;
#[cfg(feature = "requests")]
mod translation;
mod vector;

#[cfg(feature = "requests")]
pub use adviser::Advised;
#[cfg(feature = "requests")]
pub use adviser::Adviser;
pub use counts::Setup;
pub use counts::tally::Tally;
pub use error::Error;
pub use error::Message;
pub(crate) use error::failed;
pub(crate) use error::invalid;
pub(crate) use error::require;
pub use game::Game;
pub use game::Games;
pub use game::comparison::Comparison;
#[cfg(feature = "requests")]
pub use game::log::Column;
pub use game::seat::Seat;
pub(crate) use language::tr;
pub(crate) use language::translated;
pub use report::Report;
pub use report::Row;
#[cfg(feature = "requests")]
pub use request::Request;
#[cfg(feature = "requests")]
pub use request::Response;
pub use runner::Job;
pub use runner::Progress;
pub use runner::Run;
#[cfg(feature = "requests")]
pub use runner::Watch;
pub use stream::Dice;
pub use vector::Engine;

/// What our own programs and bindings need, and nobody else should use. The program lives in the
/// library, so that all else that it needs can stay private.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "cli")]
    pub use crate::cli::Workload;
    #[cfg(feature = "cli")]
    pub use crate::cli::main;
    #[cfg(feature = "cli")]
    pub use crate::cli::run;
    #[cfg(feature = "cli")]
    pub use crate::cli::save_rendered;
    #[cfg(feature = "requests")]
    pub use crate::request::Environments;
    #[cfg(feature = "requests")]
    pub use crate::request::LiveTable;
    #[cfg(feature = "requests")]
    pub use crate::request::State;
    #[cfg(feature = "requests")]
    pub use crate::request::Steps;
    #[cfg(any(test, feature = "trainer"))]
    pub use crate::training::main as train;
}
