//! The findings as a solution: in words, and in rows.

use super::finding::Finding;
use super::problem::Problem;
use super::raises::habits::{BEST_CARDS, Habits, Moment};
use super::wording::document;
use super::{brink, raises};
use crate::Error;
use crate::document::Document;
use crate::report::csv::Cell;
use crate::report::records::Records;
use crate::runner::pool::Pool;
use crate::text::join;
use crate::truco::rules::Card;

const COLUMNS: [&str; 10] =
    ["score", "seat", "vira", "hand", "metric", "level", "value", "low", "high", "frequency"];

/// The answer of `solve`.
pub(crate) struct Solution {
    problem: Problem,
    /// There is always one.
    findings: Vec<Finding>,
}

pub(crate) fn solve(problem: &Problem, pool: &Pool) -> Result<Solution, Error> {
    Ok(Solution { problem: problem.clone(), findings: findings(problem, pool)? })
}

/// From the solver that suits the problem. There is always one, and the brink's come first.
fn findings(problem: &Problem, pool: &Pool) -> Result<Vec<Finding>, Error> {
    problem.check()?;
    if problem.allows_raises() {
        return Ok(raises::findings(problem, pool)?);
    }
    let mut findings = brink::findings(problem, pool)?;
    // With given cards, each of the other scores would have to be solved.
    if problem.is_whole_table() && !problem.has_cards() {
        findings.extend(raises::findings(problem, pool)?);
    }
    Ok(findings)
}

impl Solution {
    pub fn document(&self) -> Document {
        document(&self.problem, &self.findings)
    }

    pub fn records(&self) -> Records {
        Records::new(
            &COLUMNS,
            self.findings.iter().flat_map(|finding| self.rows(finding)).collect(),
        )
    }

    fn rows(&self, finding: &Finding) -> Vec<Vec<Cell>> {
        let score = finding.score.map(|[own, other]| format!("{own}x{other}"));
        let suits = self.problem.rules.suits;
        let letters = |card: &Card| suits.respelled(&card.letters());
        let vira = self.problem.rules.vira.as_ref().map(letters);
        let hand = self.problem.hand.map(|hand| join(hand.iter().map(letters), " "));
        let text = |text: &Option<String>| Cell::text(text.as_deref().unwrap_or(""));
        let row =
            |metric: &str, level: &str, value: f64, rest: [Option<f64>; 3]| {
                let seat = Cell::Whole(finding.seat.number() as u64);
                let mut cells = vec![text(&score), seat, text(&vira), text(&hand)];
                cells.extend([Cell::text(metric), Cell::text(level), Cell::fraction(value)]);
                cells.extend(rest.map(|cell| {
                    cell.map_or(Cell::Empty, |cell| Cell::fraction(cell.clamp(0.0, 1.0)))
                }));
                cells
            };
        // Rounded outwards, so that they still hold.
        let bounds =
            [(finding.win.bounds.low * 1e10).floor(), (finding.win.bounds.high * 1e10).ceil()];
        let [low, high] = bounds.map(|bound| finding.is_proven.then_some(bound / 1e10));
        let mut rows = vec![row("win", "all", finding.win.estimate, [low, high, None])];
        rows.extend(
            finding.decisions.as_ref().map(|rule| row("plays", "all", rule.plays, [None; 3])),
        );
        for (metric, level, share) in finding.habits.iter().flat_map(shares) {
            rows.extend(share.map(|share| row(metric, &level, share, [None; 3])));
        }
        for option in &finding.options {
            rows.push(row(
                "option",
                &suits.respelled(&option.action.spelled()),
                option.value,
                [None, None, Some(option.frequency)],
            ));
        }
        rows
    }
}

/// Each with its metric and level.
fn shares(habits: &Habits) -> Vec<(&'static str, String, Option<f64>)> {
    let tricks = [None, Some(0), Some(1), Some(2)];
    let level =
        |trick: Option<usize>| trick.map_or("all".into(), |trick| format!("trick_{}", trick + 1));
    let mut shares =
        Vec::from(tricks.map(|trick| ("calls", level(trick), Some(habits.calls(trick)))));
    shares.extend(tricks.map(|trick| ("bluffs", level(trick), habits.bluffs(trick))));
    shares.push(("accepts", "all".into(), habits.accepts_in_all()));
    for moment in Moment::ALL {
        for (index, card) in BEST_CARDS.iter().enumerate() {
            shares.push((
                "accepts",
                format!("{}:{card}", moment.name()),
                habits.accepts(moment, index),
            ));
        }
    }
    shares
}
