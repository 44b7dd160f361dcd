//! A value's place within an outcome byte, named once for both engines and for counting.

use std::ops::{Range, Shl};

#[derive(Clone, Copy)]
pub(crate) struct Field {
    shift: u32,
    mask: u8,
}

impl Field {
    pub const fn bits(bits: Range<u32>) -> Field {
        Field { shift: bits.start, mask: (1 << (bits.end - bits.start)) - 1 }
    }

    /// Moves one value, or a batch of them, into place.
    #[inline(always)]
    pub fn put<T: Shl<u32, Output = T>>(self, value: T) -> T {
        value << self.shift
    }

    pub const fn get(self, byte: u8) -> u8 {
        byte >> self.shift & self.mask
    }

    /// How many games had each value of this field, given the histogram of its byte.
    pub fn histogram(self, bytes: &[u64; 256]) -> Vec<u64> {
        let mut counts = vec![0; usize::from(self.mask) + 1];
        for (byte, count) in (0..=u8::MAX).zip(bytes) {
            counts[usize::from(self.get(byte))] += count;
        }
        counts
    }
}
