//! The deal. There is no shuffle: each slot in turn draws one of the cards that are left.

use super::pieces::{CARDS, Card, HAND_SIZE, Hand, Ranking};
use super::rules::{Rules, Variant};
use crate::Dice;
use crate::seat::MAX_PLAYERS;

/// The vira, then the cards of seat 1, of seat 2, and so on. Each slot has a word, used or not.
pub(super) const MAX_SLOTS: usize = 1 + HAND_SIZE * MAX_PLAYERS;

pub(super) type Hands = [Hand; MAX_PLAYERS];

#[derive(Clone, Copy, Debug)]
pub(super) struct Deal {
    pub vira: Option<Card>,
    pub hands: Hands,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slot {
    Drawn,
    Given(Card),
    /// Mineiro's vira.
    Unused,
}

#[derive(Clone, Debug)]
pub(super) struct Dealer {
    pub slots: Vec<Slot>,
    /// In ascending order.
    pub given: Vec<Card>,
    /// The other cards, in ascending order.
    pub deck: Vec<Card>,
}

impl Dealer {
    pub fn new(rules: &Rules) -> Dealer {
        let slot = |card: Option<&Card>| card.map_or(Slot::Drawn, |&card| Slot::Given(card));
        let mut slots = match rules.variant {
            Variant::Paulista => vec![slot(rules.vira.as_ref())],
            Variant::Mineiro => vec![Slot::Unused],
        };
        for seat in 0..rules.players {
            let hand = rules.hands.get(seat).copied().unwrap_or_default();
            slots.extend((0..HAND_SIZE).map(|index| slot(hand.get(index))));
        }
        let (given, deck) = Card::all().partition(|&card| slots.contains(&Slot::Given(card)));
        Dealer { slots, given, deck }
    }

    pub fn words(&self) -> u32 {
        self.slots.len() as u32
    }

    #[inline]
    pub fn deal(&self, dice: &mut Dice) -> Deal {
        let mut draws = [0; MAX_SLOTS];
        let mut left = self.deck.len() as u32;
        for ((word, slot), draw) in (0..).zip(&self.slots).zip(&mut draws) {
            if *slot == Slot::Drawn {
                *draw = dice.draw_at(word, left) as u8;
                left -= 1;
            }
        }
        let mut cards = [Card(0); MAX_SLOTS];
        let mut places = Places::default();
        for (slot, &draw) in self.slots.iter().zip(&draws).rev() {
            if *slot == Slot::Drawn {
                places.prepend(draw);
            }
        }
        for (slot, card) in self.slots.iter().zip(&mut cards) {
            match *slot {
                Slot::Drawn => *card = self.deck[places.take_first()],
                Slot::Given(given) => *card = given,
                Slot::Unused => {}
            }
        }
        self.arrange(&cards)
    }

    /// The deal with these cards in its slots.
    #[inline]
    pub fn arrange(&self, cards: &[Card; MAX_SLOTS]) -> Deal {
        let hand =
            |seat| Hand::full(std::array::from_fn(|index| cards[1 + HAND_SIZE * seat + index]));
        Deal {
            vira: (self.slots[0] != Slot::Unused).then_some(cards[0]),
            hands: std::array::from_fn(hand),
        }
    }
}

/// The places in the deck of the cards drawn, one in each byte, the earliest in the lowest.
#[derive(Default)]
struct Places(u128);

impl Places {
    /// A draw counts only the cards that were left, so an earlier draw moves the later ones that
    /// reach it one place up. Places stay far below 128, so one subtraction compares them all.
    #[inline]
    fn prepend(&mut self, draw: u8) {
        const ONES: u128 = u128::MAX / 0xff;
        const { assert!(CARDS as usize + MAX_SLOTS < 128) };
        let reached = ((self.0 | ONES << 7) - ONES * u128::from(draw)) >> 7 & ONES;
        self.0 = (self.0 + reached) << 8 | u128::from(draw);
    }

    #[inline]
    fn take_first(&mut self) -> usize {
        let first = self.0 as u8;
        self.0 >>= 8;
        first.into()
    }
}

impl Deal {
    pub fn manilhas_held(&self, seat: usize) -> usize {
        let ranking = Ranking::under(self.vira);
        self.hands[seat].iter().filter(|&&card| ranking.is_manilha(card)).count()
    }
}
