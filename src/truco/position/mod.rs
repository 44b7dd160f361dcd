//! A hand under way. The rules of play are written here and on the board, and again only in the
//! kernel.

mod action;
mod betting;
mod checked;
mod state;

pub use action::{Action, PlayError};
#[cfg(feature = "requests")]
pub(super) use betting::Betting;
pub(super) use betting::HandKind;
pub(super) use betting::Phase;
pub use checked::Position;
pub(super) use state::{State, play_blind};
