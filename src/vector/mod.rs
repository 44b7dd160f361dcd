//! What the vector kernels are written in: one byte lane for each game, all in lockstep.
//!
//! Every function that a kernel calls must be `#[inline(always)]`, or it is compiled without the
//! kernel's instruction set and runs many times slower. scripts/check_kernels.py guards that.

mod bytes;
mod engine;
mod field;
mod total;

pub(crate) use bytes::{Bytes, Lanes, Mask, table, unrolled};
pub use engine::Engine;
pub(crate) use engine::Vectorized;
pub(crate) use field::Field;
pub(crate) use total::Total;
