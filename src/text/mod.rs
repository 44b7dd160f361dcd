//! Text that goes out to people, and text that comes in from them.

mod english;
mod typed;

pub(crate) use english::{WIDTH, counted, grouped, hanging, join, list, plural};
pub(crate) use typed::{choose, piece_words, proportion, ungrouped};
