//! Reports: counts with their intervals, and the files that store them.

pub(crate) mod csv;
mod interval;
#[cfg(feature = "requests")]
pub(crate) mod json;
#[cfg(feature = "requests")]
pub(crate) mod merge;
#[cfg(feature = "requests")]
pub(crate) mod read;
#[cfg(feature = "requests")]
pub(crate) mod records;
mod rows;
pub(crate) mod sequential;
pub(crate) mod significance;
pub(crate) mod span;

pub(crate) use interval::{Confidence, Moments};
pub use rows::{Report, Row};
