//! The solver of hands in which a raise is allowed, and of the scores that lead to them.

#[cfg(any(test, feature = "trainer"))]
pub(crate) mod best_response;
mod cfr;
pub(super) mod habits;
mod policy;
mod solver;
#[cfg(test)]
mod tests;
mod tree;

use std::cmp::Reverse;

pub(super) use policy::Policy;
pub(super) use solver::{RaiseSolver, steps};
pub(super) use tree::ceilings;

use crate::game::Score;
use crate::runner::pool::Pool;
use crate::truco::analysis::solve::hands::{Holding, Vira, ViraKind, kinds};
use crate::truco::analysis::solve::raises::habits::Habits;
use crate::truco::analysis::solve::scores::{Bounds, Value, seen_from, with_either_leader};
use crate::truco::analysis::solve::{
    Chances, FOLLOWER, Finding, LEADER, Problem, Weighed, best_first,
};
use crate::truco::players::{equals, frequency};
use crate::truco::rules::{Action, AllTied, Card, Deal, Hand, Position, Rules, Variant};
use crate::{Engine, Error, Seat};

/// The exploitability at which a hand counts as solved, unless another is asked for.
pub(super) const USUAL_GAP: f64 = 0.001;
/// Each pass shrinks the doubt about a draw a hundredfold.
const PASSES_OVER_DRAWS: usize = 4;

/// The findings for one score, or for all below the brink.
pub(super) fn findings(problem: &Problem, pool: &Pool) -> Result<Vec<Finding>, Error> {
    let (rules, gap) = (&problem.rules, problem.gap.unwrap_or(USUAL_GAP));
    let chances = match rules.score {
        _ if problem.is_afresh => solve_scores(rules, gap, pool)?,
        Some([own, other]) => Chances::nearest(rules, own.min(other), pool)?,
        None => Chances::shipped(rules),
    };
    let is_proven = problem.is_afresh || Chances::are_shipped(rules);
    let is_known = problem.is_afresh || (is_proven && problem.gap.is_none());
    let mut findings = Vec::new();
    for score in rules.score.map_or(below_brink(rules.variant), |score| vec![score]) {
        for seat in problem.seats() {
            let finding = if problem.is_whole_table() || (is_known && !problem.has_cards()) {
                Finding::new(Some(score), seat, chances.leading(seen_from(seat, score)))
            } else {
                solve_hand(problem, seat, &chances, gap, pool)?
            };
            findings.push(Finding { is_proven, ..finding });
        }
    }
    Ok(findings)
}

/// The scores at which a raise is allowed, from the highest down.
fn below_brink(variant: Variant) -> Vec<Score> {
    let points = variant.points().rev().skip(1);
    points.clone().flat_map(|own| points.clone().map(move |other| [own, other])).collect()
}

/// Solves the hand at the problem's score, under its vira or under each.
fn solve_hand(
    problem: &Problem,
    seat: Seat,
    chances: &Chances,
    gap: f64,
    pool: &Pool,
) -> Result<Finding, Error> {
    let score = seen_from(seat, problem.rules.first_score());
    let rules = Rules { score: Some(score), ..problem.rules.clone() };
    let kinds = kinds(rules.variant, rules.house.deck, rules.vira);
    pool.watch.expect_steps(steps(ceilings(rules.variant, score)) * kinds.len() as u64);
    let mut solver = RaiseSolver::new(&rules, score, &kinds[0].viras[0], Engine::default())?;
    let (mut values, mut habits) = (Vec::new(), Habits::default());
    for kind in &kinds {
        let vira = &kind.viras[0];
        values.push((kind.chance, solver.solve(vira, &chances.payoffs(score), gap, pool)?));
        if problem.hand.is_none() {
            let rules = Rules { vira: vira.card, ..rules.clone() };
            habits.watch(seat, &rules, kind.chance, &Policy::new(&solver, vira), pool);
        }
    }
    let finding = Finding::new(problem.rules.score, seat, Value::mean(values.into_iter()));
    let Some(cards) = problem.hand else { return Ok(Finding { habits: Some(habits), ..finding }) };
    let vira = &kinds[0].viras[0];
    let options = if seat == Seat::FIRST {
        first_moves(&mut solver, &rules, vira, cards, pool)
    } else {
        let value = solver.value_for_follower(&holding(vira, cards), pool);
        vec![Weighed { action: Action::PlayOn, value, frequency: 1.0 }]
    };
    Ok(Finding { options, ..finding })
}

fn holding(vira: &Vira, cards: Hand) -> Holding {
    vira.strengths(&cards).into_iter().rev().collect()
}

/// The options of a leader who holds these `cards`, in the hand that `solver` has last solved.
fn first_moves(
    solver: &mut RaiseSolver,
    rules: &Rules,
    vira: &Vira,
    cards: Hand,
    pool: &Pool,
) -> Vec<Weighed> {
    let holding = holding(vira, cards);
    let (leads, raised) = solver.first_moves(&holding, pool);
    // Only the leader's own cards are looked at.
    let deal = Deal { vira: vira.card, hands: [cards; 4] };
    let position = Position::start(rules, &deal, Seat::FIRST, rules.score);
    let view = position.seen_by(Seat::FIRST);
    let mix = Policy::new(solver, vira).mix(&view);
    let share = |action| frequency(&mix, &view, action) / equals(&view, action);
    let weighed = |action, value| Weighed { action, value, frequency: share(action) };
    let lead = |&card: &Card| {
        let first = holding.partition_point(|&held| held < vira.strength(card));
        weighed(Action::Play(card), leads[first])
    };
    best_first(cards.iter().map(lead).chain([weighed(Action::Raise, raised)]).collect())
}

/// Solves the first score of `rules` and all that can follow it, whoever leads, from the brink back.
fn solve_scores(rules: &Rules, gap: f64, pool: &Pool) -> Result<Chances, Error> {
    let (variant, [least, most]) = (rules.variant, with_either_leader(rules.first_score())[0]);
    let mut kinds = kinds(variant, rules.house.deck, None);
    let mut scores = below_brink(variant);
    scores.retain(|&[fewer, more]| (least..=more).contains(&fewer) && more >= most);
    // Scores with the same tree stand together, and all come after those that they can lead to.
    scores.sort_by_key(|&score| (ceilings(variant, score), Reverse(score)));
    let hands = scores.iter().flat_map(|&score| with_either_leader(score));
    pool.watch
        .expect_steps(hands.map(|it| steps(ceilings(variant, it)) * kinds.len() as u64).sum());

    let mut chances = Chances::at_the_brink(rules, least, pool)?;
    let mut solvers: Vec<RaiseSolver> = Vec::new();
    for score in scores {
        let hands = with_either_leader(score);
        if !solvers.first().is_some_and(|solver| solver.suits(variant, score)) {
            solvers.clear();
        }
        for &hand in hands.iter().skip(solvers.len()) {
            solvers.push(RaiseSolver::new(rules, hand, &kinds[0].viras[0], Engine::default())?);
        }
        // The value of a draw starts from a guess, which every vira improves.
        for &hand in &hands {
            let after = |winner| chances.after(hand, winner, variant.stakes()[0]).estimate;
            chances.set(hand, Value::exactly(after(LEADER).midpoint(after(FOLLOWER))));
        }
        let mut guesses = vec![Vec::new(); hands.len()];
        for kind in &kinds {
            for ((&hand, solver), guesses) in hands.iter().zip(&mut solvers).zip(&mut guesses) {
                let payoffs = chances.payoffs(hand);
                let value = solver.solve(&kind.viras[0], &payoffs, gap, pool)?;
                guesses.push(Guess { kind, value, drawn: payoffs[1].drawn });
                let so_far = Value::mean(guesses.iter().map(|it| (it.kind.chance, it.value)));
                chances.set(hand, Value::exactly(so_far.estimate));
            }
        }
        settle_draws(rules, &hands, &guesses, &mut chances);
        // Each solver goes on from the vira that it has just learned.
        kinds.reverse();
    }
    Ok(chances)
}

/// A hand's value under one kind of vira, and the guess at the value of a draw that it rests on.
#[derive(Clone)]
struct Guess<'a> {
    kind: &'a ViraKind,
    value: Value,
    drawn: f64,
}

/// A wrong guess at a draw's value is wrong only as often as a hand can be drawn. The bounds move
/// out by that much, and so prove a better value for the draw.
fn settle_draws(rules: &Rules, hands: &[Score], guesses: &[Vec<Guess>], chances: &mut Chances) {
    hands.iter().for_each(|&hand| chances.set(hand, Value::within(Bounds::UNKNOWN)));
    let may_draw = rules.house.all_tied == AllTied::Draw;
    for (&hand, guesses) in hands.iter().zip(guesses).cycle().take(PASSES_OVER_DRAWS * hands.len())
    {
        let proven = chances.following(hand).bounds;
        let widened = |&Guess { kind, mut value, drawn }: &Guess| {
            let draws = if may_draw { kind.matchups.twins() } else { 0.0 };
            value.bounds.low += draws * (proven.low - drawn).min(0.0);
            value.bounds.high += draws * (proven.high - drawn).max(0.0);
            (kind.chance, value)
        };
        chances.set(hand, Value::mean(guesses.iter().map(widened)));
    }
}
