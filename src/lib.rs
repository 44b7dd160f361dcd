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
mod catalog;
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
mod vector;

// The program lives in the library so that what only it needs can stay private.
#[cfg(feature = "requests")]
pub use adviser::Advised;
#[cfg(feature = "requests")]
pub use adviser::Adviser;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::Workload as __Workload;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as __cli_main;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run as __cli_run;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::save_rendered as __save;
pub use counts::Setup;
pub use counts::tally::Tally;
pub use error::{Error, Message};
pub(crate) use error::{failed, invalid, require};
pub use game::comparison::Comparison;
#[cfg(feature = "requests")]
pub use game::log::Column;
pub use game::seat::Seat;
pub use game::{Game, Games};
pub(crate) use language::{tr, translated};
pub use report::{Report, Row};
#[cfg(feature = "requests")]
#[doc(hidden)]
pub use request::Environments as __Environments;
#[cfg(feature = "requests")]
pub use request::Request;
#[cfg(feature = "requests")]
pub use request::Response;
#[cfg(feature = "requests")]
#[doc(hidden)]
pub use request::Sitting as __Sitting;
#[cfg(feature = "requests")]
#[doc(hidden)]
pub use request::State as __State;
#[cfg(feature = "requests")]
#[doc(hidden)]
pub use request::Steps as __Steps;
#[cfg(feature = "requests")]
pub use runner::Watch;
pub use runner::{Job, Progress, Run};
pub use stream::Dice;
#[cfg(any(test, feature = "trainer"))]
#[doc(hidden)]
pub use training::main as __train;
pub use vector::Engine;
