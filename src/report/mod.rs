//! Reports: counts with their intervals, and the files that store them.

#[cfg(feature = "cli")]
pub(crate) mod answer;
pub(crate) mod csv;
mod interval;
#[cfg(feature = "cli")]
pub(crate) mod json;
#[cfg(feature = "cli")]
pub(crate) mod merge;
#[cfg(feature = "cli")]
pub(crate) mod read;
mod rows;
pub(crate) mod span;

pub(crate) use interval::Confidence;
pub use rows::{Report, Row};
