//! The findings of a check, as text and as CSV rows.

use serde_json::Value;
use simstats_core::report::records::Records;
use simstats_core::{Block, Cell, Document, Field, Locale, Noun, grouped, join, tr, translated};

use crate::check::*;

pub(super) const COLUMNS: [&str; 7] =
    ["kind", "test", "subject", "observed", "expected", "p_adjusted", "finding"];
/// The most broken rules, and the most failed shuffle tests, that the text lists.
const SHOWN: usize = 5;

/// The answer of `check`, in either game.
pub struct Findings {
    pub(super) subject: Subject,
    /// Sets of house rules, each of which would explain some findings.
    pub(super) hints: Vec<Vec<String>>,
    /// The notes on how the files were read.
    pub notes: Vec<String>,
}

/// What was checked, with its results.
pub(super) enum Subject {
    Log(Box<LogFindings>),
    Figures(FigureFindings),
}

pub(super) struct LogFindings {
    pub(super) title: String,
    /// The number of deals that were read.
    pub(super) rows: u64,
    pub(super) is_match: bool,
    pub(super) rules: RuleFindings,
    /// The columns whose values were not compared with the rules.
    pub(super) unchecked: Vec<String>,
    /// The tests of the shuffle, unless no deal was valid.
    pub(super) shuffle: Option<ShuffleTests>,
    /// The significance level: the chance that a fair log fails any test of the shuffle.
    pub(super) alpha: f64,
}

impl Findings {
    pub fn is_empty(&self) -> bool {
        self.records().rows.is_empty()
    }

    /// A row for each finding, in English.
    pub fn records(&self) -> Records {
        Locale::default().apply(|| match &self.subject {
            Subject::Log(log) => log.records(),
            Subject::Figures(figures) => figures.records(),
        })
    }

    pub fn document(&self) -> Document {
        match &self.subject {
            Subject::Log(log) => log.document(&self.notes, &self.hints),
            Subject::Figures(figures) => figures.document(&self.notes),
        }
    }

    /// The suggested sets of house rules, as JSON for the web page's form. Each is an object from a
    /// rule's name to its value, or to null for a flag that takes none.
    pub fn hints(&self) -> Value {
        let object = |hint: &Vec<String>| Value::from_iter(hint.iter().map(|it| Field(it).parts()));
        self.hints.iter().map(object).collect()
    }
}

impl LogFindings {
    fn records(&self) -> Records {
        let shuffle = self.failed_tests().into_iter().map(shuffle_row);
        let rules = self.rules.faults.found.iter().map(rules_row);
        Records::new(&COLUMNS, shuffle.chain(rules).collect())
    }

    fn document(&self, notes: &[String], hints: &[Vec<String>]) -> Document {
        let mut document = Document::titled(self.title.clone());
        document.say(Noun::DEAL.counted(self.rows));
        if let Some([first, second]) = self.rules.start {
            document.say(tr!("The matches start from {first} to {second}"));
        }
        document.paragraph(notes.iter().cloned().map(Block::Note));
        document.push(Block::Heading(tr!("The rules")));
        document.extend(self.rules_section());
        document.push(Block::Heading(tr!("The shuffle")));
        document.extend(self.shuffle_section());
        for flags in hints.iter().map(|fields| flags(fields)) {
            let hint = tr!("A house rule may explain this. Check again with {flags}");
            document.paragraph([Block::Sentence(hint)]);
        }
        document
    }

    fn failed_tests(&self) -> Vec<&Test> {
        let tests = self.shuffle.iter().flat_map(|shuffle| &shuffle.all);
        tests.filter(|test| test.p <= self.alpha).collect()
    }

    fn rules_section(&self) -> Vec<Block> {
        let RuleFindings { games: played, faults, .. } = &self.rules;
        let games = if self.is_match { Noun::MATCH } else { Noun::GAME }.counted(*played);
        let mut blocks = vec![Block::Detail(match (faults.count, played) {
            (0, 0) => tr!("Every deal is possible. With no moves, no play was checked."),
            (0, _) => tr!("No rule is broken in {games}."),
            (1, _) => tr!("Found: a rule is broken once."),
            (count, _) => tr!("Found: rules are broken {times} times.", times = grouped(count)),
        })];
        for fault in faults.found.iter().take(SHOWN) {
            let (game, finding) = (fault.location(), &fault.sentence);
            blocks.push(Block::Item(tr!("In {game}: {finding}")));
        }
        blocks.extend(more(faults.count));
        if let Some(games) = faults.setting.last().filter(|_| faults.count > 1) {
            let games = translated(games);
            let remark = tr!("Only {games} differ. Traditions settle those in different ways.");
            blocks.push(Block::Detail(remark));
        }
        if !self.unchecked.is_empty() {
            let columns = join(&self.unchecked, ", ");
            blocks.push(Block::Detail(tr!("Not compared with the rules: {columns}.")));
        }
        blocks
    }

    fn shuffle_section(&self) -> Vec<Block> {
        let Some(shuffle) = &self.shuffle else {
            return vec![Block::Detail(tr!("No deal could be tested."))];
        };
        let tests = Noun::TEST.counted(shuffle.all.len() as u64);
        let mut failed = self.failed_tests();
        let Some(&worst) = failed.first() else {
            let deals = Noun::DEAL.counted(shuffle.deals);
            let nothing = tr!("Nothing unusual in {deals}, by {tests}.");
            return vec![Block::Detail(nothing), Block::Detail(self.detection_limit(shuffle))];
        };
        plainest_first(&mut failed);
        let count = failed.len() as u64;
        let mut blocks = vec![Block::Detail(tr!("Found: {cause}", cause = failed[0].sentence))];
        if count > 1 {
            let failed = grouped(count);
            let remark = tr!("In all, the deals fail {failed} of {tests}. The others:");
            blocks.push(Block::Detail(remark));
        }
        let others = failed.iter().take(SHOWN).skip(1);
        blocks.extend(others.map(|test| Block::Item(test.sentence.to_string())));
        blocks.extend(more(count));
        let odds = match worst.p {
            ..1e-9 => tr!("less than once in a billion logs"),
            p => tr!("at most once in {logs} logs", logs = grouped(p.recip() as u64)),
        };
        let one_in = grouped(self.alpha.recip().round() as u64);
        blocks.push(Block::Detail(tr!("A fair shuffle looks this odd {odds}, and raises any alarm at most once in {one_in}. That shows a lean, not who or what caused it, and only if no deals were left out of the log.")));
        blocks
    }

    /// The sentence that says how large a bias the tests could have missed.
    fn detection_limit(&self, shuffle: &ShuffleTests) -> String {
        let noun = shuffle.noun.one();
        let (fair, Some(share)) = shuffle.detection_limit(self.alpha) else {
            return tr!(
                "That says little. With so few deals, a seat could get one {noun} every time and be missed. Note down more of them."
            );
        };
        let [share, fair] = shares(share, fair);
        tr!(
            "That is no proof. A seat could get one {noun} in up to {share} of deals, in place of {fair}, and be missed at least half the time. More deals narrow that."
        )
    }
}

/// A set of house rules as the user would enter them, such as `--redeal 5`.
pub(super) fn flags(fields: &[String]) -> String {
    join(fields.iter().map(|field| Field(field)), " ")
}

/// The line that counts the `findings` that are not shown, if there are any.
fn more(findings: u64) -> Option<Block> {
    let rest = grouped(findings.checked_sub(SHOWN as u64).filter(|&rest| rest > 0)?);
    Some(Block::Item(tr!("And {rest} more; {--format csv} lists up to 1,000 of them.")))
}

fn shuffle_row(test: &Test) -> Vec<Cell> {
    let names = ["shuffle", test.family, &test.subject].map(Cell::text);
    let figures = [test.observed, test.expected].map(Cell::fraction);
    let verdict = [Cell::tiny(test.p), Cell::text(test.sentence.to_string())];
    names.into_iter().chain(figures).chain(verdict).collect()
}

fn rules_row(fault: &Fault) -> Vec<Cell> {
    let Fault { test, observed, expected, sentence, .. } = fault;
    let (subject, sentence) = (fault.location(), sentence.to_string());
    ["rules", test, &subject, observed, expected, "", &sentence].map(Cell::text).into()
}
