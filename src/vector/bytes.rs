//! The values of a batch, with one lane for each game: bytes, flags, fields of a byte, and longer sums.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Range, Shl, Shr, Sub};

use fearless_simd::Simd;
use fearless_simd::prelude::{Bytes as _, *};

/// An array with the expression's value for each index. A closure might not be inlined.
macro_rules! unrolled {
    ($name:ident => $value:expr; $($index:literal),+) => {
        [$({
            let $name: usize = $index;
            $value
        }),+]
    };
}
pub(crate) use unrolled;

/// A lookup table for [`Bytes::look_up`], computed at compile time.
macro_rules! table {
    ($index:ident => $value:expr) => {{
        let mut table = [0u8; 16];
        let mut $index = 0;
        while $index < 16 {
            table[$index] = ($value) as u8;
            $index += 1;
        }
        table
    }};
}
pub(crate) use table;

/// One byte for each game of a batch, which is one native vector: with more, the games' state would
/// not fit the registers. Arithmetic wraps.
#[derive(Clone, Copy)]
pub(crate) struct Bytes<S: Simd>(pub S::u8s);

/// One flag for each game of a batch.
#[derive(Clone, Copy)]
pub(crate) struct Mask<S: Simd>(S::mask8s);

/// A vector, or a number that stands for itself in every lane.
pub(crate) trait Operand<S: Simd>: Copy {
    fn lanes(self, simd: S) -> S::u8s;
}

impl<S: Simd> Operand<S> for Bytes<S> {
    #[inline(always)]
    fn lanes(self, _: S) -> S::u8s {
        self.0
    }
}

impl<S: Simd> Operand<S> for u8 {
    #[inline(always)]
    fn lanes(self, simd: S) -> S::u8s {
        S::u8s::splat(simd, self)
    }
}

impl<S: Simd> Bytes<S> {
    pub const GAMES: usize = S::u8s::LEN;

    #[inline(always)]
    pub fn splat(simd: S, value: u8) -> Self {
        Bytes(S::u8s::splat(simd, value))
    }

    #[inline(always)]
    pub fn simd(self) -> S {
        self.0.token()
    }

    /// The lane that plays a game of the batch. The even ones hold the first half of the games.
    #[inline(always)]
    fn lane_of(game: usize) -> usize {
        2 * (game % S::u16s::LEN) + game / S::u16s::LEN % 2
    }

    /// The reverse of [`Bytes::lane_of`].
    #[inline(always)]
    pub fn game_in(lane: usize) -> usize {
        lane / 2 + lane % 2 * S::u16s::LEN
    }

    #[inline(always)]
    pub fn get(&self, game: usize) -> u8 {
        self.0[Self::lane_of(game)]
    }

    #[inline(always)]
    pub fn set(&mut self, game: usize, value: u8) {
        self.0[Self::lane_of(game)] = value;
    }

    /// The byte in one lane. Lanes are not in the order of the games.
    #[inline(always)]
    pub fn lane(&self, lane: usize) -> u8 {
        self.0[lane % Self::GAMES]
    }

    #[inline(always)]
    pub fn set_lane(&mut self, lane: usize, value: u8) {
        self.0[lane % Self::GAMES] = value;
    }

    /// The reverse of [`Bytes::store`].
    #[inline(always)]
    pub fn load(simd: S, games: &[u8]) -> Self {
        let (even, odd): (S::u16s, S::u16s) =
            S::u8s::from_slice(simd, &games[..Self::GAMES]).widen();
        Bytes((even | odd << 8).bitcast())
    }

    /// Writes the bytes in the order of the games.
    #[inline(always)]
    pub fn store(self, games: &mut [u8]) {
        let pairs: S::u16s = self.0.bitcast();
        (pairs & 0xff).relaxed_narrow(pairs >> 8).store_slice(&mut games[..Self::GAMES]);
    }

    /// `table[lane]`, for lanes below 16. CPUs disagree about larger ones.
    #[inline(always)]
    pub fn look_up(self, table: &[u8; 16]) -> Self {
        let table = S::u8s::block_splat(fearless_simd::u8x16::from_slice(self.simd(), table));
        Bytes(table.swizzle_dyn_within_blocks(self.0))
    }

    /// For lanes below 16. There is no instruction that multiplies bytes.
    #[inline(always)]
    pub fn times<const FACTOR: usize>(self) -> Self {
        self.look_up(&const { table!(value => value * FACTOR) })
    }

    #[inline(always)]
    pub fn count_ones(self) -> Self {
        Bytes(self.0.count_ones())
    }

    #[inline(always)]
    pub fn min(self, other: impl Operand<S>) -> Self {
        Bytes(self.0.min(other.lanes(self.simd())))
    }

    #[inline(always)]
    pub fn max(self, other: impl Operand<S>) -> Self {
        Bytes(self.0.max(other.lanes(self.simd())))
    }

    #[inline(always)]
    pub fn equals(self, other: impl Operand<S>) -> Mask<S> {
        Mask(self.0.simd_eq(other.lanes(self.simd())))
    }

    /// For values below 128: AVX2 compares only signed bytes in one step.
    #[inline(always)]
    pub fn exceeds(self, other: impl Operand<S>) -> Mask<S> {
        Mask(self.0.cast_signed().simd_gt(other.lanes(self.simd()).cast_signed()))
    }

    /// This value where `mask` is set, and 0 elsewhere.
    #[inline(always)]
    pub fn only(self, mask: Mask<S>) -> Self {
        mask.select(self, 0)
    }

    #[inline(always)]
    pub fn plus_one_where(self, mask: Mask<S>) -> Self {
        self - mask.select(u8::MAX, 0)
    }

    #[inline(always)]
    pub fn minus_one_where(self, mask: Mask<S>) -> Self {
        self + mask.select(u8::MAX, 0)
    }
}

impl<S: Simd> Mask<S> {
    #[inline(always)]
    pub fn splat(simd: S, value: bool) -> Self {
        Mask(S::mask8s::splat(simd, value))
    }

    #[inline(always)]
    pub fn select(self, if_set: impl Operand<S>, if_clear: impl Operand<S>) -> Bytes<S> {
        let simd = self.0.token();
        Bytes(self.0.select(if_set.lanes(simd), if_clear.lanes(simd)))
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.any_true()
    }

    /// The lanes whose flag is set.
    #[inline(always)]
    pub fn lanes(self) -> Bits {
        Bits(self.0.to_bitmask())
    }
}

/// The places of the set bits of a word, lowest first.
#[derive(Clone)]
pub(crate) struct Bits(pub u64);

impl Iterator for Bits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let lane = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(lane)
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident),+ for $lanes:ident, $other:ty, |$simd:pat, $rhs:ident| $operand:expr) => {$(
        impl<S: Simd> $trait<$other> for $lanes<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $rhs: $other) -> Self {
                let $simd = self.0.token();
                $lanes($trait::$method(self.0, $operand))
            }
        }
    )+};
}
operators!(Add add, Sub sub, BitAnd bitand, BitOr bitor, BitXor bitxor
    for Bytes, Bytes<S>, |_, other| other.0);
operators!(Add add, Sub sub, BitAnd bitand, BitOr bitor, BitXor bitxor
    for Bytes, u8, |simd, other| S::u8s::splat(simd, other));
operators!(Shl shl, Shr shr for Bytes, u32, |_, bits| bits);
operators!(BitAnd bitand, BitOr bitor for Mask, Mask<S>, |_, other| other.0);

impl<S: Simd> Not for Mask<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Mask(!self.0)
    }
}

/// A value's place within an outcome byte, named once for both engines and for counting.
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

/// Sixteen bits for each game.
#[derive(Clone, Copy)]
pub(crate) struct Total<S: Simd> {
    pub low: Bytes<S>,
    pub high: Bytes<S>,
}

impl<S: Simd> Total<S> {
    #[inline(always)]
    pub fn splat(simd: S, value: u16) -> Self {
        let [low, high] = value.to_le_bytes();
        Total { low: Bytes::splat(simd, low), high: Bytes::splat(simd, high) }
    }

    #[inline(always)]
    pub fn select(mask: Mask<S>, if_set: Self, if_clear: Self) -> Self {
        Total {
            low: mask.select(if_set.low, if_clear.low),
            high: mask.select(if_set.high, if_clear.high),
        }
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> u32 {
        u16::from_le_bytes([self.low.lane(lane), self.high.lane(lane)]).into()
    }

    #[inline(always)]
    pub fn add(&mut self, amount: Bytes<S>) {
        self.low = self.low + amount;
        let wrapped = !self.low.max(amount).equals(self.low);
        self.high = self.high.plus_one_where(wrapped);
    }

    /// The larger of this and the lead of `ahead` over `behind`. All are below 2^15.
    #[inline(always)]
    pub fn or_lead(self, ahead: Self, behind: Self) -> Self {
        let borrows = !ahead.low.max(behind.low).equals(ahead.low);
        let lead = Total {
            low: ahead.low - behind.low,
            high: (ahead.high - behind.high).minus_one_where(borrows),
        };
        let has_more_low = !self.low.max(lead.low).equals(self.low);
        Total::select(lead.high.plus_one_where(has_more_low).exceeds(self.high), lead, self)
    }

    /// For totals below 2^15.
    #[inline(always)]
    pub fn reaches(self, limit: u16) -> Mask<S> {
        let [low, high] = limit.to_le_bytes();
        self.high.plus_one_where(self.low.max(low).equals(self.low)).exceeds(high)
    }
}
