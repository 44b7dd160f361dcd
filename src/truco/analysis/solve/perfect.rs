//! Perfect play for one hand, as a way to play it from what a seat sees.

use std::collections::{BTreeMap, HashMap};

use super::brink::{BrinkSolver, SolvedHand};
use super::hands::{Strengths, Vira, kinds};
use super::raises::{RaiseSolver, USUAL_GAP};
use super::{Chances, FOLLOWER, LEADER, allows_raises, raises};
use crate::game::Score;
use crate::runner::pool::Pool;
use crate::truco::players::{Mix, Policy, only, thrifty};
use crate::truco::rules::{Action, Card, House, Phase, Rules, TIED, Variant, View};
use crate::{Engine, Error};

pub(crate) struct PerfectPlay {
    solved_for: Occasion,
    strategy: Strategy,
}

/// The rules, the score and the vira's rank. Its suit changes nothing.
type Occasion = (Variant, House, Option<Score>, Option<u8>);

enum Strategy {
    WithRaises(Box<RaiseSolver>),
    WithoutRaises(FirstTrick),
}

impl PerfectPlay {
    /// The play of two players who see their cards, at the score and under the vira of `rules`.
    /// Seat 1 leads. A match needs the `chances` of its scores.
    pub fn new(rules: &Rules, chances: Option<&Chances>, pool: &Pool) -> Result<Self, Error> {
        let strategy = match rules.score.zip(chances) {
            Some((score, chances)) if allows_raises(rules) => {
                let vira = &Vira::new(rules.vira, rules.house.deck);
                pool.watch.expect_steps(raises::steps(raises::ceilings(rules.variant, score)));
                let mut solver = RaiseSolver::new(rules, score, vira, Engine::default())?;
                solver.learn_until(vira, &chances.payoffs(score)[1], USUAL_GAP, pool)?;
                Strategy::WithRaises(Box::new(solver))
            }
            _ => {
                let kinds = kinds(rules.variant, rules.house.deck, rules.vira);
                let mut solver = BrinkSolver::new(rules, &kinds, pool);
                solver.chances = chances.cloned().map_or(solver.chances, Chances::without_doubt);
                Strategy::WithoutRaises(FirstTrick::of(&solver.alone(rules.score, &kinds)?))
            }
        };
        Ok(PerfectPlay { solved_for: occasion(rules), strategy })
    }

    pub fn suits(&self, rules: &Rules) -> bool {
        self.solved_for == occasion(rules)
    }

    /// Lends `work` the mix of whoever must act, under this `vira`.
    pub fn with_policy<R>(&self, vira: Option<Card>, work: impl FnOnce(&Policy) -> R) -> R {
        let vira = &Vira::new(vira, self.solved_for.1.deck);
        match &self.strategy {
            Strategy::WithRaises(solver) => {
                let policy = raises::Policy::new(solver, vira);
                work(&|view| policy.mix(view))
            }
            Strategy::WithoutRaises(first_trick) => work(&|view| first_trick.mix(vira, view)),
        }
    }
}

fn occasion(rules: &Rules) -> Occasion {
    (rules.variant, rules.house, rules.score, rules.vira.map(Card::rank))
}

/// The strategy of a hand with no raises. By the seat, its hand and the strength that was led, which is
/// 0 for the leader, it has how often the hand is played with each strength as its first card.
#[derive(Default)]
struct FirstTrick(HashMap<(usize, Strengths, usize), BTreeMap<usize, f64>>);

impl FirstTrick {
    fn of(solved: &SolvedHand) -> FirstTrick {
        let (mut first_trick, profile) = (FirstTrick::default(), &solved.by_vira[0]);
        for seat in [LEADER, FOLLOWER] {
            for (play, chance) in profile.learners[seat].average() {
                let hand = profile.matchups.hands[usize::from(play.hand)];
                let cards = first_trick.0.entry((seat, hand, play.led.into())).or_default();
                *cards.entry(play.card.into()).or_default() += chance;
            }
        }
        first_trick
    }

    fn mix(&self, vira: &Vira, view: &View) -> Mix {
        let hand = view.hand();
        let plain = only(Action::Play(hand[thrifty(view.board, hand)]));
        if view.board.trick > 0 {
            // Whoever won the first trick needs one more, and does as well with either card.
            let is_free = view.board.in_trick == 0 && view.board.tricks().result(0) != TIED;
            let even = hand.iter().map(|&card| (Action::Play(card), 1.0 / hand.len() as f64));
            return if is_free { even.collect() } else { plain };
        }
        let seat = usize::from(view.seat() != view.leader());
        let led = view.turns().first().map_or(0, |turn| vira.strength(turn.card));
        let cards = &self.0[&(seat, vira.strengths(hand), led)];
        let plays = cards.values().sum::<f64>().min(1.0);
        if matches!(view.betting.phase, Phase::Deciding(_)) {
            return Mix::from_iter([(Action::PlayOn, plays), (Action::Concede, 1.0 - plays)]);
        }
        let held = |strength: usize| {
            *hand.iter().find(|&&card| vira.strength(card) == strength).expect("it is held")
        };
        let first =
            cards.iter().map(|(&strength, chance)| (Action::Play(held(strength)), chance / plays));
        if plays > 0.0 { first.collect() } else { plain }
    }
}
