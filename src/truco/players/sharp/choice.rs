//! Scores the options of a question, and lets the die pick one.

use crate::Dice;
use crate::network::{CASUAL, Network, PlainSums, Scores, Sums, pick_with_slips, shipped};
use crate::truco::players::sharp::inputs::Sight;
use crate::truco::players::sharp::memory::Memory;
use crate::truco::players::sharp::options::{Choice, Choices, Holding};
use crate::truco::players::{Answer, Strategy};
use crate::truco::rules::{Action, AfterTie, Card, HandKind, Phase, View};

pub(crate) const NAME: &str = "sharp-1";

pub(crate) fn network_for(players: usize) -> &'static Network {
    if players == 2 { shipped!("truco-two") } else { shipped!("truco-pairs") }
}

/// The network's player, at a softmax temperature of so many eighths.
pub(crate) struct Sharp {
    name: &'static str,
    eighths: i32,
}

impl Strategy for Sharp {
    fn name(&self) -> &str {
        self.name
    }

    fn choose(&self, view: &View, cards: &[Card], dice: &mut Dice) -> Card {
        let choice = self.decide(view, cards, dice, |sight| sight.holding.cards());
        choice.card(cards, view.board.ranking)
    }

    fn plays_or_covers(&self, view: &View, cards: &[Card], dice: &mut Dice) -> Action {
        self.decide(view, cards, dice, |sight| sight.plays()).action(
            cards,
            view.board.ranking,
            false,
        )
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

    fn decide(
        &self,
        view: &View,
        cards: &[Card],
        dice: &mut Dice,
        ask: fn(&Sight) -> Choices,
    ) -> Choice {
        let memory = Memory::of(view);
        let sight =
            Sight { holding: Holding::of(cards, view.board.ranking), ..Sight::of(view, &memory) };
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

    /// It covers only where a raise can make that pay.
    #[inline(always)]
    fn plays(&self) -> Choices {
        let Memory { house, trick, first_trick, .. } = *self.memory;
        if house.after_tie == AfterTie::Highest && trick == 1 && first_trick.is_eq() {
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
