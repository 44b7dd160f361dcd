//! Where the tiles that a seat has not seen can be, given all that it has watched.

mod guesses;
mod slots;

pub(super) use guesses::Guesses;
#[cfg(feature = "requests")]
pub(super) use {guesses::Guess, slots::Slots};
