//! From a seed to the place where each game's generator starts.

/// Each 64-bit output of a generator gives one 16-bit word to each of this many games.
pub(crate) const GAMES_PER_GENERATOR: u64 = 4;

/// SplitMix64's increment, and the shifts and multipliers of its output function.
pub(super) const GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;
pub(super) const MIX_ROUNDS: [(u32, u64); 2] =
    [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb)];
pub(super) const MIX_LAST_SHIFT: u32 = 31;

/// Where a seed's SplitMix64 sequence starts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Key(pub(super) u64);

impl Key {
    pub fn of_games(seed: u64) -> Key {
        Key(hash(seed, 0))
    }

    /// The key of the `hand`-th deal, from 1, of every match.
    pub fn of_match_hand(seed: u64, hand: u64) -> Key {
        Key(hash(seed, hand))
    }

    /// The key under which a game is dealt again for the `attempt`-th time, from 1.
    pub(super) fn of_redeal(self, attempt: u64) -> Key {
        Key(hash(self.0, attempt))
    }

    /// The SplitMix64 state whose next four outputs seed the generator of `game`.
    pub(super) fn before_generator(self, game: u64) -> u64 {
        let generator = (game - 1) / GAMES_PER_GENERATOR;
        self.0.wrapping_add((generator * 4).wrapping_mul(GAMMA))
    }
}

#[inline]
pub(super) fn mix(mut z: u64) -> u64 {
    for (shift, multiplier) in MIX_ROUNDS {
        z = (z ^ z >> shift).wrapping_mul(multiplier);
    }
    z ^ z >> MIX_LAST_SHIFT
}

#[inline]
pub(crate) fn hash(a: u64, b: u64) -> u64 {
    mix(mix(a.wrapping_add(GAMMA)) ^ b)
}

/// Lemire's rule: a word is rejected when the low half of `word * n` is below this.
pub(super) const fn rejection_threshold(n: u32) -> u32 {
    (1 << 16) % n
}
