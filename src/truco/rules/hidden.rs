//! Deals the unseen cards in the ways that the rules allow.

use super::board::Board;
use super::deal::Hands;
use super::pieces::{Card, HAND_SIZE};
use super::view::View;
use crate::game::seat::MAX_PLAYERS;
use crate::search::sampler::{DealSampler, Pieces, SlotGroup};
use crate::{Dice, Seat};

/// The deals that can have led to what a seat has seen, all equally likely.
pub(crate) struct HiddenCards {
    pub sampler: DealSampler,
    known: Hands,
    pub unseen: Vec<Card>,
    /// For each seat, the strength that its hidden cards cannot exceed.
    pub caps: [u8; MAX_PLAYERS],
}

impl HiddenCards {
    /// `known` has the cards of each seat that are played or shown. `None` if no deal fits.
    pub fn new(view: &View, known: Hands, is_blind: bool) -> Option<HiddenCards> {
        let unseen: Vec<Card> =
            view.unseen().filter(|card| !known.iter().any(|hand| hand.contains(card))).collect();
        let caps = if is_blind { [u8::MAX; MAX_PLAYERS] } else { caps(view) };
        let up_to = |cap: u8| -> Pieces {
            unseen.iter().filter(|&&card| view.strength(card) <= cap).map(|card| 1 << card.0).sum()
        };
        let seats = Seat::all(view.players());
        let groups: Vec<SlotGroup> = seats
            .clone()
            .map(|seat| SlotGroup { seat, allowed: up_to(caps[seat.index()]) })
            .collect();
        let rooms = seats.map(|seat| (HAND_SIZE - known[seat.index()].len()) as u8).collect();
        let sampler = DealSampler::new(up_to(u8::MAX), &groups, &[(rooms, 1.0)], |_, _| 1.0)?;
        Some(HiddenCards { sampler, known, unseen, caps })
    }

    /// Whole hands, with the known cards first. The others are in any order, as they were dealt.
    pub fn draw(&self, dice: &mut Dice) -> Hands {
        self.hands(self.sampler.draw(dice), |cards| dice.shuffle(cards))
    }

    /// The same for one of the sampler's deals. `arrange` is given each seat's hidden cards.
    #[inline]
    pub fn hands(
        &self,
        dealt: [Pieces; MAX_PLAYERS + 1],
        mut arrange: impl FnMut(&mut [Card]),
    ) -> Hands {
        let mut hands = self.known;
        for (hand, mut dealt) in hands.iter_mut().zip(dealt) {
            let mut cards = [Card(0); HAND_SIZE];
            let hidden = dealt.count_ones() as usize;
            for card in &mut cards[..hidden] {
                *card = Card(dealt.trailing_zeros() as u8);
                dealt &= dealt - 1;
            }
            arrange(&mut cards[..hidden]);
            cards[..hidden].iter().for_each(|&card| hand.push(card));
        }
        hands
    }
}

/// A seat that had to play its strongest card holds nothing stronger.
fn caps(view: &View) -> [u8; MAX_PLAYERS] {
    let mut board = Board::new(view.players(), view.board.house, view.vira(), view.leader());
    let mut caps = [u8::MAX; MAX_PLAYERS];
    for turn in view.turns() {
        if board.demands_highest() {
            caps[turn.seat.index()] = view.strength(turn.card);
        }
        board.play(turn.card);
    }
    caps
}
