//! The solver of hands in which a raise is allowed, and the recursion over the scores that have
//! them.
//!
//! `tree` builds the public tree of a hand, and `cfr` traverses it. `policy` plays real cards by
//! the result, and `stats` counts how it bets. `best_response` measures how exploitable the `sharp`
//! strategy is, for the trainer.

mod best_response;
mod cfr;
mod policy;
mod stats;
#[cfg(test)]
mod tests;
mod tree;

use std::cmp::Reverse;

pub use best_response::*;
use cfr::*;
pub(crate) use policy::*;
use simstats_core::{Engine, Pool, Result, Score, Seat, sort_by_key};
use simstats_truco::players::{equals, frequency};
use simstats_truco::rules::{Action, AllTied, Card, Deal, HAND_SIZE, Hand, Position, Rules};
pub(crate) use stats::*;
pub(crate) use tree::*;

use crate::*;

/// The exploitability at which a hand counts as solved, unless another is asked for.
pub(super) const DEFAULT_GAP: f64 = 0.001;
/// The passes of [`settle_draws`]. Each shrinks the uncertainty in a drawn hand's payoff a
/// hundredfold.
const PASSES_OVER_DRAWS: usize = 4;
/// The CFR iterations before convergence is first checked, if no earlier hand suggests a number.
const FIRST_CHECK: u32 = 16;
/// The highest iteration count that a warm start keeps, so that old regrets are discounted more.
const RESUMED_ITERATION: u32 = 35;
/// A limit on the CFR iterations of one hand, since single precision cannot reach every accuracy.
/// The bounds on the chance of winning hold wherever it stops.
const MAX_ITERATIONS: u32 = 10_000;
/// An upper limit on the error of the sums in single precision.
const ROUNDING: f64 = 1e-6;

/// A chance of winning the match for each SIMD lane.
type ByLane = [f64; LANES];

/// The solver of a hand with raises. It can be reused for any other turned-up card of its deck, and
/// any score with the same [`ceilings`]. That warm start saves most of the work.
pub(crate) struct RaiseSolver {
    holdings: Holdings,
    tree: Tree,
    outcomes: Vec<Outcome>,
    table: RegretTable,
    /// The turned-up card, and the deck that it leaves, of the hand that was last solved.
    vira: Vira,
    /// The payoffs of the hand that was last solved.
    payoffs: Payoffs,
    /// The lowest stake that would win each seat the match ([`ceilings`]), which shapes the tree.
    ceilings: [u32; 2],
    /// The exploitability at which a hand counts as solved.
    gap: f64,
    traverser: Box<dyn Traverser>,
    iteration: u32,
    /// The CFR iterations to run on the next hand before convergence is first checked.
    first_check: u32,
}

impl RaiseSolver {
    /// Builds the game tree for a `score` that allows raises, with the first player's points first.
    pub fn new(rules: &Rules, score: Score, vira: &Vira, gap: f64) -> Result<Self> {
        let ceilings = ceilings(rules.variant, score);
        let (tree, outcomes) = tree::build(rules, ceilings, vira);
        Ok(RaiseSolver {
            holdings: Holdings::new(vira.cards.len()),
            table: RegretTable::new(&tree)?,
            tree,
            outcomes,
            vira: vira.clone(),
            payoffs: Payoffs::default(),
            ceilings,
            gap,
            traverser: traverser(Engine::default()),
            iteration: 0,
            first_check: FIRST_CHECK,
        })
    }

    /// Solves a hand, and returns the first player's chance of winning the match, with bounds.
    /// `pays` has the lower bounds, the estimates and the upper bounds of the hand's payoffs.
    fn solve(&mut self, vira: &Vira, pays: &[Payoffs; 3], pool: &Pool) -> Result<Value> {
        let [low, estimated, high] = pays;
        let estimate = self.learn(vira, estimated, pool)?.estimate;
        if !(low.are_in_order() && high.are_in_order()) {
            return Ok(Value { estimate, ..Value::UNKNOWN });
        }
        let Value { low, high, .. } = self.best_responses(low, high, pool);
        Ok(Value { low: low - ROUNDING, estimate, high: high + ROUNDING })
    }

    /// Iterates until the exploitability, the gap between the two best responses, is small enough.
    /// The progress bar advances by the hand's [`steps`].
    pub fn learn(&mut self, vira: &Vira, payoffs: &Payoffs, pool: &Pool) -> Result<Value> {
        let resumes = self.iteration > 0;
        if resumes {
            self.table.resume(pool);
            self.iteration = self.iteration.min(RESUMED_ITERATION);
        }
        (self.vira, self.payoffs) = (vira.clone(), *payoffs);
        let mut next_check = self.first_check;
        let (mut iterations, mut steps_done) = (0, 0);
        loop {
            while iterations < next_check {
                pool.ensure_running()?;
                self.iteration += 1;
                for seat in [LEADER, FOLLOWER] {
                    self.values(seat, Mode::learning(self.iteration), *payoffs, pool);
                }
                iterations += 1;
            }
            let bounds = self.best_responses(payoffs, payoffs, pool);
            let is_solved = bounds.gap() <= self.gap || iterations >= MAX_ITERATIONS;
            // The gap is roughly proportional to one over the square of the iterations.
            let share = if is_solved { 1.0 } else { (self.gap / bounds.gap()).sqrt() };
            let advance = ((steps(self.ceilings) as f64 * share) as u64).saturating_sub(steps_done);
            pool.watch.advance(advance);
            steps_done += advance;
            if is_solved {
                self.first_check = if resumes { (iterations * 3 / 4).max(6) } else { FIRST_CHECK };
                return Ok(bounds);
            }
            let more = f64::from(iterations) * (1.0 / share - 1.0).min(1.0);
            next_check = iterations + (more as u32).max(4);
        }
    }

    /// The first actions of the seat that plays first with these `cards`, each with its chance of
    /// winning, in the hand that was last solved.
    fn first_moves(&mut self, rules: &Rules, cards: Hand, pool: &Pool) -> Vec<ActionValue> {
        let [led, raised] = [Stage::Led, Stage::Raised]
            .map(|stage| self.values(LEADER, Mode::BestResponse(stage), self.payoffs, pool));
        let (vira, hand) = (&self.vira, holding(&self.vira, cards));
        // The policy reads only the first player's cards, so the other hands can be anything.
        let deal = Deal { vira: vira.card, hands: [cards; 4] };
        let position = Position::start(rules, &deal, Seat::FIRST, rules.score);
        let view = position.seen_by(Seat::FIRST);
        let mix = RaisePolicy { solver: self, vira }.mix(&view);
        let share = |action| frequency(&mix, &view, action) / equals(&view, action);
        let valued = |action, value| ActionValue { action, value, frequency: share(action) };
        let lead = |&card: &Card| {
            let strength = vira.strength(card);
            valued(Action::Play(card), led[index_without(&hand, strength)][strength])
        };
        let raise = valued(Action::Raise, raised[index_of(&hand)][0]);
        best_first(cards.iter().map(lead).chain([raise]).collect())
    }

    /// Bounds on the first player's chance of winning: what its strategy guarantees if the hand
    /// pays `low`, and the most that its opponent's strategy allows if the hand pays `high`.
    fn best_responses(&mut self, low: &Payoffs, high: &Payoffs, pool: &Pool) -> Value {
        let counts = self.vira.counts();
        let [low, high] = [(FOLLOWER, low), (LEADER, high)].map(|(seat, payoffs)| {
            let values = self.values(seat, Mode::BestResponse(Stage::Dealt), *payoffs, pool);
            let hands = self.holdings.of(HAND_SIZE).iter().zip(values);
            hands.map(|(hand, value)| ways(&counts, hand) * value[0]).sum::<f64>()
        });
        Value::between(low / hands_beside(&counts, 0), high / hands_beside(&counts, 0))
    }

    /// Traverses the tree for `seat`. Returns the first player's chance of winning the match, by
    /// the cards that `seat` holds and then by SIMD lane.
    fn values(&mut self, seat: usize, mode: Mode, payoffs: Payoffs, pool: &Pool) -> Vec<ByLane> {
        // Normalised payoffs are much the same at every score, so the regrets of one fit the next.
        let scale = payoffs.spread() * if seat == LEADER { 1.0 } else { -1.0 };
        let scaled = |payoff: f64| ((payoff - payoffs.drawn) / scale) as f32;
        let pay = |outcome: &Outcome| {
            let [higher, equal, lower] = outcome.payoffs(&payoffs).map(scaled);
            if seat == LEADER { [higher, equal, lower] } else { [lower, equal, higher] }
        };
        let (pay, counts) = (self.outcomes.iter().map(pay).collect(), &self.vira.counts());
        let Self { holdings, tree, table, traverser, .. } = self;
        let traversal = Traversal { seat, mode, counts, pay, holdings, pool };
        let values = pool.install(|| traverser.values(&traversal, tree, table));
        let unit = scale / hands_beside(counts, HAND_SIZE);
        let chance = |value: f32| payoffs.drawn + unit * f64::from(value);
        values.iter().map(|lanes| lanes.0.map(chance)).collect()
    }
}

/// The rough amount of work to solve a hand with these [`ceilings`] on the stake, for the progress
/// bar.
pub(super) fn steps([own, other]: [u32; 2]) -> u64 {
    u64::from(own * other).pow(2)
}

/// The results for one score, or for all the scores that allow a raise.
pub(super) fn findings(problem: &Problem, pool: &Pool) -> Result<Vec<Finding>> {
    let (rules, gap) = (&problem.rules, problem.gap.unwrap_or(DEFAULT_GAP));
    let equities = match rules.score {
        _ if problem.is_afresh => solve_scores(rules, gap, pool)?,
        Some(score) => Equities::nearest(rules, score, None, pool)?,
        None => Equities::shipped(rules),
    };
    let is_proven = problem.is_afresh || Equities::are_shipped(rules);
    let is_known = problem.is_afresh || (is_proven && problem.gap.is_none());
    let mut findings = Vec::new();
    for score in rules.score.map_or(below_brink(rules), |score| vec![score]) {
        for seat in problem.seats() {
            let finding = if problem.is_whole_table() || (is_known && !problem.has_cards()) {
                Finding::new(Some(score), seat, equities.leading(seen_from(seat, score)))
            } else {
                solve_hand(problem, seat, &equities, pool)?
            };
            findings.push(Finding { is_proven, ..finding });
        }
    }
    Ok(findings)
}

/// The scores at which a raise is allowed, from the highest down.
fn below_brink(rules: &Rules) -> Vec<Score> {
    let points = rules.variant.points().rev().skip(1);
    points.clone().flat_map(|own| points.clone().map(move |other| [own, other])).collect()
}

/// Solves the hand with raises at the problem's score, for the given turned-up card or else for
/// all.
fn solve_hand(problem: &Problem, seat: Seat, equities: &Equities, pool: &Pool) -> Result<Finding> {
    let score = seen_from(seat, problem.rules.first_score());
    let gap = problem.gap.unwrap_or(DEFAULT_GAP);
    let mut rules = Rules { score: Some(score), ..problem.rules.clone() };
    let kinds = kinds(&rules, rules.vira);
    pool.watch.expect_steps(steps(ceilings(rules.variant, score)) * kinds.len() as u64);
    let mut solver = RaiseSolver::new(&rules, score, &kinds[0].viras[0], gap)?;
    let (mut values, mut stats) = (Vec::new(), BettingStats::default());
    for kind in &kinds {
        let vira = &kind.viras[0];
        values.push((kind.chance, solver.solve(vira, &equities.payoffs(score), pool)?));
        if problem.hand.is_none() {
            rules.vira = vira.card;
            let policy = RaisePolicy { solver: &solver, vira };
            stats.sample(seat, &rules, kind.chance, &|view| policy.mix(view), pool);
        }
    }
    let finding = Finding::new(problem.rules.score, seat, Value::mean(&values));
    let Some(cards) = problem.hand else { return Ok(Finding { stats: Some(stats), ..finding }) };
    if seat == Seat::FIRST {
        return Ok(Finding { options: solver.first_moves(&rules, cards, pool), ..finding });
    }
    let mode = Mode::BestResponse(Stage::Dealt);
    let values = solver.values(FOLLOWER, mode, solver.payoffs, pool);
    let value = 1.0 - values[index_of(&holding(&solver.vira, cards))][0];
    let options = vec![ActionValue { action: Action::PlayOn, value, frequency: 1.0 }];
    Ok(Finding { options, ..finding })
}

/// The strengths of a whole hand, the weakest first.
fn holding(vira: &Vira, cards: Hand) -> Holding {
    vira.strengths(&cards).into_iter().rev().collect()
}

/// Solves the starting score of `rules` and all that can follow it, with either seat playing first,
/// from the end of the match back.
fn solve_scores(rules: &Rules, gap: f64, pool: &Pool) -> Result<Equities> {
    let (variant, [least, most]) = (rules.variant, with_either_leader(rules.first_score())[0]);
    let mut kinds = kinds(rules, None);
    let mut scores = below_brink(rules);
    scores.retain(|&[fewer, more]| (least..=more).contains(&fewer) && more >= most);
    // Sort so that scores with the same tree are adjacent, and each follows those it can lead to.
    sort_by_key(&mut scores, |&score| (ceilings(variant, score), Reverse(score)));
    let hands = scores.iter().flat_map(|&score| with_either_leader(score));
    let steps: u64 = hands.map(|hand| steps(ceilings(variant, hand))).sum();
    pool.watch.expect_steps(steps * kinds.len() as u64);

    let mut equities = brink::solve_scores(rules, least, pool)?;
    let mut solvers: Vec<RaiseSolver> = Vec::new();
    for score in scores {
        let hands = with_either_leader(score);
        if solvers.first().is_some_and(|solver| solver.ceilings != ceilings(variant, score)) {
            solvers.clear();
        }
        for &hand in hands.iter().skip(solvers.len()) {
            solvers.push(RaiseSolver::new(rules, hand, &kinds[0].viras[0], gap)?);
        }
        // The payoff of a drawn hand starts as a guess, which improves as each vira is solved.
        for &hand in &hands {
            let after = |winner| equities.after(hand, winner, variant.stakes()[0]).estimate;
            equities.set(hand, Value::exactly(after(LEADER).midpoint(after(FOLLOWER))));
        }
        let mut guesses = vec![Vec::new(); hands.len()];
        for kind in &kinds {
            for ((&hand, solver), guesses) in hands.iter().zip(&mut solvers).zip(&mut guesses) {
                let payoffs = equities.payoffs(hand);
                let value = solver.solve(&kind.viras[0], &payoffs, pool)?;
                guesses.push(Guess { kind, value, drawn: payoffs[1].drawn });
                let so_far = Vec::from_iter(guesses.iter().map(|it| (it.kind.chance, it.value)));
                equities.set(hand, Value::exactly(Value::mean(&so_far).estimate));
            }
        }
        settle_draws(rules, &hands, &guesses, &mut equities);
        // The next score starts with the turned-up card solved last, whose strategy is the closest.
        kinds.reverse();
    }
    Ok(equities)
}

/// The first player's chance of winning for one class of turned-up cards, and the guessed payoff of
/// a drawn hand that it was solved with.
#[derive(Clone)]
struct Guess<'a> {
    kind: &'a ViraKind,
    value: Value,
    drawn: f64,
}

/// Turns results that were solved with a guessed payoff for a drawn hand into proven bounds. An
/// error in that payoff counts only as often as a hand can be drawn, so the bounds widen by that
/// much. They then prove a tighter payoff for the next pass.
fn settle_draws(rules: &Rules, hands: &[Score], guesses: &[Vec<Guess>], equities: &mut Equities) {
    hands.iter().for_each(|&hand| equities.set(hand, Value::UNKNOWN));
    let may_draw = rules.house.all_tied == AllTied::Draw;
    let passes = hands.iter().zip(guesses).cycle().take(PASSES_OVER_DRAWS * hands.len());
    for (&hand, guesses) in passes {
        let proven = equities.following(hand);
        let widened = |&Guess { kind, mut value, drawn }: &Guess| {
            let draws = if may_draw { kind.matchups.mirrored() } else { 0.0 };
            value.low += draws * (proven.low - drawn).min(0.0);
            value.high += draws * (proven.high - drawn).max(0.0);
            (kind.chance, value)
        };
        equities.set(hand, Value::mean(&Vec::from_iter(guesses.iter().map(widened))));
    }
}
