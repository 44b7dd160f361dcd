//! Text that goes out to people, and text that comes in from them.

mod nearest;
mod noun;
mod numbers;
mod typed;
mod words;

pub(crate) use nearest::nearest;
pub(crate) use noun::Noun;
pub(crate) use numbers::{proportion, ungrouped};
pub(crate) use typed::{choose, named, piece_words, unnumbered};
pub(crate) use words::{capitalised, fixed, grouped, join, list, percent, with_decimal_mark};
