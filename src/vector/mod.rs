//! What the vector kernels are written in: one byte lane for each game, all in lockstep.
//!
//! Every function that a kernel calls must be `#[inline(always)]`, or it is compiled without the
//! kernel's instruction set and runs many times slower. scripts/check_kernels.py guards that.
//!
//! - Closures are best avoided, for the same reason.
//! - A batch is one native vector. Two at once spill their registers, and were slower on every engine.
//! - Lookup indices stay below 16, and `exceeds` is for values below 128.
//! - Rejected words are rare, so a test needs some 10^5 games to meet them.

mod bytes;
mod engine;
mod field;
mod total;

pub(crate) use bytes::{Bytes, Lanes, Mask, table, unrolled};
pub use engine::Engine;
pub(crate) use engine::Vectorized;
pub(crate) use field::Field;
pub(crate) use total::Total;
