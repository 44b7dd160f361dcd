//! One hand with no raises, solved so that it can be played.

use std::collections::{BTreeMap, HashMap};

use super::solver::Solver;
use crate::Error;
use crate::game::matches::Score;
use crate::runner::pool::Pool;
use crate::truco::analysis::solve::bounds::{Bounds, FOLLOWER, LEADER};
use crate::truco::analysis::solve::matchups::Strengths;
use crate::truco::analysis::solve::viras::{Vira, kinds};
use crate::truco::players::mix::{Mix, only};
use crate::truco::players::thrifty;
use crate::truco::rules::{Action, Phase, Rules, TIED, View};

/// By the seat, its hand and the strength that was led, which is 0 for the leader: how often the hand
/// is played, and not conceded, with each strength as its first card.
pub(crate) struct FirstTrick(HashMap<(usize, Strengths, usize), BTreeMap<usize, f64>>);

impl FirstTrick {
    /// At `score`, with the leader's points first, where the `later` scores have these values.
    pub fn new(
        rules: &Rules,
        score: Option<Score>,
        later: HashMap<Score, Bounds>,
        pool: &Pool,
    ) -> Result<FirstTrick, Error> {
        let kinds = kinds(rules.variant, rules.house.deck, rules.vira);
        let solved = Solver::new(rules, &kinds, pool).knowing(later).alone(score, &kinds)?;
        let strategies = &solved.by_vira[0];
        let mut cards = HashMap::<_, BTreeMap<usize, f64>>::new();
        for seat in [LEADER, FOLLOWER] {
            for (play, chance) in strategies.learners[seat].average() {
                let hand = strategies.matchups.hands[usize::from(play.hand)];
                *cards
                    .entry((seat, hand, play.led.into()))
                    .or_default()
                    .entry(play.card.into())
                    .or_default() += chance;
            }
        }
        Ok(FirstTrick(cards))
    }

    pub fn mix(&self, vira: &Vira, view: &View) -> Mix {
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
