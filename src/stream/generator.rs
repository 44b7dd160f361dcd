//! xoshiro256++ by Blackman and Vigna, seeded from SplitMix64.
//!
//! The tests hold it to `rand_xoshiro`. That crate seeds through a byte array, which cost a tenth
//! of a scalar truco hand, since every game starts a generator.

use super::key::{GAMMA, mix};

#[derive(Clone, Copy, Debug)]
pub(super) struct Generator([u64; 4]);

impl Generator {
    /// The state is the next four outputs of SplitMix64 at `splitmix`.
    #[inline(always)]
    pub fn new(splitmix: u64) -> Generator {
        let output = |step: u64| mix(splitmix.wrapping_add(GAMMA.wrapping_mul(step)));
        Generator([output(1), output(2), output(3), output(4)])
    }

    #[inline(always)]
    pub fn next(&mut self) -> u64 {
        let [a, b, c, d] = self.0;
        let output = a.wrapping_add(d).rotate_left(23).wrapping_add(a);
        let c = c ^ a;
        let d = d ^ b;
        self.0 = [a ^ d, b ^ c, c ^ b << 17, d.rotate_left(45)];
        output
    }
}
