//! A game under way. The rules of play are written here, and again only in the kernel.

mod action;
mod checked;
mod state;

pub use action::{Action, PlayError};
pub use checked::Position;
pub(crate) use state::State;
