//! Portable SIMD for the kernels, which play a batch of games in lockstep, one game to a byte lane.
//!
//! [`Engine`] picks the instruction set at run time, and runs any [`Vectorized`] work on it.
//! [`Bytes`], [`Mask`] and [`WideBytes`] hold one value for each game of a batch.
//!
//! Rules for writing a kernel:
//!
//! - Mark every function that it calls `#[inline(always)]`. Otherwise the function is compiled
//!   without the kernel's instruction set, and runs many times slower. scripts/check/kernels.py
//!   checks this.
//! - Avoid closures, for the same reason.
//! - Play one native vector at a time. Two at once spill registers, and are slower on every engine.
//! - Keep lookup indices below 16, and the operands of `exceeds` below 128.
//! - Test it on some 10^5 games, since fewer may never meet a rejected random word.

use std::fmt;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Range, Shl, Shr, Sub};
use std::str::FromStr;

use fearless_simd::prelude::{Bytes as _, *};
use fearless_simd::{Level, Simd};
use strum::VariantArray;

use crate::{Error, Result, invalid, text};

/// The code that plays the games: the scalar engine, or the SIMD kernels on one of this CPU's
/// instruction sets. All engines give the same results. The default is the fastest.
///
/// ```
/// let scalar: simstats::Engine = "scalar".parse()?;
/// assert_eq!(simstats::Engine::available()[0], scalar);
/// # Ok::<(), simstats::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Engine(InstructionSet);

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
enum InstructionSet {
    Scalar,
    #[strum(to_string = "sse4.2")]
    Sse4_2,
    Avx2,
    Avx512,
    Neon,
    Simd128,
}

/// A computation that is written once and compiled for every instruction set.
pub trait Vectorized {
    type Output;

    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

impl Engine {
    #[doc(hidden)]
    pub const SCALAR: Engine = Engine(InstructionSet::Scalar);

    /// The engines of this CPU, slowest first.
    pub fn available() -> Vec<Engine> {
        struct Probe;
        impl Vectorized for Probe {
            type Output = ();

            fn run<S: Simd>(self, _: S) {}
        }
        // A CPU with only SSE2 gets the scalar engine: the kernels need a byte shuffle.
        let all = InstructionSet::VARIANTS.iter().copied().map(Engine);
        all.filter(|&engine| engine == Engine::SCALAR || engine.run(Probe).is_some()).collect()
    }

    /// Runs `work` on this engine's instruction set. Returns `None` for the scalar engine, and for
    /// an instruction set that this CPU lacks.
    #[doc(hidden)]
    pub fn run<W: Vectorized>(self, work: W) -> Option<W::Output> {
        match self.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            InstructionSet::Sse4_2 => Some(vectorize(Level::new().as_sse4_2()?, work)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            InstructionSet::Avx2 => Some(vectorize(Level::new().as_avx2()?, work)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            InstructionSet::Avx512 => Some(vectorize(Level::new().as_avx512()?, work)),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            InstructionSet::Neon => Some(vectorize(Level::new().as_neon()?, work)),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            InstructionSet::Simd128 => Some(vectorize(Level::new().as_wasm_simd128()?, work)),
            _ => None,
        }
    }
}

fn vectorize<S: Simd, W: Vectorized>(simd: S, work: W) -> W::Output {
    simd.vectorize(
        #[inline(always)]
        || work.run(simd),
    )
}

/// Evaluates `$work` in a function that is not inlined, but still uses the instruction set of
/// `$simd`. Optimisation time grows faster than a function's size, so this splits up large kernels.
#[macro_export]
macro_rules! outlined {
    ($simd:expr, $work:expr) => {
        $crate::vector::call_vectorized(
            $simd,
            #[inline(always)]
            || $work,
        )
    };
}

#[doc(hidden)]
#[inline(never)]
pub fn call_vectorized<S: Simd, R>(simd: S, work: impl FnOnce() -> R) -> R {
    simd.vectorize(work)
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::available().pop().unwrap_or(Engine::SCALAR)
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Engine {
    type Err = Error;

    fn from_str(name: &str) -> Result<Engine> {
        let plain = |name: &str| name.to_lowercase().replace(['-', '_', '.'], "");
        if plain(name) == "auto" {
            return Ok(Engine::default());
        }
        let engines = Engine::available();
        let names = text::list(&engines, "or");
        let found = engines.into_iter().find(|engine| plain(&engine.to_string()) == plain(name));
        found.ok_or_else(|| invalid!("this CPU has no engine '{name}'; choose auto, {names}"))
    }
}

/// Builds an array by evaluating an expression at each listed index. Unlike `array::from_fn`, it
/// has no closure that might fail to be inlined.
#[macro_export]
macro_rules! unrolled {
    ($name:ident => $value:expr; $($index:literal),+) => {
        [$({
            let $name: usize = $index;
            $value
        }),+]
    };
}

/// Builds a lookup table for [`Bytes::look_up`], with a loop that can run at compile time.
#[macro_export]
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

/// The most games in a batch on any engine.
pub const WIDEST_BATCH: usize = 64;

/// One byte for each game of a batch, in one native vector. Arithmetic wraps.
#[derive(Clone, Copy)]
pub struct Bytes<S: Simd>(pub S::u8s);

/// One flag for each game of a batch.
#[derive(Clone, Copy)]
pub struct Mask<S: Simd>(S::mask8s);

/// A vector, or a scalar that is broadcast to every lane.
pub trait Operand<S: Simd>: Copy {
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
    /// The number of games in a batch.
    pub const GAMES: usize = S::u8s::LEN;

    #[inline(always)]
    pub fn splat(simd: S, value: u8) -> Self {
        Bytes(S::u8s::splat(simd, value))
    }

    #[inline(always)]
    pub fn simd(self) -> S {
        self.0.token()
    }

    /// The index of the game that a lane plays. The even lanes hold the first half of the batch's
    /// games, and the odd lanes the second half.
    #[inline(always)]
    pub fn game_in(lane: usize) -> usize {
        lane / 2 + lane % 2 * S::u16s::LEN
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

    /// Reads bytes that are in the order of the games. The inverse of [`Bytes::store`].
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

    /// Replaces each byte by its entry in `table`. The bytes must be below 16, since CPUs disagree
    /// about larger indices.
    #[inline(always)]
    pub fn look_up(self, table: &[u8; 16]) -> Self {
        let table = S::u8s::block_splat(fearless_simd::u8x16::from_slice(self.simd(), table));
        Bytes(table.swizzle_dyn_within_blocks(self.0))
    }

    /// Multiplies bytes below 16 by table lookup, since x86 cannot multiply bytes.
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

    /// Greater-than, for bytes below 128. AVX2 compares only signed bytes in one instruction.
    #[inline(always)]
    pub fn exceeds(self, other: impl Operand<S>) -> Mask<S> {
        Mask(self.0.cast_signed().simd_gt(other.lanes(self.simd()).cast_signed()))
    }

    /// Keeps the bytes where `mask` is set, and zeroes the others.
    #[inline(always)]
    pub fn only(self, mask: Mask<S>) -> Self {
        mask.select(self, 0)
    }

    /// Adds 1 where `mask` is set. No such byte may be 127.
    #[inline(always)]
    pub fn plus_one_where(self, mask: Mask<S>) -> Self {
        self.masked_step(mask, 1).unwrap_or(self - mask.select(u8::MAX, 0))
    }

    /// Subtracts 1 where `mask` is set. No such byte may be 128.
    #[inline(always)]
    pub fn minus_one_where(self, mask: Mask<S>) -> Self {
        self.masked_step(mask, -1).unwrap_or(self + mask.select(u8::MAX, 0))
    }

    /// Adds `step` in one masked instruction, if the CPU has them. The addition saturates, since the
    /// compiler turns a plain one into two instructions.
    #[inline(always)]
    fn masked_step(self, mask: Mask<S>, step: i8) -> Option<Self> {
        if Self::GAMES < WIDEST_BATCH {
            return None;
        }
        let sum = self.0.cast_signed().saturating_add(S::i8s::splat(self.simd(), step));
        Some(mask.select(Bytes(sum.bitcast()), self))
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

/// A small number of one game, as a `u8`, or of each game of a batch, as [`Bytes`]. Code that is
/// generic over it serves the scalar engine and the kernels alike. Its arithmetic must not wrap.
pub trait Byte:
    Copy
    + Add<Output = Self>
    + Add<u8, Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitAnd<u8, Output = Self>
    + BitOr<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    type Flag: Copy
        + BitAnd<Output = Self::Flag>
        + BitOr<Output = Self::Flag>
        + Not<Output = Self::Flag>;

    /// `value` in every lane. `self` only names the instruction set.
    fn all(self, value: u8) -> Self;
    fn at(&self, lane: usize) -> u8;
    fn any(flag: Self::Flag) -> bool;
    fn choose(flag: Self::Flag, if_set: Self, if_clear: Self) -> Self;
    /// Greater-than, for bytes below 128.
    fn beats(self, other: Self) -> Self::Flag;
    fn matches(self, other: Self) -> Self::Flag;
    fn least(self, other: Self) -> Self;
    fn most(self, other: Self) -> Self;
    /// The entry of `table`, for a byte below 16.
    fn entry(self, table: &[u8; 16]) -> Self;

    #[inline(always)]
    fn is(self, value: u8) -> Self::Flag {
        self.matches(self.all(value))
    }

    #[inline(always)]
    fn above(self, value: u8) -> Self::Flag {
        self.beats(self.all(value))
    }

    /// The byte where `flag` is set, and 0 elsewhere.
    #[inline(always)]
    fn kept(self, flag: Self::Flag) -> Self {
        Self::choose(flag, self, self.all(0))
    }

    /// The byte or 0, by a condition that all lanes share.
    #[inline(always)]
    fn kept_if(self, condition: bool) -> Self {
        self & u8::from(condition).wrapping_neg()
    }

    #[inline(always)]
    fn plus_one(self, flag: Self::Flag) -> Self {
        self + self.all(1).kept(flag)
    }
}

/// Defines methods that are one expression each, and always inlined.
macro_rules! inlined {
    ($(fn $name:ident $parameters:tt -> $result:ty = $body:expr;)+) => {$(
        #[inline(always)]
        fn $name $parameters -> $result {
            $body
        }
    )+};
}

impl Byte for u8 {
    type Flag = bool;

    inlined! {
        fn all(self, value: u8) -> u8 = value;
        fn at(&self, _: usize) -> u8 = *self;
        fn any(flag: bool) -> bool = flag;
        fn choose(flag: bool, a: u8, b: u8) -> u8 = std::hint::select_unpredictable(flag, a, b);
        fn beats(self, other: u8) -> bool = self > other;
        fn matches(self, other: u8) -> bool = self == other;
        fn least(self, other: u8) -> u8 = self.min(other);
        fn most(self, other: u8) -> u8 = self.max(other);
        fn entry(self, table: &[u8; 16]) -> u8 = table[usize::from(self % 16)];
    }
}

impl<S: Simd> Byte for Bytes<S> {
    type Flag = Mask<S>;

    inlined! {
        fn all(self, value: u8) -> Self = Bytes::splat(self.simd(), value);
        fn at(&self, lane: usize) -> u8 = self.lane(lane);
        fn any(flag: Mask<S>) -> bool = flag.any();
        fn choose(flag: Mask<S>, a: Self, b: Self) -> Self = flag.select(a, b);
        fn beats(self, other: Self) -> Mask<S> = self.exceeds(other);
        fn matches(self, other: Self) -> Mask<S> = self.equals(other);
        fn least(self, other: Self) -> Self = self.min(other);
        fn most(self, other: Self) -> Self = self.max(other);
        fn entry(self, table: &[u8; 16]) -> Self = self.look_up(table);
    }
}

/// An iterator over the indices of a word's set bits, lowest first.
#[derive(Clone)]
pub struct Bits(pub u64);

impl Iterator for Bits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let index = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(index)
    }
}

/// Implements binary operators of `std::ops` by forwarding them to the inner vector.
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

/// A range of bits in one of the bytes that a game's outcome is packed into. The code that packs
/// the range and the code that counts it share one `BitField` constant.
#[derive(Clone, Copy)]
pub struct BitField {
    shift: u32,
    mask: u8,
}

impl BitField {
    pub const fn bits(bits: Range<u32>) -> BitField {
        BitField { shift: bits.start, mask: (1 << (bits.end - bits.start)) - 1 }
    }

    /// Shifts a value, or a vector of values, into the field's bits.
    #[inline(always)]
    pub fn put<T: Shl<u32, Output = T>>(self, value: T) -> T {
        value << self.shift
    }

    pub const fn get(self, byte: u8) -> u8 {
        byte >> self.shift & self.mask
    }

    /// The histogram of this field, summed from the histogram of the whole byte.
    #[inline]
    pub fn histogram(self, bytes: &[u64; 256]) -> Vec<u64> {
        let mut counts = vec![0; usize::from(self.mask) + 1];
        for (byte, count) in bytes.iter().enumerate().filter(|(_, count)| **count > 0) {
            counts[usize::from(self.get(byte as u8))] += count;
        }
        counts
    }
}

/// A 16-bit number for each game of a batch, as a vector of low bytes and one of high bytes.
#[derive(Clone, Copy)]
pub struct WideBytes<S: Simd> {
    pub low: Bytes<S>,
    pub high: Bytes<S>,
}

impl<S: Simd> WideBytes<S> {
    #[inline(always)]
    pub fn splat(simd: S, value: u16) -> Self {
        let [low, high] = value.to_le_bytes();
        WideBytes { low: Bytes::splat(simd, low), high: Bytes::splat(simd, high) }
    }

    #[inline(always)]
    pub fn select(mask: Mask<S>, if_set: Self, if_clear: Self) -> Self {
        let low = mask.select(if_set.low, if_clear.low);
        let high = mask.select(if_set.high, if_clear.high);
        WideBytes { low, high }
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

    /// The larger of `self` and `ahead - behind`. All three must be below 2^15.
    #[inline(always)]
    pub fn or_lead(self, ahead: Self, behind: Self) -> Self {
        let borrows = !ahead.low.max(behind.low).equals(ahead.low);
        let high = (ahead.high - behind.high).minus_one_where(borrows);
        let lead = WideBytes { low: ahead.low - behind.low, high };
        let has_more_low = !self.low.max(lead.low).equals(self.low);
        WideBytes::select(lead.high.plus_one_where(has_more_low).exceeds(self.high), lead, self)
    }

    /// The lanes that are at least `limit`. The numbers must be below 2^15.
    #[inline(always)]
    pub fn reaches(self, limit: u16) -> Mask<S> {
        let [low, high] = limit.to_le_bytes();
        self.high.plus_one_where(self.low.max(low).equals(self.low)).exceeds(high)
    }
}
