//! The random stream: game *i* of seed *s* is the same game on every engine and in every release.
//!
//! A game reads 16-bit words at fixed positions of a xoshiro256++ sequence, and turns each into a
//! bounded random integer (a draw) by Lemire's method. Any extra draws come from separately seeded
//! side generators, so they never shift a later word. [`Dice`] draws for one game, and [`LaneDice`]
//! for a SIMD batch.
//!
//! docs/stream.md specifies the stream. Any change here changes the games of saved seeds.

mod lanes;
#[cfg(test)]
mod tests;

pub use lanes::*;

/// The number of games that share a generator. Each takes 16 bits of every 64-bit output.
pub const GAMES_PER_GENERATOR: u64 = 4;

/// SplitMix64's increment.
const GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;
/// The shifts and multipliers of SplitMix64's output function.
const MIX_ROUNDS: [(u32, u64); 2] = [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb)];
const MIX_LAST_SHIFT: u32 = 31;

/// A hash of a run's seed. It starts the SplitMix64 sequence that seeds each game's generator.
#[derive(Clone, Copy, Debug)]
pub struct Key(pub(crate) u64);

impl Key {
    /// The random key for the single games of `seed`, as opposed to its matches.
    #[inline]
    pub fn of_games(seed: u64) -> Key {
        Key(hash(seed, 0))
    }

    /// The random key that deals hand number `hand`, counted from 1, in every match of `seed`.
    #[inline]
    pub fn of_match_hand(seed: u64, hand: u64) -> Key {
        Key(hash(seed, hand))
    }

    /// The random key for dealing a game again. `attempt` counts the redeals, from 1.
    fn of_redeal(self, attempt: u64) -> Key {
        Key(hash(self.0, attempt))
    }

    /// The SplitMix64 state whose next four outputs seed the generator of `game`.
    #[inline]
    fn before_generator(self, game: u64) -> u64 {
        let generator = (game - 1) / GAMES_PER_GENERATOR;
        self.0.wrapping_add((generator * 4).wrapping_mul(GAMMA))
    }
}

/// SplitMix64's output function.
#[inline]
pub(crate) fn mix(mut z: u64) -> u64 {
    for (shift, multiplier) in MIX_ROUNDS {
        z = (z ^ z >> shift).wrapping_mul(multiplier);
    }
    z ^ z >> MIX_LAST_SHIFT
}

#[inline]
pub fn hash(a: u64, b: u64) -> u64 {
    mix(mix(a.wrapping_add(GAMMA)) ^ b)
}

/// The threshold of Lemire's method: a word is rejected if the low half of `word * n` is below it.
const fn rejection_threshold(n: u32) -> u32 {
    (1 << 16) % n
}

/// xoshiro256++ by Blackman and Vigna, seeded from SplitMix64.
///
/// The tests compare it with `rand_xoshiro`. That crate is not used here because it seeds through a
/// byte array, which costs a tenth of a scalar truco hand: every game seeds a generator.
#[derive(Clone, Copy, Debug)]
struct Generator([u64; 4]);

impl Generator {
    /// Seeds a generator with the four outputs of SplitMix64 that follow the state `splitmix`.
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

/// The use of a side generator, which makes the draws outside the game's main sequence. The number
/// is hashed into its seed, so changing one changes the games of saved seeds.
#[derive(Clone, Copy, Debug)]
enum Purpose {
    Replacement = 1,
    Turn = 2,
    Bet = 3,
    Guess = 4,
    Order = 5,
}

/// The only source of randomness for a strategy or a game, which keeps every run reproducible.
///
/// A strategy's draws on one turn affect neither the deal nor any other turn.
#[derive(Clone, Debug)]
pub struct Dice {
    key: Key,
    game: u64,
    words: Generator,
    /// The index, in the game's random sequence, of the 16-bit word that `words` gives next.
    position: u32,
    /// The index of the random word reserved for the current turn, or the index of the current bet.
    step: u32,
    purpose: Purpose,
    /// Whether the random word reserved for the current turn is still unused.
    word_is_unused: bool,
    /// The generator for any further draws in the current turn or bet, seeded on first use.
    side: Option<Generator>,
}

impl Dice {
    /// A uniform random integer from 0 to `n - 1`. `below(0)` is 0.
    #[inline(always)]
    pub fn below(&mut self, n: usize) -> usize {
        if std::mem::take(&mut self.word_is_unused) && n <= 1 << 16 {
            return self.draw_at(self.step, n as u32) as usize;
        }
        self.below_from_side(n)
    }
}

#[doc(hidden)]
impl Dice {
    #[inline(always)]
    fn below_from_side(&mut self, n: usize) -> usize {
        uniform(self.side(), n as u64) as usize
    }

    #[inline]
    fn side(&mut self) -> &mut Generator {
        let Dice { key, game, step, purpose, .. } = *self;
        self.side.get_or_insert_with(|| side_generator(key, game, step, purpose))
    }

    /// A uniform random number in `[0, 1)`.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        const BITS: u32 = f64::MANTISSA_DIGITS;
        (self.side().next() >> (64 - BITS)) as i64 as f64 / (1u64 << BITS) as f64
    }

    /// Shuffles `items` by Fisher–Yates, without advancing the game's main random sequence.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below_from_side(last + 1));
        }
    }

    /// The source of randomness for sampling the pieces that a player cannot see. It does not
    /// advance the game's main random sequence.
    pub fn for_guess(self) -> Dice {
        Dice { step: 0, purpose: Purpose::Guess, word_is_unused: false, side: None, ..self }
    }

    #[inline(always)]
    pub fn new(key: Key, game: u64) -> Dice {
        let words = Generator::new(key.before_generator(game));
        let purpose = Purpose::Turn;
        Dice { key, game, words, position: 0, step: 0, purpose, word_is_unused: true, side: None }
    }

    /// The source of randomness for dealing this game again. `attempt` counts the redeals, from 1.
    pub fn for_redeal(&self, attempt: u64) -> Dice {
        Dice::new(self.key.of_redeal(attempt), self.game)
    }

    pub fn game(&self) -> u64 {
        self.game
    }

    /// Prepares for a turn whose first draw uses the word at `position` in the game's random
    /// sequence.
    #[inline]
    pub fn for_turn(&mut self, position: u32) -> &mut Dice {
        (self.step, self.purpose, self.word_is_unused) = (position, Purpose::Turn, true);
        self.side = None;
        self
    }

    /// Prepares for the next turn of a search's play-out. It simply takes the next random word,
    /// whichever seat is to move.
    pub fn for_next_turn(&mut self) -> &mut Dice {
        self.for_turn(self.step + 1)
    }

    /// A random number for each `index` that stays the same on every turn of this game.
    pub fn lasting(&self, index: u32) -> u64 {
        side_seed(self.key, self.game, index, Purpose::Order)
    }

    /// Prepares for the `index`-th betting decision of a hand. Its draws do not advance the game's
    /// main random sequence.
    #[inline]
    pub fn for_bet(&mut self, index: u32) -> &mut Dice {
        (self.step, self.purpose, self.word_is_unused) = (index, Purpose::Bet, false);
        self.side = None;
        self
    }

    /// The first draw below `n` of the `index`-th betting decision in a `game`. `n` must be a power
    /// of two, for which no output is rejected.
    #[inline(always)]
    pub fn of_bet(key: Key, game: u64, index: u32, n: u8) -> u8 {
        (side_generator(key, game, index, Purpose::Bet).next() >> (64 - n.ilog2())) as u8
    }

    /// The game's first `N` random integers, each below its entry in `bounds`.
    #[inline(always)]
    pub fn first_draws<const N: usize>(&mut self, bounds: &[u8]) -> [u32; N] {
        // A local copy of the generator can stay in registers.
        let mut outputs = self.words;
        let mut draws = [0; N];
        for position in 0..N {
            draws[position] = self.draw(outputs.next(), position as u32, bounds[position].into());
        }
        (self.words, self.position) = (outputs, N as u32);
        draws
    }

    /// A random integer below `n`, from the word at `position` in the game's random sequence. The
    /// position must be after every word used so far.
    #[inline(always)]
    pub fn draw_at(&mut self, position: u32, n: u32) -> u32 {
        for _ in 0..position - self.position {
            self.words.next();
        }
        self.position = position + 1;
        let output = self.words.next();
        self.draw(output, position, n)
    }

    #[inline(always)]
    fn draw(&self, output: u64, position: u32, n: u32) -> u32 {
        let word = (output >> (16 * ((self.game - 1) % GAMES_PER_GENERATOR))) as u16;
        let product = u32::from(word) * n;
        let low = product & 0xffff;
        if low < n && low < rejection_threshold(n) {
            return replacement(self.key, self.game, position, n);
        }
        product >> 16
    }
}

/// A fresh random integer below `n`, for when Lemire's method rejects the word at `position`.
#[cold]
#[inline]
fn replacement(key: Key, game: u64, position: u32, n: u32) -> u32 {
    uniform(&mut side_generator(key, game, position, Purpose::Replacement), n.into()) as u32
}

#[inline(always)]
fn side_generator(key: Key, game: u64, step: u32, purpose: Purpose) -> Generator {
    Generator::new(side_seed(key, game, step, purpose))
}

#[inline(always)]
fn side_seed(key: Key, game: u64, step: u32, purpose: Purpose) -> u64 {
    hash(hash(hash(key.0, game), step.into()), purpose as u64)
}

/// A uniform random integer below `n`, by Lemire's method on 64-bit outputs. `rand` is not used,
/// since its results for a range may change between versions.
#[inline]
fn uniform(generator: &mut Generator, n: u64) -> u64 {
    loop {
        let product = u128::from(generator.next()) * u128::from(n);
        let low = product as u64;
        if low >= n || low >= n.wrapping_neg() % n {
            return (product >> 64) as u64;
        }
    }
}
