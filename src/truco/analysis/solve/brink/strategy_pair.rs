//! One hand under one kind of vira: both strategies, and what each can be held to.

use fearless_simd::Simd;

use super::learner::Learner;
use super::payoffs::{Payoffs, Play};
use crate::Engine;
use crate::truco::analysis::solve::bounds::{FOLLOWER, LEADER};
use crate::truco::analysis::solve::matchups::Matchups;
use crate::vector::Vectorized;

pub(super) struct StrategyPair<'a> {
    pub matchups: &'a Matchups,
    /// The seat that may concede, if one may.
    decider: Option<usize>,
    pub learners: [Learner; 2],
    steps: usize,
}

impl<'a> StrategyPair<'a> {
    pub fn new(matchups: &'a Matchups, decider: Option<usize>) -> StrategyPair<'a> {
        let learner = |seat| Learner::new(matchups, seat, decider == Some(seat));
        StrategyPair { matchups, decider, learners: [LEADER, FOLLOWER].map(learner), steps: 0 }
    }

    /// Lets the seats learn from each other in turn.
    pub fn improve(&mut self, payoffs: &[Payoffs; 2], steps: usize) {
        // Wider vectors do the same sums in the same order, so they change no digit.
        if Engine::default().run(Steps { strategies: self, payoffs, steps }).is_none() {
            self.take_steps(payoffs, steps);
        }
    }

    /// What `seat` gains over a concession, on average, by its best reply to the other's strategy.
    pub fn best_reply(&self, seat: usize, payoffs: &Payoffs) -> f64 {
        let values = self.values(seat, payoffs);
        let mut all = 0.0;
        for hand in 0..self.matchups.hands.len() {
            let played = self.best_play(seat, hand, &values);
            all += if self.decider == Some(seat) { played.max(0.0) } else { played };
        }
        all / self.matchups.deals
    }

    /// The gains of the plays of `seat` against the other's strategy, summed over the deals.
    pub fn values(&self, seat: usize, payoffs: &Payoffs) -> Vec<f64> {
        payoffs.values(self.matchups, self.learners[1 - seat].average())
    }

    /// The sum of the `values` of a hand that plays its best card in each situation.
    pub fn best_play(&self, seat: usize, hand: usize, values: &[f64]) -> f64 {
        let best = |led| {
            let value = |card| values[usize::from(Play::new(self.matchups, hand, led, card).slot)];
            self.matchups.hands[hand].map(value).into_iter().fold(f64::MIN, f64::max)
        };
        (0..if seat == LEADER { 1 } else { self.matchups.strengths }).map(best).sum()
    }

    /// The chance that each hand of `seat` is played, and not conceded.
    pub fn plays(&self, seat: usize) -> Vec<f64> {
        let mut plays = vec![0.0; self.matchups.hands.len()];
        for (play, chance) in self.learners[seat].average().filter(|(play, _)| play.led == 0) {
            plays[usize::from(play.hand)] += chance;
        }
        plays
    }

    /// The chance that the leader's `hand` is played, and leads `card`.
    pub fn leads(&self, hand: usize, card: usize) -> f64 {
        let is_it = |play: &Play| usize::from(play.hand) == hand && usize::from(play.card) == card;
        self.learners[LEADER]
            .average()
            .filter(|(play, _)| is_it(play))
            .map(|(_, chance)| chance)
            .sum()
    }

    #[inline(always)]
    fn take_steps(&mut self, payoffs: &[Payoffs; 2], steps: usize) {
        let matchups = self.matchups;
        let [mut own, mut other] = [LEADER, FOLLOWER]
            .map(|seat| payoffs[seat].values(matchups, self.learners[1 - seat].latest()));
        let mut moves = Vec::new();
        for _ in 0..steps {
            self.steps += 1;
            for seat in [LEADER, FOLLOWER] {
                self.learners[seat].step(self.steps as f64, &own, &mut moves);
                for (play, change) in moves.drain(..) {
                    payoffs[1 - seat].add(&mut other, matchups, play, change);
                }
                std::mem::swap(&mut own, &mut other);
            }
        }
    }
}

struct Steps<'a, 'b> {
    strategies: &'a mut StrategyPair<'b>,
    payoffs: &'a [Payoffs; 2],
    steps: usize,
}

impl Vectorized for Steps<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, _: S) {
        self.strategies.take_steps(self.payoffs, self.steps);
    }
}
