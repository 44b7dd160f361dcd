//! A hand under way. The rules of play are written here and on the board, and again only in the
//! kernel.

mod action;
mod betting;
mod checked;
mod state;
mod whole_deal;

pub(crate) use action::blind_hand;
pub use action::{Action, PlayError};
pub(crate) use betting::{Betting, HandKind, Phase};
pub use checked::Position;
pub(crate) use state::{State, play_blind};
