//! The strategies `sharp-1` and `casual`: a policy network scores each choice, and one is sampled
//! from the softmax of the scores. Saved reports name `sharp-1`, so its games must never change.

mod inputs;

use arrayvec::ArrayVec;
pub use inputs::*;
use simstats_core::{
    CASUAL, Dice, Network, PlainSums, Scores, Sums, frequencies, pick_with_slips, shipped,
};

use crate::players::{Answer, Mix, Strategy};
use crate::rules::{Action, AfterTie, Card, HAND_SIZE, HandKind, Phase, Ranking, View};

pub fn network_for(players: usize) -> &'static Network {
    if players == 2 { shipped!("truco-two") } else { shipped!("truco-pairs") }
}

/// A player that samples from the network's policy.
pub struct Sharp {
    name: &'static str,
    /// The softmax temperature, in eighths: 8 is a temperature of 1.
    eighths: i32,
}

/// A kind of decision, such as which card to play, given as the function that lists its choices.
type Question = fn(&Features) -> Choices;

impl Strategy for Sharp {
    fn name(&self) -> &str {
        self.name
    }

    fn choose(&self, view: &View, cards: &[Card], dice: &mut Dice) -> Card {
        let choice = self.decide(view, cards, dice, |features| features.holding.cards());
        choice.card(cards, view.board.ranking)
    }

    fn plays_or_covers(&self, view: &View, cards: &[Card], dice: &mut Dice) -> Action {
        let choice = self.decide(view, cards, dice, |features| features.plays());
        choice.action(cards, view.board.ranking, false)
    }

    fn raises(&self, view: &View, dice: &mut Dice) -> bool {
        self.decide(view, view.hand(), dice, |features| features.choices()) == Choice::Raise
    }

    fn answers(&self, view: &View, _: u32, dice: &mut Dice) -> Answer {
        match self.decide(view, view.hand(), dice, |features| features.answers()) {
            Choice::Refuse => Answer::Refuse,
            Choice::RaiseBack => Answer::Raise,
            _ => Answer::Accept,
        }
    }

    fn concedes(&self, view: &View, _: &[Card], dice: &mut Dice) -> bool {
        self.decide(view, view.hand(), dice, |features| features.answers()) == Choice::Refuse
    }
}

impl Sharp {
    pub const BEST: Sharp = Sharp { name: "sharp-1", eighths: 8 };
    /// Plays like a decent amateur: a higher softmax temperature makes it take worse actions more
    /// often.
    pub const CASUAL: Sharp = Sharp { name: CASUAL, eighths: 24 };

    /// The mixed strategy of `sharp` for the seat that must act.
    pub fn mix(view: &View) -> Mix {
        let memory = Memory::of(view);
        let is_deciding = matches!(view.betting.phase, Phase::Deciding(_));
        let action = |choice: Choice| choice.action(view.hand(), view.board.ranking, is_deciding);
        let choices = Features::of(view, &memory).frequencies(network_for(view.players()));
        choices.into_iter().map(|(choice, frequency)| (action(choice), frequency)).collect()
    }

    /// Samples one of the choices that `ask` lists. If there is only one, no random number is used.
    fn decide(&self, view: &View, cards: &[Card], dice: &mut Dice, ask: Question) -> Choice {
        let memory = Memory::of(view);
        let holding = Holding::of(cards, view.board.ranking);
        let features = Features { holding, ..Features::of(view, &memory) };
        let choices = ask(&features);
        if let [only] = *choices {
            return only;
        }
        let scores = features.scores(PlainSums::new(network_for(view.players())), &choices);
        choices[pick_with_slips(&scores, self.eighths, dice)]
    }
}

impl Features<'_> {
    /// Every choice that the seat has now. A seat that has just accepted a raise has declined to
    /// raise back, so it gets no raise.
    #[inline(always)]
    pub fn choices(&self) -> Choices {
        if matches!(&self.stakes, Some(stakes) if stakes.betting.phase != Phase::Cards) {
            return self.answers();
        }
        let mut choices = self.plays();
        let has_just_bet = matches!(self.memory.last_raise, Some((_, 0)));
        if self.may_raise() && !has_just_bet {
            choices.push(Choice::Raise);
        }
        choices
    }

    /// The network's score for each of the `choices`. `sums`, the hidden layer's accumulator, must
    /// have no inputs added yet.
    #[inline(always)]
    pub fn scores(&self, mut sums: impl Sums, choices: &[Choice]) -> Scores {
        self.add_to(&mut sums);
        let mut scores = Scores::new();
        for &choice in choices {
            scores.push(sums.score(self.output(choice)));
        }
        scores
    }

    /// The probability of each choice. Whether to raise is sampled first and the card afterwards,
    /// so the cards share the probability of not raising.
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

    /// The choices of a card to play. `sharp` plays face down only in a hand that can be raised,
    /// since only there can hiding a card help.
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

    /// The choices in answer to a raise, or on whether to play a *mão de onze* or *de dez*.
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

/// An action as the network scores it. Equally strong cards are one choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Highest,
    Middle,
    Lowest,
    /// The weakest card, played face down.
    Cover,
    Raise,
    /// Accepts a raise, or agrees to play a *mão de onze* or *de dez*.
    Accept,
    /// Refuses a raise, or concedes a *mão de onze* or *de dez*.
    Refuse,
    RaiseBack,
}

pub(crate) const CHOICES: usize = Choice::RaiseBack as usize + 1;

/// The choices of one decision: at most three cards, a face-down play and a raise.
pub type Choices = ArrayVec<Choice, { HAND_SIZE + 2 }>;

/// The strengths of a seat's highest, middle and lowest card, with 0 for a missing one. Two cards
/// are the highest and the lowest, and a single card is the highest.
#[derive(Clone, Copy, Default)]
pub struct Holding([u8; HAND_SIZE]);

impl Holding {
    /// Sorts three strengths, of which 0 stands for a card that is gone.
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

    /// The choices of a card to play face up: one for each different strength held.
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

    /// The strength of the card that `choice` plays, face up or down.
    #[inline(always)]
    pub fn strength(self, choice: Choice) -> u8 {
        let strength = self.0[(choice as usize).min(Choice::Lowest as usize)];
        if strength == 0 { self.0[0] } else { strength }
    }
}

impl Choice {
    /// The action that this choice means for a seat that holds `cards`. Of equal cards, the first
    /// is played. `is_deciding` is true when the seat must choose to play the hand or concede it.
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
