//! The findings for the scores at which a raise is allowed.

use super::afresh::solve_scores;
use super::builder::ceilings;
use super::habits::Habits;
use super::holdings::Holding;
use super::policy::Policy;
use super::solver::{Solver, steps};
use crate::game::matches::Score;
use crate::runner::pool::Pool;
use crate::truco::analysis::solve::bounds::{Prizes, Value};
use crate::truco::analysis::solve::chances::Chances;
use crate::truco::analysis::solve::finding::{Finding, Weighed, best_first};
use crate::truco::analysis::solve::problem::Problem;
use crate::truco::analysis::solve::viras::{Vira, kinds};
use crate::truco::players::mix::{equals, frequency};
use crate::truco::rules::{Action, Card, Deal, Hand, Position, Rules};
use crate::{Engine, Error, Seat};

pub(super) const USUAL_GAP: f64 = 0.001;

pub(crate) fn findings(problem: &Problem, pool: &Pool) -> Result<Vec<Finding>, Error> {
    let rules = &problem.rules;
    let from = rules.first_score();
    let chances = match rules.score {
        _ if problem.is_afresh => solve_scores(rules, from, gap(problem), pool)?,
        Some([own, other]) => Chances::nearest(rules, own.min(other), pool)?,
        None => Chances::shipped(rules),
    };
    let is_proven = problem.is_afresh || Chances::are_shipped(rules);
    let is_known = problem.is_afresh || (is_proven && problem.gap.is_none());
    let mut findings = Vec::new();
    for score in scores(problem) {
        for seat in problem.seats() {
            let finding = if problem.is_whole_table() || (is_known && !problem.has_cards()) {
                Finding::new(Some(score), seat, chances.leading(leader_first(score, seat)))
            } else {
                solve_hand(problem, score, seat, &chances, pool)?
            };
            findings.push(Finding { is_proven, ..finding });
        }
    }
    Ok(findings)
}

fn gap(problem: &Problem) -> f64 {
    problem.gap.unwrap_or(USUAL_GAP)
}

fn scores(problem: &Problem) -> Vec<Score> {
    if let Some(score) = problem.rules.score {
        return vec![score];
    }
    let below_brink = problem.rules.variant.points().rev().skip(1);
    below_brink.clone().flat_map(|own| below_brink.clone().map(move |other| [own, other])).collect()
}

fn leader_first([own, other]: Score, seat: Seat) -> Score {
    if seat == Seat::FIRST { [own, other] } else { [other, own] }
}

/// Under the given vira, or under each.
fn solve_hand(
    problem: &Problem,
    own_score: Score,
    seat: Seat,
    chances: &Chances,
    pool: &Pool,
) -> Result<Finding, Error> {
    let Rules { variant, house, vira, .. } = problem.rules;
    let score = leader_first(own_score, seat);
    let kinds = kinds(variant, house.deck, vira);
    let prizes = chances.prizes(score);
    pool.watch.expect_steps(steps(ceilings(variant, score)) * kinds.len() as u64);
    let mut solver = Solver::new(&problem.rules, score, &kinds[0].viras[0], Engine::default())?;
    let mut values = Vec::new();
    let mut habits = Habits::default();
    for kind in &kinds {
        let vira = &kind.viras[0];
        values.push((kind.chance, solver.solve(vira, &prizes, gap(problem), pool)?));
        if problem.hand.is_none() {
            let rules = Rules { vira: vira.card, ..problem.rules.clone() };
            habits.watch(
                seat,
                &rules,
                score,
                kind.chance,
                &Policy::new(&solver, vira, &prizes[1]),
                pool,
            );
        }
    }
    let mut finding = Finding::new(Some(own_score), seat, Value::mean(values.into_iter()));
    let hand =
        OwnHand { rules: &problem.rules, score, vira: &kinds[0].viras[0], prizes: &prizes[1] };
    match problem.hand {
        Some(cards) if seat == Seat::FIRST => {
            finding.options = hand.first_moves(&mut solver, cards, pool)
        }
        Some(cards) => {
            let value = solver.value_for_follower(&hand.holding(cards), hand.prizes, pool);
            finding.options = vec![Weighed { action: Action::PlayOn, value, frequency: 1.0 }];
        }
        None => finding.habits = Some(habits),
    }
    Ok(finding)
}

/// The hand in which the asker holds given cards.
struct OwnHand<'a> {
    rules: &'a Rules,
    score: Score,
    vira: &'a Vira,
    prizes: &'a Prizes,
}

impl OwnHand<'_> {
    fn holding(&self, cards: Hand) -> Holding {
        self.vira.strengths(&cards).into_iter().rev().collect()
    }

    fn first_moves(&self, solver: &mut Solver, cards: Hand, pool: &Pool) -> Vec<Weighed> {
        let holding = self.holding(cards);
        let (leads, raised) = solver.first_moves(&holding, self.prizes, pool);
        // Only the leader's own cards are looked at.
        let deal = Deal { vira: self.vira.card, hands: [cards; 4] };
        let position = Position::start(self.rules, &deal, Seat::FIRST, Some(self.score));
        let view = position.seen_by(Seat::FIRST);
        let mix = Policy::new(solver, self.vira, self.prizes).mix(&view);
        let weighed = |action, value| Weighed {
            action,
            value,
            frequency: frequency(&mix, &view, action) / equals(&view, action),
        };
        let lead = |&card: &Card| {
            let first = holding.partition_point(|&held| held < self.vira.strength(card));
            weighed(Action::Play(card), leads[first])
        };
        let raise = weighed(Action::Raise, raised);
        best_first(cards.iter().map(lead).chain([raise]).collect())
    }
}
