//! Where the tiles that a seat has not seen can be, given all that it has watched.

mod guesses;
mod slots;

pub(crate) use guesses::{Guess, HiddenTiles};
pub(crate) use slots::Slots;
