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
mod advice;
#[cfg(feature = "requests")]
mod audit;
mod board;
#[cfg(feature = "requests")]
mod bot;
#[cfg(feature = "requests")]
mod check;
mod comparison;
mod counting;
mod deal;
#[cfg(feature = "requests")]
mod deeds;
mod describe;
mod ending;
mod equity;
#[cfg(feature = "requests")]
mod events;
mod exact;
mod expert;
mod game;
mod history;
mod kernel;
#[cfg(feature = "requests")]
mod log;
mod matches;
mod metrics;
mod options;
mod parse;
mod pieces;
mod play;
mod player;
mod position;
#[cfg(feature = "requests")]
mod recorded;
#[cfg(feature = "requests")]
mod replay;
mod rules;
mod search;
mod simple;
#[cfg(feature = "requests")]
pub(crate) mod solve;
mod strategy;
#[cfg(test)]
mod tests;
mod view;

pub use comparison::compare;
pub(crate) use describe::describe;
pub use ending::{Ending, Verdict};
pub use game::Truco;
pub use history::{Bet, Call, Turn};
pub use options::{AfterTie, AllTied, Deck, Iron, Variant};
pub use pieces::{Card, Hand};
pub use player::Player;
pub use position::{Action, PlayError, Position};
pub(crate) use rules::NAME;
pub use rules::Rules;
pub use strategy::{Answer, Strategy};
pub use view::View;
#[cfg(feature = "requests")]
pub(crate) use {
    advice::{Question, advise, next_steps},
    audit::layout,
    check::TrucoReferee,
    comparison::paired,
    options::House,
    parse::Suits,
};
