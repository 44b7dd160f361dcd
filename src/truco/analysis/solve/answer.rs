//! The findings as a solution: in words, and in rows.

use super::problem::{Finding, Problem};
use super::wording::{HARDLY_MATTERS, document, own_hand};
use crate::document::{Block, Document};
use crate::error::Complaint;
use crate::report::csv::Cell;
use crate::report::records::Records;
use crate::runner::Threads;
use crate::text::join;
use crate::truco::rules::{Action, Card};

const COLUMNS: [&str; 9] =
    ["score", "seat", "vira", "hand", "metric", "level", "value", "low", "high"];

/// The answer of `solve`.
pub(crate) struct Solution {
    problem: Problem,
    /// There is always one.
    findings: Vec<Finding>,
}

pub(crate) fn solve(problem: &Problem, threads: &Threads) -> Result<Solution, Complaint> {
    Ok(Solution { problem: problem.clone(), findings: problem.findings(threads)? })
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
        let vira = self.problem.rules.vira.map(Card::letters);
        let hand = self.problem.hand.map(|hand| join(hand.iter().map(|card| card.letters()), " "));
        let text = |text: &Option<String>| Cell::text(text.as_deref().unwrap_or(""));
        let row = |metric: &str, level: &str, value: f64, [low, high]: [Cell; 2]| {
            let seat = Cell::Whole(finding.seat.number() as u64);
            let mut cells = vec![text(&score), seat, text(&vira), text(&hand)];
            cells.extend([Cell::text(metric), Cell::text(level), Cell::fraction(value), low, high]);
            cells
        };
        // Rounded outwards, so that they still hold.
        let bounds = [(finding.win.low * 1e10).floor(), (finding.win.high * 1e10).ceil()];
        let bounds = bounds.map(|bound| Cell::fraction((bound / 1e10).clamp(0.0, 1.0)));
        let mut rows = vec![row("win", "all", finding.win.middle(), bounds)];
        let none = || [Cell::Empty, Cell::Empty];
        rows.extend(finding.decisions.as_ref().map(|rule| row("plays", "all", rule.plays, none())));
        for &(action, value) in &finding.options {
            rows.push(row("option", &action.spelled(), value, none()));
        }
        rows
    }
}

/// What perfect play does with a given hand.
pub(crate) struct BestPlay(Finding);

impl BestPlay {
    /// For an asker who `is_deciding` at the brink, or else about to lead.
    pub fn new(
        problem: &Problem,
        is_deciding: bool,
        threads: &Threads,
    ) -> Result<BestPlay, Complaint> {
        let mut finding = problem.findings(threads)?.remove(0);
        if !is_deciding {
            finding.options =
                finding.leads.iter().map(|&(card, value)| (Action::Play(card), value)).collect();
            finding.decisions = None;
        }
        Ok(BestPlay(finding))
    }

    pub fn actions(&self) -> impl Iterator<Item = Action> {
        let options = &self.0.options;
        let best = options.iter().filter(|(_, value)| options[0].1 - value < HARDLY_MATTERS);
        best.map(|&(action, _)| action)
    }

    pub fn blocks(&self) -> Vec<Block> {
        own_hand(&self.0)
    }
}
