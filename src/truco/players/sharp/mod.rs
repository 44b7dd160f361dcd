//! `sharp-1`: a network says how often to take each option, and a die picks one. Its games may never
//! change.

pub(crate) mod inputs;

use arrayvec::ArrayVec;
pub(crate) use inputs::{Memory, Sight};
#[cfg(any(test, feature = "trainer"))]
pub(crate) use inputs::{StakeInputs, chance};

use super::{Answer, Mix, Strategy};
use crate::Dice;
use crate::network::{
    CASUAL, Network, PlainSums, Scores, Sums, frequencies, pick_with_slips, shipped,
};
use crate::truco::rules::{Action, AfterTie, Card, HAND_SIZE, HandKind, Phase, Ranking, View};

pub(crate) const NAME: &str = "sharp-1";

pub(crate) fn network_for(players: usize) -> &'static Network {
    if players == 2 { shipped!("truco-two") } else { shipped!("truco-pairs") }
}

/// The network's player, at a softmax temperature of so many eighths.
pub(crate) struct Sharp {
    name: &'static str,
    eighths: i32,
}

/// A question to `sharp`, as the function that lists its choices.
type Question = fn(&Sight) -> Choices;

impl Strategy for Sharp {
    fn name(&self) -> &str {
        self.name
    }

    fn choose(&self, view: &View, cards: &[Card], dice: &mut Dice) -> Card {
        let choice = self.decide(view, cards, dice, |sight| sight.holding.cards());
        choice.card(cards, view.board.ranking)
    }

    fn plays_or_covers(&self, view: &View, cards: &[Card], dice: &mut Dice) -> Action {
        let choice = self.decide(view, cards, dice, |sight| sight.plays());
        choice.action(cards, view.board.ranking, false)
    }

    fn raises(&self, view: &View, dice: &mut Dice) -> bool {
        self.decide(view, view.hand(), dice, |sight| sight.choices()) == Choice::Raise
    }

    fn answers(&self, view: &View, _: u32, dice: &mut Dice) -> Answer {
        match self.decide(view, view.hand(), dice, |sight| sight.answers()) {
            Choice::Refuse => Answer::Refuse,
            Choice::RaiseBack => Answer::Raise,
            _ => Answer::Accept,
        }
    }

    fn concedes(&self, view: &View, _: &[Card], dice: &mut Dice) -> bool {
        self.decide(view, view.hand(), dice, |sight| sight.answers()) == Choice::Refuse
    }
}

impl Sharp {
    pub const BEST: Sharp = Sharp { name: NAME, eighths: 8 };
    /// A fair amateur: the nearer an option's score is to the best, the more often it is taken.
    pub const CASUAL: Sharp = Sharp { name: CASUAL, eighths: 24 };

    /// How likely the seat that must act is to take each action.
    pub fn mix(view: &View) -> Mix {
        let memory = Memory::of(view);
        let is_deciding = matches!(view.betting.phase, Phase::Deciding(_));
        let action = |choice: Choice| choice.action(view.hand(), view.board.ranking, is_deciding);
        let choices = Sight::of(view, &memory).frequencies(network_for(view.players()));
        choices.into_iter().map(|(choice, frequency)| (action(choice), frequency)).collect()
    }

    fn decide(&self, view: &View, cards: &[Card], dice: &mut Dice, ask: Question) -> Choice {
        let memory = Memory::of(view);
        let holding = Holding::of(cards, view.board.ranking);
        let sight = Sight { holding, ..Sight::of(view, &memory) };
        match *ask(&sight) {
            [only] => only,
            ref choices => {
                let scores = sight.scores(PlainSums::new(network_for(view.players())), choices);
                choices[pick_with_slips(&scores, self.eighths, dice)]
            }
        }
    }
}

impl Sight<'_> {
    /// All that the seat weighs now. Whoever has just accepted has also chosen not to raise back.
    #[inline(always)]
    pub fn choices(&self) -> Choices {
        if matches!(&self.stakes, Some(stakes) if stakes.betting.phase != Phase::Cards) {
            return self.answers();
        }
        let mut choices = self.plays();
        if self.may_raise() && !self.memory.has_just_bet() {
            choices.push(Choice::Raise);
        }
        choices
    }

    #[inline(always)]
    pub fn scores(&self, mut sums: impl Sums, choices: &[Choice]) -> Scores {
        self.add_to(&mut sums);
        let mut scores = Scores::new();
        for &choice in choices {
            scores.push(sums.score(self.output(choice)));
        }
        scores
    }

    /// How often it takes each of its choices. The card has a die of its own, after that of the raise.
    pub fn frequencies(&self, network: &Network) -> ArrayVec<(Choice, f64), { HAND_SIZE + 2 }> {
        let choices = self.choices();
        if let [only] = *choices {
            return ArrayVec::from_iter([(only, 1.0)]);
        }
        let scores = self.scores(PlainSums::new(network), &choices);
        let mut mix = ArrayVec::from_iter(choices.iter().copied().zip(frequencies(&scores)));
        if let [cards @ .., (Choice::Raise, raises)] = &mut mix[..] {
            let among_cards = frequencies(&scores[..cards.len()]);
            for ((_, frequency), among_cards) in cards.iter_mut().zip(among_cards) {
                *frequency = (1.0 - *raises) * among_cards;
            }
        }
        mix
    }

    /// The ways to play a card. It covers only where a raise can make that pay.
    #[inline(always)]
    fn plays(&self) -> Choices {
        let Memory { house, trick, first_trick, .. } = *self.memory;
        if house.after_tie == AfterTie::Highest && trick == 1 && first_trick == 0 {
            return Choices::from_iter([Choice::Highest]);
        }
        let mut choices = self.holding.cards();
        if house.face_down && trick > 0 && self.kind() == HandKind::Ordinary {
            choices.push(Choice::Cover);
        }
        choices
    }

    #[inline(always)]
    fn answers(&self) -> Choices {
        let mut choices = Choices::from_iter([Choice::Accept, Choice::Refuse]);
        if self.may_raise() {
            choices.push(Choice::RaiseBack);
        }
        choices
    }

    #[inline(always)]
    fn may_raise(&self) -> bool {
        matches!(&self.stakes, Some(stakes) if stakes.betting.check_raise(self.seat).is_ok())
    }
}

/// An option that `sharp` weighs. Cards of one strength are one option.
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
pub(crate) struct Holding([u8; HAND_SIZE]);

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
    fn card(self, cards: &[Card], ranking: Ranking) -> Card {
        let strength = Holding::of(cards, ranking).strength(self);
        let card = cards.iter().find(|&&card| ranking.strength(card) == strength);
        *card.expect("a seat to play has a card")
    }
}
