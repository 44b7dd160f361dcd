//! The findings as rows, and in words.

use super::evidence::{Evidence, Test, shares};
use super::fault::Fault;
use crate::game::matches::Score;
use crate::language::{Language, tr, translated};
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
    /// In English, as CSV and JSON always are.
    pub fault: Fault,
    /// Its sentence in the reader's language.
    pub told: String,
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
    /// The same tests, for CSV and JSON.
    pub english_tests: Vec<Test>,
    pub risk: f64,
}

impl Verdict {
    /// `hints` are flags that would explain the findings.
    pub fn answer(&self, hints: &[String]) -> (Answer, bool) {
        let tests = self.shuffle.iter().flat_map(|(_, _, evidence)| &evidence.tests);
        let unfair: Vec<&Test> = tests.filter(|test| test.p <= self.risk).collect();
        let mut lines = vec![self.title.clone(), counted(self.rows, "deal")];
        lines.extend(self.start.map(|[first, second]| {
            tr!("The matches start from {first} to {second}", first, second)
        }));
        lines.extend([String::new(), tr!("The rules")]);
        lines.extend(self.of_rules());
        lines.extend([String::new(), tr!("The shuffle")]);
        lines.extend(self.of_shuffle(&unfair));
        for flags in hints {
            lines.extend([
                String::new(),
                tr!("A house rule may explain this. Check again with {flags}", flags),
            ]);
        }
        let failed = self.english_tests.iter().filter(|test| test.p <= self.risk);
        let rows: Vec<Vec<Cell>> = Language::English
            .speak(|| failed.map(shuffle_row).chain(self.found.iter().map(rules_row)).collect());
        let has_finding = !rows.is_empty();
        (Answer::new(&lines, &COLUMNS, rows), has_finding)
    }

    fn of_rules(&self) -> Vec<String> {
        let games = counted(self.games, if self.is_match { "match" } else { "game" });
        let mut lines = vec![match (self.faults, self.games) {
            (0, 0) => tr!("  Every deal is possible. With no moves, no play was checked."),
            (0, _) => tr!("  No rule is broken in {games}.", games),
            (1, _) => tr!("  Found: a rule is broken once."),
            (faults, _) => tr!("  Found: rules are broken {} times.", grouped(faults)),
        }];
        let shown = self.found.iter().take(SHOWN);
        lines.extend(
            shown.map(|found| hanging("  - ", &tr!("In {}: {}", found.subject(), found.told))),
        );
        lines.extend(more(self.faults));
        let is_of_size = self.found.iter().all(|found| found.fault.test == "hand_size");
        if is_of_size && 2 * self.faults > self.rows {
            lines.push(tr!("  The first row sets the table's size, so look at that row too."));
        }
        lines
    }

    fn of_shuffle(&self, unfair: &[&Test]) -> Vec<String> {
        let Some((deals, noun, evidence)) = &self.shuffle else {
            return vec![tr!("  No deal could be tested.")];
        };
        let noun = translated(noun);
        let (tests, one_in) = (
            counted(evidence.tests.len() as u64, "test"),
            grouped(self.risk.recip().round() as u64),
        );
        let Some(first) = unfair.first() else {
            let hidden = match evidence.blind_spot(self.risk) {
                (fair, Some(share)) => {
                    let [share, fair] = shares(share, fair);
                    tr!(
                        "  That is no proof. A seat could get one {noun} in up to {share} of deals, in place of {fair}, and be missed at least half the time. More deals narrow that.",
                        noun,
                        share,
                        fair
                    )
                }
                _ => tr!(
                    "  That says little. With so few deals, a seat could get one {noun} every time and be missed. Note down more of them.",
                    noun
                ),
            };
            return vec![
                tr!("  Nothing unusual in {}, by {tests}.", counted(*deals, "deal"), tests),
                hidden,
            ];
        };
        let mut lines = vec![tr!(
            "  Found: the deals fail {} of {tests}.",
            grouped(unfair.len() as u64),
            tests
        )];
        lines.extend(unfair.iter().take(SHOWN).map(|test| hanging("  - ", &test.sentence)));
        lines.extend(more(unfair.len() as u64));
        let odds = match first.p {
            ..1e-9 => tr!("less than once in a billion logs"),
            p => tr!("at most once in {} logs", grouped(p.recip() as u64)),
        };
        lines.push(tr!("  A fair shuffle looks this odd {odds}, and raises any alarm at most once in {one_in}. That shows a lean, not who or what caused it, and only if no deals were left out of the log.", odds, one_in));
        lines
    }
}

impl Found {
    fn subject(&self) -> String {
        let (game, line) = (&self.game, self.fault.line);
        match &self.file {
            None if game.is_empty() => tr!("line {line}", line),
            None => tr!("game {game} (line {line})", game, line),
            Some(file) if game.is_empty() => tr!("{file}, line {line}", file, line),
            Some(file) => tr!("game {game} ({file}, line {line})", game, file, line),
        }
    }
}

fn more(findings: u64) -> Option<String> {
    let rest = findings.checked_sub(SHOWN as u64).filter(|&rest| rest > 0)?;
    Some(tr!("  - And {} more; --format csv lists up to 1,000 of them.", grouped(rest)))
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
