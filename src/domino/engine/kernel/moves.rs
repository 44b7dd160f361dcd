//! The moves on both ends, counted so that a draw can pick one.
//!
//! A turn is one long chain of instructions, and the draw is in the middle of it. So all that can be
//! worked out beforehand is, and few steps are left between the draw and the move.

use fearless_simd::Simd;

use crate::vector::{Bytes, Mask, table};

/// The set bits of any four stand side by side somewhere in this list.
const BITS: [u8; 16] = [0, 1, 2, 3, 0, 1, 3, 0, 2, 3, 0, 3, 0, 0, 0, 0];
/// Where they start.
const STARTS: [u8; 16] = table!(nibble => {
    let mut start = 0;
    while !is_listed_at(nibble as u8, start) {
        start += 1;
    }
    start
});
const ONES: [u8; 16] = table!(nibble => (nibble as u8).count_ones());

const fn is_listed_at(mut nibble: u8, mut index: usize) -> bool {
    while nibble != 0 && BITS[index] as u32 == nibble.trailing_zeros() {
        nibble &= nibble - 1;
        index += 1;
    }
    nibble == 0
}

pub(super) struct Moves<S: Simd> {
    pub count: Bytes<S>,
    /// The moves in the first one, two and three of the rows' four nibbles.
    up_to: [Bytes<S>; 3],
    /// For each nibble, what to add to a move's number to find it in [`BITS`].
    offsets: [Bytes<S>; 4],
}

impl<S: Simd> Moves<S> {
    #[inline(always)]
    pub fn new([low, high]: [Bytes<S>; 2]) -> Self {
        let nibbles = [low & 15, low >> 4, high & 15, high >> 4];
        let first = nibbles[0].look_up(&ONES);
        let on_low = low.count_ones();
        let third = nibbles[2].look_up(&ONES);
        Moves {
            count: on_low + high.count_ones(),
            up_to: [first, on_low, on_low + third],
            offsets: [
                nibbles[0].look_up(&STARTS),
                nibbles[1].look_up(&STARTS) - first,
                nibbles[2].look_up(&STARTS) - on_low,
                nibbles[3].look_up(&STARTS) - (on_low + third),
            ],
        }
    }

    /// Whether move `n` is on the lower end, and its place in that end's row. `n` is below the
    /// count, or 0.
    #[inline(always)]
    pub fn nth(&self, n: Bytes<S>) -> (Mask<S>, Bytes<S>) {
        let in_first = self.up_to[0].exceeds(n);
        let on_low = self.up_to[1].exceeds(n);
        let before_last = self.up_to[2].exceeds(n);
        let [first, second, third, last] = self.offsets;
        let offset = on_low.select(in_first.select(first, second), before_last.select(third, last));
        // Each nibble that is passed goes from the lower one to the upper, or back.
        let in_upper_nibble =
            in_first.select(0, 4) ^ on_low.select(0, 4) ^ before_last.select(0, 4);
        (on_low, (offset + n).look_up(&BITS) + in_upper_nibble)
    }
}
