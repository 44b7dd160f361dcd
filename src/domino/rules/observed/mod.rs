//! A game so far, as one seat saw it.

mod game;
mod impossible;

pub(crate) use game::{Observed, Outcome};
pub(crate) use impossible::Impossible;
