//! The deal, for a batch.

use fearless_simd::Simd;

use crate::stream::{Bounds, LaneDice};
use crate::truco::rules::{
    BEYOND_THE_DECK, Dealer, Deck, HAND_SIZE, MINEIRO_MANILHAS, Rules, Slot, WEAKEST_MANILHA,
};
use crate::vector::{Bytes, table};

/// The strengths of a seat's cards, in dealt order. Those still held come first.
pub(super) type LaneHand<S> = [Bytes<S>; HAND_SIZE];

#[derive(Clone, Debug)]
pub(super) struct LaneDealer {
    dealer: Dealer,
    deck: Deck,
    bounds: Bounds,
}

impl LaneDealer {
    pub fn new(rules: &Rules) -> LaneDealer {
        let dealer = Dealer::new(rules);
        LaneDealer { bounds: Bounds::new(&dealer.cards_left), dealer, deck: rules.house.deck }
    }

    #[inline(always)]
    pub fn deal<S: Simd, const PLAYERS: usize, const SLOTS: usize>(
        &self,
        dice: &mut LaneDice<S>,
    ) -> [LaneHand<S>; PLAYERS] {
        self.strengths(&self.cards::<S, SLOTS>(dice))
    }

    /// The card of each slot.
    #[inline(always)]
    pub fn cards<S: Simd, const SLOTS: usize>(&self, dice: &mut LaneDice<S>) -> [Bytes<S>; SLOTS] {
        let mut cards = [dice.splat(0); SLOTS];
        dice.first_draws(&self.bounds, &mut cards);
        let has_vira = self.dealer.slots[0] != Slot::Unused;
        if has_vira && self.dealer.given.is_empty() && self.deck == Deck::Full {
            step_over_earlier(&mut cards);
        } else {
            self.place_any(&mut cards);
        }
        cards
    }

    #[inline(always)]
    pub fn strengths<S: Simd, const PLAYERS: usize, const SLOTS: usize>(
        &self,
        cards: &[Bytes<S>; SLOTS],
    ) -> [LaneHand<S>; PLAYERS] {
        const FULL_RANK: [u8; 16] = table!(rank => Deck::Full.rank_after(rank as u8));
        const CLEAN_RANK: [u8; 16] = table!(rank => Deck::Clean.rank_after(rank as u8));
        const MINEIRO_RANK: [u8; 16] = table!(suit => MINEIRO_MANILHAS[suit % 4].rank());

        let mut hands = [[cards[0]; HAND_SIZE]; PLAYERS];
        if self.dealer.slots[0] != Slot::Unused {
            let ranks = if self.deck == Deck::Full { &FULL_RANK } else { &CLEAN_RANK };
            let manilha_rank = (cards[0] >> 2).look_up(ranks);
            for (slot, &card) in hands.as_flattened_mut().iter_mut().zip(&cards[1..]) {
                *slot = strength(card, manilha_rank);
            }
        } else {
            for (slot, &card) in hands.as_flattened_mut().iter_mut().zip(&cards[1..]) {
                *slot = strength(card, (card & 3).look_up(&MINEIRO_RANK));
            }
        }
        hands
    }

    /// Turns the draws into cards where some slots draw nothing, or the deck is short.
    #[inline(always)]
    fn place_any<S: Simd, const SLOTS: usize>(&self, cards: &mut [Bytes<S>; SLOTS]) {
        let dealer = &self.dealer;
        let simd = cards[0].simd();
        for (card, &left) in cards.iter_mut().zip(&dealer.cards_left) {
            *card = *card | if left == 0 { BEYOND_THE_DECK } else { 0 };
        }
        step_over_earlier(cards);
        for (card, slot) in cards.iter_mut().zip(&dealer.slots) {
            *card = *card + self.deck.first_card().0;
            for given in &dealer.given {
                *card = step_over(*card, Bytes::splat(simd, given.0));
            }
            if let Slot::Given(given) = slot {
                *card = Bytes::splat(simd, given.0);
            }
        }
    }
}

/// A draw counts only the cards that were left, so it steps over those drawn before it.
#[inline(always)]
fn step_over_earlier<S: Simd, const SLOTS: usize>(cards: &mut [Bytes<S>; SLOTS]) {
    for earlier in (0..SLOTS).rev() {
        let taken = cards[earlier];
        for card in &mut cards[earlier + 1..] {
            *card = step_over(*card, taken);
        }
    }
}

#[inline(always)]
fn step_over<S: Simd>(card: Bytes<S>, taken: Bytes<S>) -> Bytes<S> {
    card.plus_one_where(card.exceeds(taken - 1))
}

/// A manilha outranks any rank, so the larger of the two is the card's.
#[inline(always)]
fn strength<S: Simd>(card: Bytes<S>, manilha_rank: Bytes<S>) -> Bytes<S> {
    let rank = card >> 2;
    ((card & 3) + WEAKEST_MANILHA).only(rank.equals(manilha_rank)).max(rank + 1)
}
