//! The small networks that `sharp` plays by, in whole numbers. docs/sharp.md has the method.
//!
//! Each input picks a row of weights, and the rows are added up. A score is the product of the sums
//! above zero with one more row. `sharp-1` plays the same games for ever, so none of this may change.

pub(crate) mod frequencies;
mod input;
mod sums;
mod weights;

pub(crate) use frequencies::{
    DOUBLING, FACES, MOST_OPTIONS, Scores, best, frequencies, odds, pick,
};
pub(crate) use input::Input;
pub(crate) use sums::{Inputs, PlainSums, Sums, VectorSums};
#[cfg(any(test, feature = "trainer"))]
pub(crate) use weights::ROWS;
#[cfg(any(test, feature = "trainer"))]
pub(crate) use weights::UNITS;
pub(crate) use weights::{Network, shipped};
