//! Deals the unseen cards in the ways that the rules allow.

use super::situation::Situation;
use crate::game::sampler::{DealSampler, Pieces, SlotGroup};
use crate::language::tr;
use crate::truco::players::frozen::search;
use crate::truco::rules::{Card, HAND_SIZE, Hands};
use crate::{Dice, Error, Seat};

pub(super) struct HiddenCards {
    pub sampler: DealSampler,
    known: Hands,
    pub unseen: Vec<Card>,
    /// For each seat, the strength that its hidden cards cannot exceed.
    pub caps: [u8; 4],
}

impl HiddenCards {
    pub fn new(situation: &Situation) -> Result<HiddenCards, Error> {
        let (view, known) = (situation.view(), situation.known);
        let unseen: Vec<Card> =
            view.unseen().filter(|card| !known.iter().any(|hand| hand.contains(card))).collect();
        let caps = search::CardSampler::new(&view, &[]).caps.map(|cap| cap.unwrap_or(u8::MAX));
        let up_to = |cap: u8| -> Pieces {
            unseen.iter().filter(|&&card| view.strength(card) <= cap).map(|card| 1 << card.0).sum()
        };
        let seats = Seat::all(view.players());
        let groups: Vec<SlotGroup> = seats
            .clone()
            .map(|seat| SlotGroup { seat, allowed: up_to(caps[seat.index()]) })
            .collect();
        let rooms = seats.map(|seat| (HAND_SIZE - known[seat.index()].len()) as u8).collect();
        let sampler = DealSampler::new(up_to(u8::MAX), &groups, &[(rooms, 1.0)], |_, _| 1.0);
        let no_deal = tr!(
            "no deal fits {--moves}: too few cards are as weak as those that were played as the highest",
        );
        Ok(HiddenCards {
            sampler: sampler.ok_or(Error::Invalid(no_deal.into()))?,
            known,
            unseen,
            caps,
        })
    }

    /// Whole hands, with the known cards first. The others are in any order, as they were dealt.
    pub fn draw(&self, dice: &mut Dice) -> Hands {
        let mut hands = self.known;
        for (hand, mut dealt) in hands.iter_mut().zip(self.sampler.draw(dice)) {
            let (mut cards, hidden) = ([Card(0); HAND_SIZE], dealt.count_ones() as usize);
            for card in &mut cards[..hidden] {
                *card = Card(dealt.trailing_zeros() as u8);
                dealt &= dealt - 1;
            }
            dice.shuffle(&mut cards[..hidden]);
            cards[..hidden].iter().for_each(|&card| hand.push(card));
        }
        hands
    }
}
