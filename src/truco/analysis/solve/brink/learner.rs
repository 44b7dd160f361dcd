//! One seat's strategy, improved by discounted regret minimisation (Brown and Sandholm, 2019).
//!
//! Most hands soon settle on one card. So the other seat's values are not worked out anew in each
//! step, but corrected for the few plays whose chance has moved.

use super::payoffs::{Play, first_trick};
use crate::truco::analysis::solve::bounds::LEADER;
use crate::truco::analysis::solve::matchups::Matchups;

/// Stands for the value of an option that a choice does not have.
const WORTHLESS: f64 = -1e30;

/// Up to three options: how much each is regretted, and so how often it is taken.
#[derive(Clone, Copy)]
struct Mix {
    regrets: [f64; 3],
    shares: [f64; 3],
}

/// A hand's choice of its first card, in one situation.
#[derive(Clone)]
struct Choice {
    plays: [Play; 3],
    options: usize,
    mix: Mix,
    /// The chance of each play given the hand, which may concede, and its weighted sum over steps.
    chances: [f64; 3],
    sums: [f64; 3],
}

#[derive(Clone)]
pub(super) struct Learner {
    /// Those of one hand stand together.
    choices: Vec<Choice>,
    choices_of_hand: usize,
    /// For each hand, if this seat may concede: playing, and conceding.
    decisions: Option<Vec<Mix>>,
    weights: f64,
}

impl Mix {
    fn even(options: usize) -> Mix {
        let share = |option| if option < options { 1.0 / options as f64 } else { 0.0 };
        Mix { regrets: [0.0; 3], shares: std::array::from_fn(share) }
    }

    /// Learns from the options' `values`, and gives what the mix was worth before.
    #[inline(always)]
    fn learn(&mut self, values: [f64; 3], kept: f64) -> f64 {
        let [first, second, third] = self.shares;
        let expected = first * values[0] + second * values[1] + third * values[2];
        let mut positive = [0.0; 3];
        for option in 0..3 {
            let regret = self.regrets[option] + (values[option] - expected);
            positive[option] = if regret > 0.0 { regret } else { 0.0 };
            self.regrets[option] = 0.5 * regret + (kept - 0.5) * positive[option];
        }
        let all = positive[0] + positive[1] + positive[2];
        if all > 0.0 {
            self.shares = [positive[0] / all, positive[1] / all, positive[2] / all];
        }
        expected
    }
}

impl Learner {
    pub fn new(matchups: &Matchups, seat: usize, may_concede: bool) -> Learner {
        let choices_of_hand = if seat == LEADER { 1 } else { matchups.strengths };
        let mut choices = Vec::new();
        for (hand, strengths) in matchups.hands.iter().enumerate() {
            for led in 0..choices_of_hand {
                // Of the cards that do the same to the trick, the weakest is the one to spend.
                let mut cards: Vec<usize> = strengths.iter().rev().copied().collect();
                cards.dedup_by_key(
                    |card| if seat == LEADER { *card } else { first_trick(led, *card) },
                );
                let play =
                    |option: usize| Play::new(matchups, hand, led, cards[option % cards.len()]);
                let (options, mix) = (cards.len(), Mix::even(cards.len()));
                let plays = std::array::from_fn(play);
                choices.push(Choice { plays, options, mix, chances: mix.shares, sums: [0.0; 3] });
            }
        }
        let decisions = may_concede.then(|| vec![Mix::even(1); matchups.hands.len()]);
        Learner { choices, choices_of_hand, decisions, weights: 0.0 }
    }

    /// Learns from the `values` of its plays, and adds to `moves` how their chances change.
    #[inline(always)]
    pub fn step(&mut self, step: f64, values: &[f64], moves: &mut Vec<(Play, f64)>) {
        let (growth, weight) = (step * step.sqrt(), step * step * step);
        let kept = growth / (growth + 1.0);
        for (hand, choices) in self.choices.chunks_mut(self.choices_of_hand).enumerate() {
            let mut played = 0.0;
            for choice in choices.iter_mut() {
                let [first, second, third] =
                    choice.plays.map(|play| values[usize::from(play.slot)]);
                played += match choice.options {
                    1 => first,
                    2 => choice.mix.learn([first, second, WORTHLESS], kept),
                    _ => choice.mix.learn([first, second, third], kept),
                };
            }
            let mut plays = 1.0;
            if let Some(decisions) = &mut self.decisions {
                decisions[hand].learn([played, 0.0, WORTHLESS], kept);
                plays = decisions[hand].shares[0];
            }
            for choice in choices {
                for option in 0..3 {
                    let chance = plays * choice.mix.shares[option];
                    if chance != choice.chances[option] {
                        moves.push((choice.plays[option], chance - choice.chances[option]));
                        choice.chances[option] = chance;
                    }
                    choice.sums[option] += weight * chance;
                }
            }
        }
        self.weights += weight;
    }

    /// The chance of each play in the latest step.
    pub fn latest(&self) -> impl Iterator<Item = (Play, f64)> {
        self.choices.iter().flat_map(|choice| choice.plays.into_iter().zip(choice.chances))
    }

    /// The same on average, which is what approaches the equilibrium.
    pub fn average(&self) -> impl Iterator<Item = (Play, f64)> {
        let sums = self.choices.iter().flat_map(|choice| choice.plays.into_iter().zip(choice.sums));
        sums.map(|(play, sum)| (play, sum / self.weights))
    }
}
