//! One game's random words, read one at a time.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::{GAMES_PER_GENERATOR, Key, hash, rejection_threshold};

/// What a side generator is for. The numbers are part of the stream.
#[derive(Clone, Copy, Debug)]
enum Purpose {
    Replacement = 1,
    Turn = 2,
    Bet = 3,
}

/// The only source of chance for a strategy or a game, which keeps every run reproducible.
///
/// What a strategy draws on one turn has no effect on the deal or on any other turn.
#[derive(Clone, Debug)]
pub struct Dice {
    key: Key,
    game: u64,
    words: Xoshiro256PlusPlus,
    /// The position of the word that `words` gives next.
    next_word: u32,
    /// The current turn's word position, or the current bet's index.
    step: u32,
    purpose: Purpose,
    word_is_unused: bool,
    side: Option<Xoshiro256PlusPlus>,
}

impl Dice {
    /// A whole number from 0 to `n - 1`, each exactly as likely. `below(0)` is 0.
    #[inline]
    pub fn below(&mut self, n: usize) -> usize {
        if std::mem::take(&mut self.word_is_unused) && n <= 1 << 16 {
            return self.draw_at(self.step, n as u32) as usize;
        }
        let (key, game, step, purpose) = (self.key, self.game, self.step, self.purpose);
        let side = self.side.get_or_insert_with(|| side_generator(key, game, step, purpose));
        uniform(side, n as u64) as usize
    }

    #[inline]
    pub(crate) fn new(key: Key, game: u64) -> Dice {
        Dice {
            key,
            game,
            words: Xoshiro256PlusPlus::seed_from_u64(key.before_generator(game)),
            next_word: 0,
            step: 0,
            purpose: Purpose::Turn,
            word_is_unused: true,
            side: None,
        }
    }

    pub(crate) fn game(&self) -> u64 {
        self.game
    }

    /// Readies the dice for the turn that owns the word at `position`.
    #[inline]
    pub(crate) fn for_turn(&mut self, position: u32) -> &mut Dice {
        (self.step, self.purpose, self.word_is_unused) = (position, Purpose::Turn, true);
        self.side = None;
        self
    }

    /// Readies the dice for the `index`-th betting question of a hand. Bets take no word.
    #[inline]
    pub(crate) fn for_bet(&mut self, index: u32) -> &mut Dice {
        (self.step, self.purpose, self.word_is_unused) = (index, Purpose::Bet, false);
        self.side = None;
        self
    }

    /// The draw below `n` that the word at `position` gives. Positions only go forward.
    #[inline]
    pub(crate) fn draw_at(&mut self, position: u32, n: u32) -> u32 {
        let product = u32::from(self.word_at(position)) * n;
        let low = product & 0xffff;
        if low < n && low < rejection_threshold(n) {
            return replacement(self.key, self.game, position, n);
        }
        product >> 16
    }

    #[inline]
    fn word_at(&mut self, position: u32) -> u16 {
        debug_assert!(position >= self.next_word);
        for _ in self.next_word..position {
            self.words.next_u64();
        }
        self.next_word = position + 1;
        (self.words.next_u64() >> (16 * ((self.game - 1) % GAMES_PER_GENERATOR))) as u16
    }
}

#[cold]
fn replacement(key: Key, game: u64, position: u32, n: u32) -> u32 {
    uniform(&mut side_generator(key, game, position, Purpose::Replacement), n.into()) as u32
}

fn side_generator(key: Key, game: u64, step: u32, purpose: Purpose) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(hash(hash(hash(key.0, game), step.into()), purpose as u64))
}

/// Lemire's method on whole outputs. `rand`'s own ranges may change between its versions.
#[inline]
fn uniform(generator: &mut Xoshiro256PlusPlus, n: u64) -> u64 {
    loop {
        let product = u128::from(generator.next_u64()) * u128::from(n);
        let low = product as u64;
        if low >= n || low >= n.wrapping_neg() % n {
            return (product >> 64) as u64;
        }
    }
}

#[cfg(test)]
mod tests;
