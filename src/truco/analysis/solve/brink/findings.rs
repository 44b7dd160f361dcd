//! The findings for a single hand, and for the scores at the brink.

use super::payoffs::{Payoffs, Play, Prizes};
use super::rule_of_thumb::RuleOfThumb;
use super::solver::{Solved, Solver, blind_hand};
use crate::game::matches::Score;
use crate::runner::pool::Pool;
use crate::truco::analysis::solve::bounds::{FOLLOWER, LEADER, Value};
use crate::truco::analysis::solve::finding::{Finding, Weighed, best_first};
use crate::truco::analysis::solve::problem::Problem;
use crate::truco::analysis::solve::viras::kinds;
use crate::truco::rules::{Action, Card, Hand, Rules};
use crate::{Error, Seat};

pub(crate) fn findings(problem: &Problem, pool: &Pool) -> Result<Vec<Finding>, Error> {
    let Rules { variant, house, vira, .. } = problem.rules;
    let all_kinds = kinds(variant, house.deck, None);
    let own_kinds = vira.map(|_| kinds(variant, house.deck, vira));
    let mut solver = Solver::new(&problem.rules, &all_kinds, pool);
    let mut findings = Vec::new();
    for score in scores(problem) {
        let Some([own, other]) = score else {
            let solved = solver.alone(None, own_kinds.as_ref().unwrap_or(&all_kinds))?;
            findings
                .extend(problem.seats().map(|seat| finding(problem, &solver, &solved, None, seat)));
            continue;
        };
        if solver.is_blind([own, other]) {
            let value = Value::within(blind_hand(&problem.rules)?);
            findings.extend(problem.seats().map(|seat| Finding::new(score, seat, value)));
            continue;
        }
        let hands = match &own_kinds {
            Some(kinds) => vec![
                solver.alone(Some([own, other]), kinds)?,
                solver.alone(Some([other, own]), kinds)?,
            ],
            None => solver.both_seats([own, other])?,
        };
        let mut askers = vec![([own, other], 0)];
        if problem.is_whole_table() && own != other {
            askers.push(([other, own], 1));
        }
        for (score, when_leading) in askers {
            for seat in problem.seats() {
                let solved = &hands[(when_leading + seat.index()) % hands.len()];
                findings.push(finding(problem, &solver, solved, Some(score), seat));
            }
        }
    }
    findings.sort_by_key(|finding| std::cmp::Reverse(finding.score));
    Ok(findings)
}

/// Later scores rest on the earlier ones.
fn scores(problem: &Problem) -> Vec<Option<Score>> {
    if !problem.is_whole_table() {
        return vec![problem.rules.score];
    }
    let variant = problem.rules.variant;
    variant.points().rev().map(|other| Some([variant.brink(), other])).collect()
}

fn finding(
    problem: &Problem,
    solver: &Solver,
    solved: &Solved,
    score: Option<Score>,
    seat: Seat,
) -> Finding {
    let mut finding = Finding::new(score, seat, Value::within(solved.value));
    finding.decisions =
        solved.decider.map(|decider| RuleOfThumb::of(solved, decider, problem.rules.house.deck));
    if let Some(cards) = problem.hand {
        weigh_options(&mut finding, solver, solved, cards);
    }
    finding
}

fn weigh_options(finding: &mut Finding, solver: &Solver, solved: &Solved, cards: Hand) {
    let strategies = &solved.by_vira[0];
    let vira = &solved.kinds[0].viras[0];
    let seat = finding.seat.index();
    let strengths = vira.strengths(&cards);
    let hand = strategies.matchups.hands.iter().position(|&known| known == strengths);
    let hand = hand.expect("every hand that the deck can give is listed");
    let gains = strategies.values(seat, &Payoffs::new(seat, &solver.endings, solved.prizes));
    // With a gain of 1 from every outcome, the same sums count the deals that are played.
    let sign = if seat == LEADER { 1.0 } else { -1.0 };
    let counting = Payoffs::new(seat, &solver.endings, Prizes { played: [sign; 3], conceded: 0.0 });
    let deals = strategies.best_play(seat, hand, &strategies.values(seat, &counting));
    let conceded =
        if seat == LEADER { solved.prizes.conceded } else { 1.0 - solved.prizes.conceded };
    let value = |gain: f64| (conceded + gain / deals).clamp(0.0, 1.0);
    let plays = strategies.plays(seat)[hand].clamp(0.0, 1.0);

    if seat == LEADER {
        let lead = |&card: &Card| {
            let strength = vira.strength(card);
            let slot = Play::new(strategies.matchups, hand, 0, strength).slot;
            let alike = strengths.iter().filter(|&&held| held == strength).count();
            let frequency = strategies.leads(hand, strength) / alike as f64;
            Weighed {
                action: Action::Play(card),
                value: value(gains[usize::from(slot)]),
                frequency,
            }
        };
        finding.leads = best_first(cards.iter().map(lead).collect());
    }
    let play = Weighed {
        action: Action::PlayOn,
        value: value(strategies.best_play(seat, hand, &gains)),
        frequency: plays,
    };
    let concede = Weighed { action: Action::Concede, value: conceded, frequency: 1.0 - plays };
    finding.options = match seat {
        _ if solved.decider == Some(seat) => best_first(vec![play, concede]),
        FOLLOWER => vec![play],
        _ => finding.leads.clone(),
    };
}
