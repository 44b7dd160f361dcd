//! A byte and a flag for each game of a batch.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use fearless_simd::prelude::{Bytes as _, *};

/// A batch is this many native vectors. A turn is one long chain of dependent instructions, so
/// the CPU needs independent chains to keep busy.
pub(crate) const PARTS: usize = 2;

/// An array with the expression's value for each part. A closure might not be inlined.
macro_rules! each_part {
    ($part:ident => $value:expr) => {
        $crate::vector::each_part!($part => $value; 0, 1)
    };
    ($part:ident => $value:expr; $($index:literal),+) => {
        [$({
            let $part: usize = $index;
            $value
        }),+]
    };
}
pub(crate) use each_part;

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

/// One byte for each game of a batch. Arithmetic wraps.
#[derive(Clone, Copy)]
pub(crate) struct Bytes<S: Simd>(pub [S::u8s; PARTS]);

/// One flag for each game of a batch.
#[derive(Clone, Copy)]
pub(crate) struct Mask<S: Simd>([S::mask8s; PARTS]);

/// A vector, or a number that stands for itself in every lane.
pub(crate) trait Operand<S: Simd>: Copy {
    fn part(self, simd: S, part: usize) -> S::u8s;
}

impl<S: Simd> Operand<S> for Bytes<S> {
    #[inline(always)]
    fn part(self, _: S, part: usize) -> S::u8s {
        self.0[part]
    }
}

impl<S: Simd> Operand<S> for u8 {
    #[inline(always)]
    fn part(self, simd: S, _: usize) -> S::u8s {
        S::u8s::splat(simd, self)
    }
}

impl<S: Simd> Bytes<S> {
    pub const GAMES: usize = PARTS * S::u8s::LEN;

    #[inline(always)]
    pub fn splat(simd: S, value: u8) -> Self {
        Bytes([S::u8s::splat(simd, value); PARTS])
    }

    #[inline(always)]
    pub fn simd(self) -> S {
        self.0[0].token()
    }

    /// Which game of the batch a lane plays. Even lanes hold the first half of a part's games.
    pub fn game_of(part: usize, lane: usize) -> usize {
        (2 * part + lane % 2) * S::u16s::LEN + lane / 2
    }

    /// Sets the byte of one game: the reverse of [`Bytes::game_of`].
    #[inline(always)]
    pub fn set(&mut self, game: usize, value: u8) {
        let (half, place) = (game / S::u16s::LEN, game % S::u16s::LEN);
        self.0[half / 2][2 * place + half % 2] = value;
    }

    /// Writes the bytes in the order of the games.
    #[inline(always)]
    pub fn store(self, games: &mut [u8]) {
        for (part, games) in self.0.into_iter().zip(games.chunks_exact_mut(S::u8s::LEN)) {
            let pairs: S::u16s = part.bitcast();
            (pairs & 0xff).relaxed_narrow(pairs >> 8).store_slice(games);
        }
    }

    /// `table[lane]`, for lanes below 16. CPUs disagree about larger ones.
    #[inline(always)]
    pub fn look_up(self, table: &[u8; 16]) -> Self {
        let table = S::u8s::block_splat(fearless_simd::u8x16::from_slice(self.simd(), table));
        Bytes(each_part!(part => table.swizzle_dyn_within_blocks(self.0[part])))
    }

    #[inline(always)]
    pub fn count_ones(self) -> Self {
        Bytes(each_part!(part => self.0[part].count_ones()))
    }

    #[inline(always)]
    pub fn min(self, other: impl Operand<S>) -> Self {
        Bytes(each_part!(part => self.0[part].min(other.part(self.simd(), part))))
    }

    #[inline(always)]
    pub fn max(self, other: impl Operand<S>) -> Self {
        Bytes(each_part!(part => self.0[part].max(other.part(self.simd(), part))))
    }

    #[inline(always)]
    pub fn equals(self, other: impl Operand<S>) -> Mask<S> {
        Mask(each_part!(part => self.0[part].simd_eq(other.part(self.simd(), part))))
    }

    /// For values below 128: AVX2 compares only signed bytes in one step.
    #[inline(always)]
    pub fn exceeds(self, other: impl Operand<S>) -> Mask<S> {
        Mask(each_part!(part => {
            self.0[part].cast_signed().simd_gt(other.part(self.simd(), part).cast_signed())
        }))
    }

    #[inline(always)]
    pub fn any_nonzero(self) -> bool {
        let mut all = self.0[0];
        for part in 1..PARTS {
            all |= self.0[part];
        }
        all.simd_eq(0).any_false()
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
        Mask([S::mask8s::splat(simd, value); PARTS])
    }

    #[inline(always)]
    pub fn select(self, if_set: impl Operand<S>, if_clear: impl Operand<S>) -> Bytes<S> {
        let simd = self.0[0].token();
        Bytes(each_part!(part => {
            self.0[part].select(if_set.part(simd, part), if_clear.part(simd, part))
        }))
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        let mut all = self.0[0];
        for part in 1..PARTS {
            all |= self.0[part];
        }
        all.any_true()
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident),+ for $lanes:ident, $other:ty, |$simd:pat, $rhs:ident, $part:ident| $operand:expr) => {$(
        impl<S: Simd> $trait<$other> for $lanes<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $rhs: $other) -> Self {
                let $simd = self.0[0].token();
                $lanes(each_part!($part => $trait::$method(self.0[$part], $operand)))
            }
        }
    )+};
}
operators!(Add add, Sub sub, BitAnd bitand, BitOr bitor, BitXor bitxor
    for Bytes, Bytes<S>, |_, other, part| other.0[part]);
operators!(Add add, Sub sub, BitAnd bitand, BitOr bitor, BitXor bitxor
    for Bytes, u8, |simd, other, part| S::u8s::splat(simd, other));
operators!(Shl shl, Shr shr for Bytes, u32, |_, bits, part| bits);
operators!(BitAnd bitand, BitOr bitor for Mask, Mask<S>, |_, other, part| other.0[part]);

impl<S: Simd> Not for Mask<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Mask(each_part!(part => !self.0[part]))
    }
}
