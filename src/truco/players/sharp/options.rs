//! The options that `sharp` weighs. Cards of one strength are one option.

use arrayvec::ArrayVec;

use crate::truco::rules::{Action, Card, HAND_SIZE, Ranking};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    Highest,
    Middle,
    Lowest,
    /// Its weakest card, face down.
    Cover,
    Raise,
    /// These two also stand for playing on and conceding at the brink.
    Accept,
    Refuse,
    RaiseBack,
}

pub(crate) const CHOICES: usize = Choice::RaiseBack as usize + 1;

/// At most three cards, a cover and a raise.
pub(crate) type Choices = ArrayVec<Choice, { HAND_SIZE + 2 }>;

/// The strengths of a seat's highest, middle and lowest card, or 0. Two cards have no middle one, and
/// one is only the highest.
#[derive(Clone, Copy, Default)]
pub(crate) struct Holding(pub(super) [u8; HAND_SIZE]);

impl Holding {
    /// In any order, with 0 for a card that is gone.
    #[inline(always)]
    pub fn new([a, b, c]: [u8; HAND_SIZE]) -> Holding {
        let highest = a.max(b).max(c);
        let middle = a.min(b).max(a.max(b).min(c));
        let lowest = a.min(b).min(c);
        Holding(if lowest == 0 { [highest, 0, middle] } else { [highest, middle, lowest] })
    }

    #[inline(always)]
    pub fn of(cards: &[Card], ranking: Ranking) -> Holding {
        let mut strengths = [0; HAND_SIZE];
        for (strength, &card) in strengths.iter_mut().zip(cards) {
            *strength = ranking.strength(card);
        }
        Holding::new(strengths)
    }

    /// The cards that differ in strength.
    #[inline(always)]
    pub fn cards(self) -> Choices {
        let [highest, middle, lowest] = self.0;
        let mut choices = Choices::new();
        choices.push(Choice::Highest);
        if middle != 0 && middle != highest && middle != lowest {
            choices.push(Choice::Middle);
        }
        if lowest != 0 && lowest != highest {
            choices.push(Choice::Lowest);
        }
        choices
    }

    /// The strength of the card that `choice` plays or covers.
    #[inline(always)]
    pub fn strength(self, choice: Choice) -> u8 {
        let strength = self.0[(choice as usize).min(Choice::Lowest as usize)];
        if strength == 0 { self.0[0] } else { strength }
    }
}

impl Choice {
    /// For a seat that holds `cards`. Of equal ones, the first is played.
    #[inline(always)]
    pub fn action(self, cards: &[Card], ranking: Ranking, is_deciding: bool) -> Action {
        match (self, is_deciding) {
            (Choice::Raise | Choice::RaiseBack, _) => Action::Raise,
            (Choice::Accept, false) => Action::Accept,
            (Choice::Accept, true) => Action::PlayOn,
            (Choice::Refuse, false) => Action::Refuse,
            (Choice::Refuse, true) => Action::Concede,
            (Choice::Cover, _) => Action::Cover(self.card(cards, ranking)),
            _ => Action::Play(self.card(cards, ranking)),
        }
    }

    #[inline(always)]
    pub(super) fn card(self, cards: &[Card], ranking: Ranking) -> Card {
        let strength = Holding::of(cards, ranking).strength(self);
        let card = cards.iter().find(|&&card| ranking.strength(card) == strength);
        *card.expect("a seat to play has a card")
    }
}
