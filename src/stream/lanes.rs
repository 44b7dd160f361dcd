//! The same words as [`Dice`] gives, for a whole batch of games at once.

use fearless_simd::prelude::{Bytes as _, *};

use crate::stream::{
    Dice, GAMES_PER_GENERATOR, GAMMA, Key, MIX_LAST_SHIFT, MIX_ROUNDS, rejection_threshold,
    replacement,
};
use crate::vector::{Bits, Bytes};

const THRESHOLDS: [u8; 256] = {
    let mut thresholds = [0; 256];
    let mut n = 1;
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

/// Games of one seed, one for each lane.
#[derive(Clone, Copy)]
pub(crate) struct Batch<S: Simd> {
    pub simd: S,
    pub seed: u64,
    pub games: Groups,
}

impl<S: Simd> Batch<S> {
    /// `first_game` starts a group.
    #[inline(always)]
    pub fn consecutive(simd: S, seed: u64, first_game: u64) -> Self {
        Batch { simd, seed, games: Groups::consecutive(first_game) }
    }

    #[inline(always)]
    pub fn dice(self, key: Key) -> LaneDice<S> {
        LaneDice::new(self.simd, key, self.games)
    }
}

/// The dice of a batch. Each draw uses up the next word of every game.
#[derive(Clone)]
pub(crate) struct LaneDice<S: Simd> {
    simd: S,
    key: Key,
    games: Groups,
    position: u32,
    /// A vector of words covers half as many games as a vector of bytes, so the even lanes and the
    /// odd ones each have their own.
    generators: [Generators<S>; 2],
}

impl<S: Simd> LaneDice<S> {
    #[inline(always)]
    fn new(simd: S, key: Key, games: Groups) -> Self {
        let generators = [
            Generators::new(simd, key, &games, 0),
            Generators::new(simd, key, &games, S::u64s::LEN),
        ];
        LaneDice { simd, key, games, position: 0, generators }
    }

    #[inline(always)]
    pub fn for_redeal(&self, attempt: u64) -> Self {
        LaneDice::new(self.simd, self.key.of_redeal(attempt), self.games)
    }

    #[inline(always)]
    pub fn splat(&self, value: u8) -> Bytes<S> {
        Bytes::splat(self.simd, value)
    }

    #[inline(always)]
    pub fn skip(&mut self) {
        self.next_words();
    }

    /// The draws below `bounds` that each game's first `N` words give, or 0 where a bound is 0.
    #[inline(always)]
    pub fn first_draws<const N: usize>(&mut self, bounds: &Bounds, draws: &mut [Bytes<S>; N]) {
        let [mut even_doubts, mut odd_doubts] = [S::u16s::splat(self.simd, 0); 2];
        for (draw, &[n, limit]) in draws.iter_mut().zip(&bounds.0[..N]) {
            let n: S::u16s = S::u32s::splat(self.simd, n).bitcast();
            let limit: S::u16s = S::u32s::splat(self.simd, limit).bitcast();
            let [even, odd] = self.next_words();
            *draw = high_halves([even, odd], [n, n << 8]);
            even_doubts |= limit.saturating_sub(even * n);
            odd_doubts |= limit.saturating_sub(odd * n);
        }
        if (even_doubts | odd_doubts).simd_eq(0).any_false() {
            let rejected = !weave::<S>([even_doubts, odd_doubts]).equals(0);
            draw_apart(self.key, self.games, rejected.lanes(), bounds, draws);
        }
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
        let [even, odd] = self.next_words();
        let [even_n, odd_n] = split(n);
        let [even_limit, odd_limit] = split(doubt_below);
        let draws = high_halves([even, odd], [even_n, odd_n << 8]);
        let doubts =
            [even_limit.saturating_sub(even * even_n), odd_limit.saturating_sub(odd * odd_n)];
        if (doubts[0] | doubts[1]).simd_eq(0).any_false() {
            return redraw(
                self.key,
                self.games,
                self.position - 1,
                [n, doubt_below, weave(doubts), draws],
            );
        }
        draws
    }

    /// A draw below 2, which no word is rejected for.
    #[inline(always)]
    pub fn coin(&mut self) -> Bytes<S> {
        let [even, odd] = self.next_words();
        weave([even >> 15, odd >> 15])
    }

    #[inline(always)]
    fn next_words(&mut self) -> [S::u16s; 2] {
        self.position += 1;
        let [even, odd] = &mut self.generators;
        [even.next(), odd.next()]
    }
}

/// Leaves the first draws of the games that had a word rejected to the scalar dice.
#[cold]
#[inline(never)]
fn draw_apart<S: Simd, const N: usize>(
    key: Key,
    games: Groups,
    rejected: Bits,
    bounds: &Bounds,
    draws: &mut [Bytes<S>; N],
) {
    let bounds: [u8; N] = std::array::from_fn(|index| bounds.0[index][0] as u8);
    for game in rejected.map(Bytes::<S>::game_in) {
        let mut dice = Dice::new(key, games.number(game));
        for (draw, right) in draws.iter_mut().zip(dice.first_draws::<N>(&bounds)) {
            draw.set(game, right as u8);
        }
    }
}

/// Each of the `doubts` is how far the low half of a product fell short of `doubt_below`.
#[cold]
#[inline(never)]
fn redraw<S: Simd>(
    key: Key,
    games: Groups,
    position: u32,
    [n, doubt_below, doubts, mut draws]: [Bytes<S>; 4],
) -> Bytes<S> {
    for game in (0..Bytes::<S>::GAMES).filter(|&game| doubts.get(game) != 0) {
        let n = n.get(game).into();
        if u32::from(doubt_below.get(game) - doubts.get(game)) < rejection_threshold(n) {
            draws.set(game, replacement(key, games.number(game), position, n) as u8);
        }
    }
    draws
}

/// The even and the odd bytes, each widened in place. This needs no shuffle.
#[inline(always)]
fn split<S: Simd>(bytes: Bytes<S>) -> [S::u16s; 2] {
    let pairs: S::u16s = bytes.0.bitcast();
    [pairs & 0xff, pairs >> 8]
}

#[inline(always)]
fn weave<S: Simd>([even, odd]: [S::u16s; 2]) -> Bytes<S> {
    Bytes((even | odd << 8).bitcast())
}

/// The draws of the even and the odd lanes, woven. The odd bounds come 256 times as large, which
/// puts their draws in place: a shift of the product would be compiled to a slow, wide multiply.
#[inline(always)]
fn high_halves<S: Simd>([even, odd]: [S::u16s; 2], [even_n, odd_n]: [S::u16s; 2]) -> Bytes<S> {
    Bytes((high_half::<S>(even, even_n) | high_half::<S>(odd, odd_n) & 0xff00).bitcast())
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

/// xoshiro256++ generators, one in each 64-bit lane.
#[derive(Clone)]
struct Generators<S: Simd>([S::u64s; 4]);

impl<S: Simd> Generators<S> {
    #[inline(always)]
    fn new(simd: S, key: Key, games: &Groups, first_group: usize) -> Self {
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

/// The widest batch has this many.
pub(crate) const MOST_GROUPS: usize = 16;

/// Which games a batch plays. Four games share a generator, so a batch is made of such groups.
#[derive(Clone, Copy)]
pub(crate) struct Groups {
    /// It starts a group.
    pub first_game: u64,
    /// How many groups after that one each of the batch's stands.
    pub places: [u16; MOST_GROUPS],
}

impl Groups {
    #[inline(always)]
    pub fn consecutive(first_game: u64) -> Groups {
        const IN_ORDER: [u16; MOST_GROUPS] = {
            let mut places = [0; MOST_GROUPS];
            let mut place = 0;
            while place < MOST_GROUPS {
                places[place] = place as u16;
                place += 1;
            }
            places
        };
        Groups { first_game, places: IN_ORDER }
    }

    /// The number of the batch's game with this index.
    pub fn number(&self, index: usize) -> u64 {
        let group = u64::from(self.places[index / GAMES_PER_GENERATOR as usize]);
        self.first_game + group * GAMES_PER_GENERATOR + index as u64 % GAMES_PER_GENERATOR
    }
}
