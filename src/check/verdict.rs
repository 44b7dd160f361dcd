//! The findings as rows, and in words.

use super::evidence::{Evidence, Test, shares};
use super::referee::Fault;
use crate::game::matches::Score;
use crate::report::answer::Answer;
use crate::report::csv::Cell;
use crate::text::{counted, grouped, hanging};

const COLUMNS: [&str; 7] =
    ["kind", "test", "subject", "observed", "expected", "p_adjusted", "finding"];
const SHOWN: usize = 5;

/// A game that broke a rule.
pub(super) struct Found {
    pub game: String,
    pub file: Option<String>,
    pub fault: Fault,
}

pub(super) struct Verdict {
    pub title: String,
    pub rows: u64,
    /// Those that have moves.
    pub games: u64,
    pub is_match: bool,
    pub start: Option<Score>,
    /// The first of the `faults`.
    pub found: Vec<Found>,
    pub faults: u64,
    /// The deals that were tested, and what their pieces are called.
    pub shuffle: Option<(u64, &'static str, Evidence)>,
    pub risk: f64,
}

impl Verdict {
    /// `hints` are flags that would explain the findings.
    pub fn answer(&self, hints: &[String]) -> (Answer, bool) {
        let tests = self.shuffle.iter().flat_map(|(_, _, evidence)| &evidence.tests);
        let unfair: Vec<&Test> = tests.filter(|test| test.p <= self.risk).collect();
        let mut lines = vec![self.title.clone(), counted(self.rows, "deal")];
        lines.extend(
            self.start.map(|[first, second]| format!("The matches start from {first} to {second}")),
        );
        lines.extend([String::new(), "The rules".into()]);
        lines.extend(self.of_rules());
        lines.extend([String::new(), "The shuffle".into()]);
        lines.extend(self.of_shuffle(&unfair));
        for flags in hints {
            lines.extend([
                String::new(),
                format!("A house rule may explain this. Check again with {flags}"),
            ]);
        }
        let rows: Vec<Vec<Cell>> = unfair
            .iter()
            .map(|test| shuffle_row(test))
            .chain(self.found.iter().map(rules_row))
            .collect();
        let has_finding = !rows.is_empty();
        (Answer::new(&lines, &COLUMNS, rows), has_finding)
    }

    fn of_rules(&self) -> Vec<String> {
        let games = counted(self.games, if self.is_match { "match" } else { "game" });
        let mut lines = vec![match (self.faults, self.games) {
            (0, 0) => "  Every deal is possible. With no moves, no play was checked.".into(),
            (0, _) => format!("  No rule is broken in {games}."),
            (1, _) => "  Found: a rule is broken once.".into(),
            (faults, _) => format!("  Found: rules are broken {} times.", grouped(faults)),
        }];
        let shown = self.found.iter().take(SHOWN);
        lines.extend(shown.map(|found| {
            hanging("  - ", &format!("In {}: {}", found.subject(), found.fault.sentence))
        }));
        lines.extend(more(self.faults));
        lines
    }

    fn of_shuffle(&self, unfair: &[&Test]) -> Vec<String> {
        let Some((deals, noun, evidence)) = &self.shuffle else {
            return vec!["  No deal could be tested.".into()];
        };
        let (tests, one_in) = (
            counted(evidence.tests.len() as u64, "test"),
            grouped(self.risk.recip().round() as u64),
        );
        let Some(first) = unfair.first() else {
            let hidden = match evidence.blind_spot(self.risk) {
                (fair, Some(share)) => {
                    let [share, fair] = shares(share, fair);
                    format!(
                        "  That is no proof. A seat could get one {noun} in up to {share} of deals, in place of {fair}, and be missed at least half the time. More deals narrow that."
                    )
                }
                _ => format!(
                    "  That says little. With so few deals, a seat could get one {noun} every time and be missed. Note down more of them."
                ),
            };
            return vec![
                format!("  Nothing unusual in {}, by {tests}.", counted(*deals, "deal")),
                hidden,
            ];
        };
        let mut lines =
            vec![format!("  Found: the deals fail {} of {tests}.", grouped(unfair.len() as u64))];
        lines.extend(unfair.iter().take(SHOWN).map(|test| hanging("  - ", &test.sentence)));
        lines.extend(more(unfair.len() as u64));
        let odds = match first.p {
            ..1e-9 => "less than once in a billion logs".into(),
            p => format!("at most once in {} logs", grouped(p.recip() as u64)),
        };
        lines.push(format!("  A fair shuffle looks this odd {odds}, and raises any alarm at most once in {one_in}. That shows a lean, not who or what caused it, and only if no deals were left out of the log."));
        lines
    }
}

impl Found {
    fn subject(&self) -> String {
        let (game, line) = (&self.game, self.fault.line);
        match &self.file {
            None if game.is_empty() => format!("line {line}"),
            None => format!("game {game} (line {line})"),
            Some(file) if game.is_empty() => format!("{file}, line {line}"),
            Some(file) => format!("game {game} ({file}, line {line})"),
        }
    }
}

fn more(findings: u64) -> Option<String> {
    let rest = findings.checked_sub(SHOWN as u64).filter(|&rest| rest > 0)?;
    Some(format!("  - And {} more; --format csv lists up to 1,000 of them.", grouped(rest)))
}

fn shuffle_row(test: &Test) -> Vec<Cell> {
    let mut cells = vec![Cell::text("shuffle"), Cell::text(test.family), Cell::text(&test.subject)];
    cells.extend([
        Cell::fraction(test.observed),
        Cell::fraction(test.expected),
        Cell::tiny(test.p),
    ]);
    cells.push(Cell::text(&test.sentence));
    cells
}

fn rules_row(found: &Found) -> Vec<Cell> {
    let Fault { test, observed, expected, sentence, .. } = &found.fault;
    ["rules", test, &found.subject(), observed, expected, "", sentence].map(Cell::text).into()
}
