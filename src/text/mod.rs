//! Text that goes out to people, and text that comes in from them.

mod english;
#[cfg(feature = "cli")]
mod numbers;
mod typed;

#[cfg(feature = "cli")]
pub(crate) use english::percent;
pub(crate) use english::{WIDTH, capitalised, counted, grouped, hanging, join, list, plural};
#[cfg(feature = "cli")]
pub(crate) use numbers::{proportion, ungrouped};
pub(crate) use typed::{choose, named, piece_words};
