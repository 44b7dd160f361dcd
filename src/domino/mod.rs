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
mod advice;
#[cfg(feature = "requests")]
mod audit;
#[cfg(feature = "requests")]
mod bot;
#[cfg(feature = "requests")]
mod check;
mod comparison;
mod counting;
mod deal;
mod describe;
mod ending;
mod expert;
mod game;
mod kernel;
#[cfg(feature = "requests")]
mod log;
mod matches;
mod metrics;
mod moves;
mod options;
mod parse;
mod pieces;
mod play;
mod player;
mod position;
mod record;
#[cfg(feature = "requests")]
mod recorded;
mod redeal;
#[cfg(feature = "requests")]
mod replay;
mod rules;
mod search;
mod simple;
mod strategy;
mod table;
#[cfg(test)]
mod tests;
mod unseen;
mod view;

pub use comparison::compare;
pub(crate) use describe::describe;
pub use ending::{Ending, Verdict};
pub use game::Domino;
pub use options::{Blocked, Draw, Opening, Scoring};
pub use pieces::{Hand, Tile};
pub use player::Player;
pub use position::{Action, PlayError, Position};
pub(crate) use rules::NAME;
pub use rules::Rules;
pub use strategy::Strategy;
pub use table::{Move, Turn};
pub use view::View;
#[cfg(feature = "requests")]
pub(crate) use {
    advice::{Question, advise, next_steps},
    audit::layout,
    check::DominoReferee,
    comparison::paired,
};
