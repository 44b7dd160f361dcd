//! A batch of hands that go on from the same cards, each with its own guess at the hidden ones.

use fearless_simd::Simd;

use super::batch::{Followers, TrucoKernel};
use crate::Seat;
use crate::game::Kernel;
use crate::stream::{Batch, Key};
use crate::truco::rules::{HAND_SIZE, Hand, Hands, Ranking, slots};
use crate::vector::Bytes;

/// Seat 1 led. In every hand, the cards that have been played come first, in their order.
pub(crate) struct ResumedKernel<'a> {
    pub hands: &'a TrucoKernel,
    pub ranking: Ranking,
    /// The seat whose cards are the same in every deal, and those cards.
    pub seat: Seat,
    pub own: Hand,
    pub played: usize,
    /// One for each hand, from `first_game` on.
    pub deals: &'a [Hands],
    pub first_game: u64,
}

/// Gives the results of all three tricks.
impl Kernel<1> for ResumedKernel<'_> {
    #[inline(always)]
    fn play<S: Simd>(&self, batch: Batch<S>) -> [Bytes<S>; 1] {
        let [first, second, third] = match self.hands.players {
            2 => self.play_table::<S, 2>(batch),
            _ => self.play_table::<S, 4>(batch),
        };
        [first | second << 2 | third << 4]
    }
}

impl ResumedKernel<'_> {
    #[inline(always)]
    fn play_table<S: Simd, const PLAYERS: usize>(&self, batch: Batch<S>) -> [Bytes<S>; HAND_SIZE] {
        let dice = &mut batch.dice(Key::of_games(batch.seed));
        let mut hands = [[dice.splat(0); HAND_SIZE]; PLAYERS];
        for game in 0..Bytes::<S>::GAMES {
            let index = batch.games.number(game).saturating_sub(self.first_game) as usize;
            let mut deal = self.deals[index.min(self.deals.len() - 1)];
            deal[self.seat.index()] = self.own;
            for (lanes, hand) in hands.iter_mut().zip(&deal) {
                for (lanes, &card) in lanes.iter_mut().zip(hand.iter()) {
                    lanes.set(game, self.ranking.strength(card));
                }
            }
        }
        for _ in 0..slots(PLAYERS) {
            dice.skip();
        }
        let leader = dice.splat(0);
        self.hands.play_in_turn(&mut hands, leader, self.played, Followers::NONE, dice)
    }
}
