//! Where the tiles that a seat has not seen can be, given all that it has watched.

mod hidden;
mod slots;

pub(crate) use hidden::{Guess, HiddenTiles};
pub(crate) use slots::Slots;
