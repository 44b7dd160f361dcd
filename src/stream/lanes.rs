//! The same words as [`Dice`] gives, for a whole batch of games at once.

use fearless_simd::prelude::{Bytes as _, *};

use super::dice::{Dice, replacement};
use super::key::{GAMMA, Key, MIX_LAST_SHIFT, MIX_ROUNDS, rejection_threshold};
use crate::vector::{Bytes, PARTS, each_part};

const THRESHOLDS: [u8; 256] = {
    let (mut thresholds, mut n) = ([0; 256], 1);
    while n < 256 {
        thresholds[n] = rejection_threshold(n as u32) as u8;
        n += 1;
    }
    thresholds
};

/// The bound and the threshold of each of a deal's draws. Each is there twice, since the CPU fills
/// a vector from 32 bits of memory without a shuffle.
#[derive(Clone, Debug)]
pub(crate) struct Bounds(Vec<[u32; 2]>);

impl Bounds {
    pub fn new(bounds: &[u8]) -> Bounds {
        let twice = |value: u8| 0x1_0001 * u32::from(value);
        Bounds(bounds.iter().map(|&n| [n, THRESHOLDS[usize::from(n)]].map(twice)).collect())
    }
}

/// Consecutive games of one seed, one for each lane.
#[derive(Clone, Copy)]
pub(crate) struct Batch<S: Simd> {
    pub simd: S,
    pub seed: u64,
    /// The first of the four games that share a generator.
    pub first_game: u64,
}

impl<S: Simd> Batch<S> {
    #[inline(always)]
    pub fn dice(self, key: Key) -> LaneDice<S> {
        LaneDice::new(self.simd, key, self.first_game)
    }
}

/// The dice of a batch. Each draw uses up the next word of every game.
#[derive(Clone)]
pub(crate) struct LaneDice<S: Simd> {
    simd: S,
    key: Key,
    first_game: u64,
    position: u32,
    /// A vector of words covers half as many games as a vector of bytes, so each part has two
    /// sets of generators: for its even lanes and for its odd ones.
    generators: [[Generators<S>; 2]; PARTS],
}

impl<S: Simd> LaneDice<S> {
    #[inline(always)]
    fn new(simd: S, key: Key, first_game: u64) -> Self {
        let half = S::u16s::LEN as u64;
        let generators = each_part!(part => {
            let first = first_game + 2 * half * part as u64;
            [Generators::new(simd, key, first), Generators::new(simd, key, first + half)]
        });
        LaneDice { simd, key, first_game, position: 0, generators }
    }

    #[inline(always)]
    pub fn for_redeal(&self, attempt: u64) -> Self {
        LaneDice::new(self.simd, self.key.of_redeal(attempt), self.first_game)
    }

    #[inline(always)]
    pub fn splat(&self, value: u8) -> Bytes<S> {
        Bytes::splat(self.simd, value)
    }

    #[inline(always)]
    pub fn skip(&mut self) {
        for generators in self.generators.as_flattened_mut() {
            generators.next();
        }
        self.position += 1;
    }

    /// The draws below `bounds` that each game's first `N` words give, or 0 where a bound is 0.
    ///
    /// One part takes all its words before the next, so that its generators stay in registers.
    #[inline(always)]
    pub fn first_draws<const N: usize>(&mut self, bounds: &Bounds, draws: &mut [Bytes<S>; N]) {
        let mut doubts = self.splat(0);
        for part in 0..PARTS {
            let [mut even, mut odd] = self.generators[part].clone();
            let [mut even_doubts, mut odd_doubts] = [S::u16s::splat(self.simd, 0); 2];
            for (draw, &[n, limit]) in draws.iter_mut().zip(&bounds.0[..N]) {
                let n: S::u16s = S::u32s::splat(self.simd, n).bitcast();
                let limit: S::u16s = S::u32s::splat(self.simd, limit).bitcast();
                let (even, odd) = (even.next(), odd.next());
                draw.0[part] = weave::<S>(high_half::<S>(even, n), high_half::<S>(odd, n));
                even_doubts |= limit.saturating_sub(even * n);
                odd_doubts |= limit.saturating_sub(odd * n);
            }
            self.generators[part] = [even, odd];
            doubts.0[part] = weave::<S>(even_doubts, odd_doubts);
        }
        if doubts.any_nonzero() {
            let lanes = each_part!(part => doubts.0[part].simd_ne(0).to_bitmask());
            draw_apart(self.key, self.first_game, lanes, bounds, draws);
        }
        self.position = N as u32;
    }

    /// A draw below the same `n` in every lane.
    #[inline(always)]
    pub fn below(&mut self, n: u8) -> Bytes<S> {
        self.draw(self.splat(n), self.splat(THRESHOLDS[usize::from(n)]))
    }

    /// A draw below each lane's own `n`, or 0 where that is 0.
    #[inline(always)]
    pub fn below_each(&mut self, n: Bytes<S>) -> Bytes<S> {
        // The threshold is below n, so n is a safe stand-in that needs no division.
        self.draw(n, n)
    }

    /// Lanes whose product has a low half under `doubt_below` are looked at one by one.
    #[inline(always)]
    fn draw(&mut self, n: Bytes<S>, doubt_below: Bytes<S>) -> Bytes<S> {
        let (mut draws, mut doubts) = (n, n);
        for part in 0..PARTS {
            let [even, odd] = &mut self.generators[part];
            let (even, odd) = (even.next(), odd.next());
            let (even_n, odd_n) = split::<S>(n.0[part]);
            let (even_limit, odd_limit) = split::<S>(doubt_below.0[part]);
            draws.0[part] = weave::<S>(high_half::<S>(even, even_n), high_half::<S>(odd, odd_n));
            doubts.0[part] = weave::<S>(
                even_limit.saturating_sub(even * even_n),
                odd_limit.saturating_sub(odd * odd_n),
            );
        }
        if doubts.any_nonzero() {
            let lanes = each_part!(part => doubts.0[part].simd_ne(0).to_bitmask());
            let lows = doubt_below - doubts;
            draws = redraw(self.key, self.first_game, self.position, lanes, [n, lows, draws]);
        }
        self.position += 1;
        draws
    }
}

/// Leaves the first draws of the games that had a word rejected to the scalar dice.
#[cold]
#[inline(never)]
fn draw_apart<S: Simd, const N: usize>(
    key: Key,
    first_game: u64,
    rejected: [u64; PARTS],
    bounds: &Bounds,
    draws: &mut [Bytes<S>; N],
) {
    let bounds: [u8; N] = std::array::from_fn(|index| bounds.0[index][0] as u8);
    for (part, mut lanes) in rejected.into_iter().enumerate() {
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            let mut dice = Dice::new(key, first_game + Bytes::<S>::game_of(part, lane) as u64);
            for (draw, right) in draws.iter_mut().zip(dice.first_draws::<N>(&bounds)) {
                draw.0[part][lane] = right as u8;
            }
            lanes &= lanes - 1;
        }
    }
}

#[cold]
#[inline(never)]
fn redraw<S: Simd>(
    key: Key,
    first_game: u64,
    position: u32,
    doubtful: [u64; PARTS],
    [n, lows, mut draws]: [Bytes<S>; 3],
) -> Bytes<S> {
    for (part, mut lanes) in doubtful.into_iter().enumerate() {
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            let (n, low) = (n.0[part][lane].into(), u32::from(lows.0[part][lane]));
            if low < rejection_threshold(n) {
                let game = first_game + Bytes::<S>::game_of(part, lane) as u64;
                draws.0[part][lane] = replacement(key, game, position, n) as u8;
            }
            lanes &= lanes - 1;
        }
    }
    draws
}

/// The even and the odd bytes, each widened in place. This needs no shuffle.
#[inline(always)]
fn split<S: Simd>(bytes: S::u8s) -> (S::u16s, S::u16s) {
    let pairs: S::u16s = bytes.bitcast();
    (pairs & 0xff, pairs >> 8)
}

#[inline(always)]
fn weave<S: Simd>(even: S::u16s, odd: S::u16s) -> S::u8s {
    (even | odd << 8).bitcast()
}

/// The high half of each product.
#[inline(always)]
fn high_half<S: Simd>(a: S::u16s, b: S::u16s) -> S::u16s {
    // Elsewhere the compiler makes one instruction of the portable form. On these it leaves shuffles.
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = a.token().level().as_avx512() {
        use fearless_simd::u16x32;
        fearless_simd::kernel!(
            #[inline(always)]
            fn multiply(avx512: Avx512, a: &[u16], b: &[u16]) -> [u16; 32] {
                let (a, b) = (u16x32::from_slice(avx512, a), u16x32::from_slice(avx512, b));
                *u16x32::simd_from(
                    avx512,
                    std::arch::x86_64::_mm512_mulhi_epu16(a.into(), b.into()),
                )
            }
        );
        return S::u16s::from_slice(a.token(), &multiply(avx512, a.as_slice(), b.as_slice()));
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = a.token().level().as_avx2().filter(|_| S::u16s::LEN == 16) {
        use fearless_simd::u16x16;
        fearless_simd::kernel!(
            #[inline(always)]
            fn multiply(avx2: Avx2, a: &[u16], b: &[u16]) -> [u16; 16] {
                let (a, b) = (u16x16::from_slice(avx2, a), u16x16::from_slice(avx2, b));
                *u16x16::simd_from(avx2, std::arch::x86_64::_mm256_mulhi_epu16(a.into(), b.into()))
            }
        );
        return S::u16s::from_slice(a.token(), &multiply(avx2, a.as_slice(), b.as_slice()));
    }
    let (low, high) = a.widening_mul(b);
    (low >> 16).narrow(high >> 16)
}

/// Consecutive xoshiro256++ generators, one in each 64-bit lane.
#[derive(Clone)]
struct Generators<S: Simd>([S::u64s; 4]);

impl<S: Simd> Generators<S> {
    #[inline(always)]
    fn new(simd: S, key: Key, first_game: u64) -> Self {
        let mut splitmix = S::u64s::splat(simd, key.before_generator(first_game))
            + S::u64s::from_fn(simd, |lane| (4 * lane as u64).wrapping_mul(GAMMA));
        let mut state = [splitmix; 4];
        for word in &mut state {
            splitmix += GAMMA;
            let mut z = splitmix;
            for (shift, multiplier) in MIX_ROUNDS {
                z = (z ^ z >> shift) * multiplier;
            }
            *word = z ^ z >> MIX_LAST_SHIFT;
        }
        Generators(state)
    }

    #[inline(always)]
    fn next(&mut self) -> S::u16s {
        let [a, b, c, d] = self.0;
        let output = rotate_left::<S>(a + d, 23) + a;
        let (c, d) = (c ^ a, d ^ b);
        self.0 = [a ^ d, b ^ c, c ^ b << 17, rotate_left::<S>(d, 45)];
        output.bitcast()
    }
}

#[inline(always)]
fn rotate_left<S: Simd>(x: S::u64s, bits: u32) -> S::u64s {
    x << bits | x >> (64 - bits)
}
