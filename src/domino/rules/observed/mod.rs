//! A game so far, as one seat saw it.

mod game;
mod impossible;

pub(crate) use game::{Observed, SeenEnd};
pub(crate) use impossible::Impossible;
