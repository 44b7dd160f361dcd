//! Helpers that the unit tests of both games share.

mod engines;
mod facts;
mod fairness;

pub use engines::*;
pub use facts::*;
pub use fairness::*;
