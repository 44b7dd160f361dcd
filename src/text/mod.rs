//! Text that goes out to people, and text that comes in from them.

mod english;
mod language;
#[cfg(feature = "requests")]
mod numbers;
mod typed;

pub(crate) use english::percent;
pub(crate) use english::{WIDTH, capitalised, counted, grouped, hanging, join, list, plural};
pub(crate) use language::Language;
#[cfg(feature = "requests")]
pub(crate) use numbers::{proportion, ungrouped};
pub(crate) use typed::{choose, named, piece_words};
