//! The vectorised random stream: the same draws as [`Dice`], for a whole batch of games at once.
//!
//! Each lane turns a random 16-bit word into a bounded integer by Lemire's multiply-and-shift. The
//! rare lanes whose word that method rejects are then corrected one by one, in cold scalar code.

use fearless_simd::prelude::{Bytes as _, *};

use crate::stream::{GAMMA, MIX_LAST_SHIFT, MIX_ROUNDS, rejection_threshold, replacement};
use crate::{Bits, Bytes, Dice, GAMES_PER_GENERATOR, Key};

/// The [`rejection_threshold`] of each bound that fits a byte.
const THRESHOLDS: [u8; 256] = {
    let mut thresholds = [0; 256];
    let mut n = 1;
    while n < 256 {
        thresholds[n] = rejection_threshold(n as u32) as u8;
        n += 1;
    }
    thresholds
};

/// The exclusive upper bound and the rejection threshold of each random draw that makes a deal.
/// Each is stored in both halves of a `u32`, since the CPU broadcasts 32 bits from memory without a
/// shuffle.
#[derive(Clone, Debug)]
pub struct Bounds(Vec<[u32; 2]>);

impl Bounds {
    pub fn new(bounds: &[u8]) -> Bounds {
        let twice = |value: u8| 0x1_0001 * u32::from(value);
        Bounds(bounds.iter().map(|&n| [n, THRESHOLDS[usize::from(n)]].map(twice)).collect())
    }
}

/// The games that a kernel plays at once, one in each lane.
#[derive(Clone, Copy)]
pub struct Batch<S: Simd> {
    pub simd: S,
    pub seed: u64,
    pub games: GameNumbers,
}

impl<S: Simd> Batch<S> {
    /// The batch of consecutive games from `first_game` on. That must be game 1, 5, 9 and so on,
    /// since four games share a generator.
    #[inline(always)]
    pub fn consecutive(simd: S, seed: u64, first_game: u64) -> Self {
        let places = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
        Batch { simd, seed, games: GameNumbers { first_game, places } }
    }

    #[inline(always)]
    pub fn dice(self, key: Key) -> LaneDice<S> {
        LaneDice::new(self.simd, key, self.games)
    }
}

/// The source of randomness for a SIMD batch of games. Each draw consumes the next random 16-bit
/// word of every game.
#[derive(Clone)]
pub struct LaneDice<S: Simd> {
    simd: S,
    key: Key,
    games: GameNumbers,
    position: u32,
    /// The generators of the even lanes and of the odd lanes. Two are needed, since a vector holds
    /// half as many 16-bit words as bytes.
    generators: [Generators<S>; 2],
}

impl<S: Simd> LaneDice<S> {
    #[inline(always)]
    fn new(simd: S, key: Key, games: GameNumbers) -> Self {
        let even = Generators::new(simd, key, &games, 0);
        let odd = Generators::new(simd, key, &games, S::u64s::LEN);
        LaneDice { simd, key, games, position: 0, generators: [even, odd] }
    }

    /// The source of randomness for dealing these games again. `attempt` counts the redeals, from
    /// 1.
    #[inline(always)]
    pub fn for_redeal(&self, attempt: u64) -> Self {
        LaneDice::new(self.simd, self.key.of_redeal(attempt), self.games)
    }

    #[inline(always)]
    pub fn splat(&self, value: u8) -> Bytes<S> {
        Bytes::splat(self.simd, value)
    }

    /// Fills `draws` with each game's first `N` random integers, each below its entry in `bounds`.
    /// A bound of 0 gives 0.
    #[inline(always)]
    pub fn first_draws<const N: usize>(&mut self, bounds: &Bounds, draws: &mut [Bytes<S>; N]) {
        let [mut even_short, mut odd_short] = [S::u16s::splat(self.simd, 0); 2];
        for (draw, &[n, limit]) in draws.iter_mut().zip(&bounds.0[..N]) {
            let n: S::u16s = S::u32s::splat(self.simd, n).bitcast();
            let limit: S::u16s = S::u32s::splat(self.simd, limit).bitcast();
            let Words([even, odd]) = self.next_words();
            *draw = high_halves([even, odd], [n, n << 8]);
            even_short |= limit.saturating_sub(even * n);
            odd_short |= limit.saturating_sub(odd * n);
        }
        if (even_short | odd_short).simd_eq(0).any_false() {
            let rejected = !interleave::<S>([even_short, odd_short]).equals(0);
            // Only a copy is passed on, so that the draws can stay in registers.
            let mut redone = *draws;
            redo_first_draws(self.key, self.games, rejected.lanes(), bounds, &mut redone);
            *draws = redone;
        }
    }

    /// A random integer below `n` in every lane.
    #[inline(always)]
    pub fn below(&mut self, n: u8) -> Bytes<S> {
        let words = self.next_words();
        self.exact(words, 0, self.splat(n), self.splat(THRESHOLDS[usize::from(n)]))
    }

    /// A random integer below each lane's own `n`, or 0 where that is 0. It is drawn from `words`,
    /// which this many `later` words have followed.
    #[inline(always)]
    pub fn below_each(&self, words: Words<S>, later: usize, n: Bytes<S>) -> Bytes<S> {
        self.exact(words, later, n, n)
    }

    #[inline(always)]
    fn exact(&self, words: Words<S>, later: usize, n: Bytes<S>, limit: Bytes<S>) -> Bytes<S> {
        let (draws, shortfalls) = words.draw(n, limit);
        if (shortfalls[0] | shortfalls[1]).simd_eq(0).any_false() {
            let lanes = [n, limit, interleave(shortfalls), draws];
            return redraw(self.key, self.games, self.position - 1 - later as u32, lanes);
        }
        draws
    }

    #[inline(always)]
    pub fn next_words(&mut self) -> Words<S> {
        self.position += 1;
        let [even, odd] = &mut self.generators;
        Words([even.next(), odd.next()])
    }
}

/// A random 16-bit word for each game of a batch: those of the even lanes, and of the odd lanes.
#[derive(Clone, Copy)]
pub struct Words<S: Simd>([S::u16s; 2]);

impl<S: Simd> Words<S> {
    /// A random 0 or 1 in each lane. Unlike other bounds, 2 never needs a rejected word redrawn.
    #[inline(always)]
    pub fn coin(self) -> Bytes<S> {
        interleave([self.0[0] >> 15, self.0[1] >> 15])
    }

    /// The draws of [`LaneDice::below_each`], which are right unless a byte of `doubts` becomes
    /// nonzero. A loop that leaves that rare case to its caller needs no branch, and spills nothing.
    #[inline(always)]
    pub fn hastily_below(self, n: Bytes<S>, doubts: &mut Bytes<S>) -> Bytes<S> {
        // `n` is an upper bound on the rejection threshold that needs no division.
        let (draws, [even, odd]) = self.draw(n, n);
        *doubts = *doubts | Bytes((even | odd).bitcast());
        draws
    }

    /// An integer below `n` in each lane, and how far the low 16 bits of `word * n` fall short of
    /// `limit`. That must be at least the rejection threshold.
    #[inline(always)]
    fn draw(self, n: Bytes<S>, limit: Bytes<S>) -> (Bytes<S>, [S::u16s; 2]) {
        let ([even, odd], [even_n, odd_n]) = (self.0, deinterleave(n));
        let [even_limit, odd_limit] = deinterleave(limit);
        let shortfalls =
            [even_limit.saturating_sub(even * even_n), odd_limit.saturating_sub(odd * odd_n)];
        (high_halves([even, odd], [even_n, odd_n << 8]), shortfalls)
    }
}

/// Redoes the first draws of the `rejected` lanes with the scalar dice.
#[cold]
#[inline(never)]
fn redo_first_draws<S: Simd, const N: usize>(
    key: Key,
    games: GameNumbers,
    rejected: Bits,
    bounds: &Bounds,
    draws: &mut [Bytes<S>; N],
) {
    let bounds: [u8; N] = std::array::from_fn(|index| bounds.0[index][0] as u8);
    for lane in rejected {
        let mut dice = Dice::new(key, games.number(Bytes::<S>::game_in(lane)));
        for (draw, exact) in draws.iter_mut().zip(dice.first_draws::<N>(&bounds)) {
            draw.set_lane(lane, exact as u8);
        }
    }
}

/// Replaces the `draws` whose random word Lemire's method rejects. `shortfalls` has how far the low
/// 16 bits of each lane's `word * n` are under `limit`.
#[cold]
#[inline(never)]
fn redraw<S: Simd>(
    key: Key,
    games: GameNumbers,
    position: u32,
    [n, limit, shortfalls, mut draws]: [Bytes<S>; 4],
) -> Bytes<S> {
    for lane in (0..Bytes::<S>::GAMES).filter(|&lane| shortfalls.lane(lane) != 0) {
        let (game, n) = (games.number(Bytes::<S>::game_in(lane)), u32::from(n.lane(lane)));
        if u32::from(limit.lane(lane) - shortfalls.lane(lane)) < rejection_threshold(n) {
            draws.set_lane(lane, replacement(key, game, position, n) as u8);
        }
    }
    draws
}

/// The even and the odd bytes, each widened to 16 bits in place. This needs no shuffle.
#[inline(always)]
fn deinterleave<S: Simd>(bytes: Bytes<S>) -> [S::u16s; 2] {
    let pairs: S::u16s = bytes.0.bitcast();
    [pairs & 0xff, pairs >> 8]
}

/// The inverse of [`deinterleave`].
#[inline(always)]
fn interleave<S: Simd>([even, odd]: [S::u16s; 2]) -> Bytes<S> {
    Bytes((even | odd << 8).bitcast())
}

/// The high halves of `word * n` for the even and the odd lanes, interleaved. `odd_n` comes
/// multiplied by 256, which puts its results in the odd bytes. Shifting the product instead would
/// compile to a slow, wide multiply.
#[inline(always)]
fn high_halves<S: Simd>([even, odd]: [S::u16s; 2], [even_n, odd_n]: [S::u16s; 2]) -> Bytes<S> {
    Bytes((high_half::<S>(even, even_n) | high_half::<S>(odd, odd_n) & 0xff00).bitcast())
}

/// The high 16 bits of each product.
#[inline(always)]
fn high_half<S: Simd>(a: S::u16s, b: S::u16s) -> S::u16s {
    // On AVX-512 and AVX2 the portable form compiles to needless shuffles, so call the instruction.
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = a.token().level().as_avx512() {
        use fearless_simd::u16x32;
        fearless_simd::kernel!(
            #[inline(always)]
            fn multiply(avx512: Avx512, a: &[u16], b: &[u16]) -> [u16; 32] {
                let (a, b) = (u16x32::from_slice(avx512, a), u16x32::from_slice(avx512, b));
                let high = std::arch::x86_64::_mm512_mulhi_epu16(a.into(), b.into());
                *u16x32::simd_from(avx512, high)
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

/// xoshiro256++ generators, one in each 64-bit lane.
#[derive(Clone)]
struct Generators<S: Simd>([S::u64s; 4]);

impl<S: Simd> Generators<S> {
    #[inline(always)]
    fn new(simd: S, key: Key, games: &GameNumbers, first_group: usize) -> Self {
        let places = &games.places[first_group..][..S::u64s::LEN];
        let mut splitmix = S::u64s::splat(simd, key.before_generator(games.first_game))
            + S::u64s::from_fn(simd, |lane| (4 * u64::from(places[lane])).wrapping_mul(GAMMA));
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
        let c = c ^ a;
        let d = d ^ b;
        self.0 = [a ^ d, b ^ c, c ^ b << 17, rotate_left::<S>(d, 45)];
        output.bitcast()
    }
}

#[inline(always)]
fn rotate_left<S: Simd>(x: S::u64s, bits: u32) -> S::u64s {
    x << bits | x >> (64 - bits)
}

/// The number of four-game groups in the widest batch.
pub(crate) const MAX_GROUPS: usize = 16;

/// The game numbers of a batch. Four consecutive games share a generator, so a batch consists of
/// whole groups of four. The groups need not be adjacent.
#[derive(Clone, Copy)]
pub struct GameNumbers {
    /// The game number that `places` counts from. It is the first of a group of four.
    pub first_game: u64,
    /// For each group of four games in the batch, its offset from `first_game`, counted in groups.
    pub places: [u16; MAX_GROUPS],
}

impl GameNumbers {
    /// The game number at this index of the batch.
    #[inline]
    pub fn number(&self, index: usize) -> u64 {
        let group = u64::from(self.places[index / GAMES_PER_GENERATOR as usize]);
        self.first_game + group * GAMES_PER_GENERATOR + index as u64 % GAMES_PER_GENERATOR
    }
}
