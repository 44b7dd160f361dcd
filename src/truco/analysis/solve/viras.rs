//! The viras, and the kinds of deck that they leave.

use super::matchups::{Matchups, Strengths};
use crate::truco::rules::{Card, Deck, Ranking, Variant};

#[derive(Clone)]
pub(crate) struct Vira {
    /// Mineiro has none.
    pub card: Option<Card>,
    /// The rest of the deck by strength, weakest first.
    pub cards: Vec<Vec<Card>>,
}

/// Viras that leave the same number of cards of each strength, and so the same game.
pub(crate) struct Kind {
    pub viras: Vec<Vira>,
    pub chance: f64,
    pub matchups: Matchups,
}

impl Vira {
    pub fn new(card: Option<Card>, deck: Deck) -> Vira {
        let ranking = Ranking::under(card, deck);
        let mut rest: Vec<Card> = deck.cards().filter(|&other| Some(other) != card).collect();
        rest.sort_by_key(|&card| ranking.strength(card));
        let alike = rest.chunk_by(|&a, &b| ranking.strength(a) == ranking.strength(b));
        Vira { card, cards: alike.map(Vec::from).collect() }
    }

    pub fn strength(&self, card: Card) -> usize {
        self.cards
            .iter()
            .position(|alike| alike.contains(&card))
            .expect("the card is in the deck, and is not the vira")
    }

    pub fn strengths(&self, hand: &[Card]) -> Strengths {
        let mut strengths: Strengths = std::array::from_fn(|index| self.strength(hand[index]));
        strengths.sort_by(|a, b| b.cmp(a));
        strengths
    }

    pub fn counts(&self) -> Vec<u8> {
        self.cards.iter().map(|alike| alike.len() as u8).collect()
    }
}

/// Every kind, or only that of the `given` vira.
pub(super) fn kinds(variant: Variant, deck: Deck, given: Option<Card>) -> Vec<Kind> {
    let cards: Vec<Option<Card>> = match (variant, given) {
        (Variant::Paulista, None) => {
            deck.cards().filter(|card| card.suit() == 0).map(Some).collect()
        }
        _ => vec![given],
    };
    let viras: Vec<Vira> = cards.iter().map(|&card| Vira::new(card, deck)).collect();
    let kind = |alike: &[Vira]| Kind {
        viras: alike.to_vec(),
        chance: alike.len() as f64 / viras.len() as f64,
        matchups: Matchups::new(&alike[0].counts()),
    };
    viras.chunk_by(|a, b| a.counts() == b.counts()).map(kind).collect()
}
