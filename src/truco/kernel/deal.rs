//! The deal, for a batch.

use fearless_simd::Simd;

use crate::stream::LaneDice;
use crate::truco::deal::{BEYOND_THE_DECK, Dealer, Slot};
use crate::truco::options::Deck;
use crate::truco::pieces::{HAND_SIZE, MINEIRO_MANILHAS, WEAKEST_MANILHA};
use crate::vector::{Bytes, table};

/// The strengths of a seat's cards, in dealt order. Those still held come first.
pub(super) type LaneHand<S> = [Bytes<S>; HAND_SIZE];

#[inline(always)]
pub(super) fn deal<S: Simd, const PLAYERS: usize, const SLOTS: usize>(
    dealer: &Dealer,
    deck: Deck,
    dice: &mut LaneDice<S>,
) -> [LaneHand<S>; PLAYERS] {
    const FULL_RANK: [u8; 16] = table!(rank => Deck::Full.rank_after(rank as u8));
    const CLEAN_RANK: [u8; 16] = table!(rank => Deck::Clean.rank_after(rank as u8));
    const MINEIRO_RANK: [u8; 16] = table!(suit => MINEIRO_MANILHAS[suit % 4].rank());

    let cards = draw_cards::<S, SLOTS>(dealer, deck, dice);
    let has_vira = dealer.slots[0] != Slot::Unused;
    let after_vira =
        (cards[0] >> 2).look_up(if deck == Deck::Full { &FULL_RANK } else { &CLEAN_RANK });
    let mut hands = [[cards[0]; HAND_SIZE]; PLAYERS];
    for (strength, &card) in hands.as_flattened_mut().iter_mut().zip(&cards[1..]) {
        let (rank, suit) = (card >> 2, card & 3);
        let manilha_rank = if has_vira { after_vira } else { suit.look_up(&MINEIRO_RANK) };
        *strength = rank.equals(manilha_rank).select(suit + WEAKEST_MANILHA, rank + 1);
    }
    hands
}

#[inline(always)]
fn draw_cards<S: Simd, const SLOTS: usize>(
    dealer: &Dealer,
    deck: Deck,
    dice: &mut LaneDice<S>,
) -> [Bytes<S>; SLOTS] {
    let mut cards: [Bytes<S>; SLOTS] = dice.first_draws(&dealer.cards_left);
    if dealer.cards_left[..SLOTS].contains(&0) {
        for (card, &left) in cards.iter_mut().zip(&dealer.cards_left) {
            *card = *card | if left == 0 { BEYOND_THE_DECK } else { 0 };
        }
    }
    // A draw counts only the cards that were left, so it steps over those drawn before it.
    for earlier in (0..SLOTS).rev() {
        let taken = cards[earlier];
        for card in &mut cards[earlier + 1..] {
            *card = step_over(*card, taken);
        }
    }
    if deck != Deck::Full {
        for card in &mut cards {
            *card = *card + deck.first_card().0;
        }
    }
    if !dealer.given.is_empty() {
        for (card, slot) in cards.iter_mut().zip(&dealer.slots) {
            for given in &dealer.given {
                *card = step_over(*card, dice.splat(given.0));
            }
            if let Slot::Given(given) = slot {
                *card = dice.splat(given.0);
            }
        }
    }
    if dealer.slots[0] == Slot::Unused {
        cards[0] = dice.splat(0);
    }
    cards
}

#[inline(always)]
fn step_over<S: Simd>(card: Bytes<S>, taken: Bytes<S>) -> Bytes<S> {
    card.plus_one_where(card.exceeds(taken - 1))
}
