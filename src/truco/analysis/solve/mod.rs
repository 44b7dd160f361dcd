//! Perfect play for two, by counterfactual regret minimisation. docs/solving.md has the method.
//!
//! There are two solvers: `brink` for hands that allow no raise, and `raises` for the rest. Both count
//! cards as `hands` does, and take their payoffs from the values of later scores, in `scores`. Both
//! prove bounds by best responses, whose gap is the exploitability of the pair of strategies.

mod answer;
mod brink;
mod hands;
pub(crate) mod raises;
mod scores;

use std::collections::{BTreeMap, HashMap};

pub(crate) use scores::Chances;

use crate::game::{Score, seat_at_table};
use crate::runner::pool::Pool;
use crate::truco::analysis::solve::brink::{BrinkSolver, RuleOfThumb, SolvedHand};
use crate::truco::analysis::solve::hands::{Strengths, Vira, kinds};
use crate::truco::analysis::solve::raises::habits::Habits;
use crate::truco::analysis::solve::raises::{RaiseSolver, USUAL_GAP};
use crate::truco::analysis::solve::scores::Value;
use crate::truco::players::{Mix, Policy, only, thrifty};
use crate::truco::rules::{
    Action, Card, HAND_SIZE, Hand, HandKind, House, Phase, Rules, TIED, Variant, View, blind_hand,
};
use crate::{Engine, Error, Seat, require};

/// The two seats, as indices.
const LEADER: usize = 0;
const FOLLOWER: usize = 1;

/// A table, and perhaps a seat and its cards, to be solved.
#[derive(Clone)]
pub(crate) struct Problem {
    /// Its score has the asker's side first. A match without one stands for all scores.
    pub rules: Rules,
    pub seat: Option<Seat>,
    pub hand: Option<Hand>,
    /// The exploitability at which a hand with raises counts as solved, if that was given.
    pub gap: Option<f64>,
    /// Whether the later scores are solved too, rather than taken as shipped.
    pub is_afresh: bool,
}

impl Problem {
    fn is_whole_table(&self) -> bool {
        self.rules.is_match && self.rules.score.is_none()
    }

    /// Whether a vira or a hand is given.
    fn has_cards(&self) -> bool {
        self.rules.vira.is_some() || self.hand.is_some()
    }

    /// The seats that are answered for.
    fn seats(&self) -> impl Iterator<Item = Seat> {
        let only = self.seat.or((!self.is_whole_table()).then_some(Seat::FIRST));
        Seat::all(2).filter(move |&seat| only.is_none_or(|only| only == seat))
    }

    fn check(&self) -> Result<(), Error> {
        let Rules { players, variant, vira, .. } = self.rules;
        require!(players == 2, "players"; "solve is for two players, not {players}, since partners cannot see each other's cards; for pairs, use 'simstats advise truco'");
        self.rules.check_with(Vec::from_iter(self.hand))?;
        seat_at_table(self.seat.map_or(1, Seat::number), players)?;
        let Some(hand) = self.hand else { return Ok(()) };
        require!(
            hand.len() == HAND_SIZE,
            "solve needs all three cards in {--hand}, not {cards}; later in a hand, use 'simstats advise truco'",
            cards = hand.len()
        );
        require!(vira.is_some() || variant == Variant::Mineiro, "{--hand} needs {--vira}");
        if self.rules.is_blind() { Err(blind_hand()) } else { Ok(()) }
    }
}

fn allows_raises(rules: &Rules) -> bool {
    rules.hand_kind() == Some(HandKind::Ordinary)
}

/// The answer of `solve`.
pub(crate) struct Solution {
    problem: Problem,
    /// There is always one, and those at the brink come first.
    findings: Vec<Finding>,
}

pub(crate) fn solve(problem: &Problem, pool: &Pool) -> Result<Solution, Error> {
    problem.check()?;
    let mut findings = Vec::new();
    if !allows_raises(&problem.rules) {
        findings = brink::findings(problem, pool)?;
    }
    // With given cards, a whole table would need each of the other scores to be solved.
    if allows_raises(&problem.rules) || (problem.is_whole_table() && !problem.has_cards()) {
        findings.extend(raises::findings(problem, pool)?);
    }
    Ok(Solution { problem: problem.clone(), findings })
}

/// The result for one score and seat.
struct Finding {
    /// The score, the asker's points first.
    score: Option<Score>,
    seat: Seat,
    win: Value,
    /// Whether the bounds of `win` hold. They do not where other rules' values stood in for later
    /// scores.
    is_proven: bool,
    /// How the side that is alone at the brink decides.
    decisions: Option<RuleOfThumb>,
    /// How the asker bets, where a raise is allowed and the hand was solved.
    habits: Option<Habits>,
    /// The asker's options with the given hand, the best first.
    options: Vec<Weighed>,
    /// The same for its first card, if it leads and no raise is allowed.
    leads: Vec<Weighed>,
}

/// An option, and what perfect play makes of it.
#[derive(Clone, Copy)]
struct Weighed {
    action: Action,
    value: f64,
    /// How often it is taken. Equal cards share that evenly.
    frequency: f64,
}

impl Finding {
    fn new(score: Option<Score>, seat: Seat, of_leader: Value) -> Finding {
        Finding {
            score,
            seat,
            win: if seat == Seat::FIRST { of_leader } else { of_leader.reversed() },
            is_proven: true,
            decisions: None,
            habits: None,
            options: Vec::new(),
            leads: Vec::new(),
        }
    }
}

fn best_first(mut options: Vec<Weighed>) -> Vec<Weighed> {
    options.sort_by(|a, b| b.value.total_cmp(&a.value));
    options
}

/// Perfect play for one hand, as a way to play it from what a seat sees.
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
