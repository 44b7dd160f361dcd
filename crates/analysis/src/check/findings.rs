//! The findings of a check, as text and as CSV rows.

use serde_json::Value;
use simstats_core::report::records::Records;
use simstats_core::{
    Block, Cell, Confidence, Document, Field, Locale, Noun, grouped, join, tr, translated,
};

use crate::check::*;

pub(super) const COLUMNS: [&str; 7] =
    ["kind", "test", "subject", "observed", "expected", "p_adjusted", "finding"];
/// The most broken rules, and the most failed shuffle tests, that the text lists.
const SHOWN: usize = 5;

/// The answer of `check`, in either game.
pub struct Findings {
    pub document: Document,
    /// A row for each finding, in English.
    pub records: Records,
    /// Sets of house rules, each of which would explain some findings.
    pub(super) hints: Vec<Vec<String>>,
    /// The notes on how the files were read.
    pub notes: Vec<String>,
}

impl Findings {
    pub fn is_empty(&self) -> bool {
        self.records.rows.is_empty()
    }

    /// The suggested sets of house rules, as JSON for the web page's form. Each is an object from a
    /// rule's name to its value, or to null for a flag that takes none.
    pub fn hints(&self) -> Value {
        let object = |hint: &Vec<String>| Value::from_iter(hint.iter().map(|it| Field(it).parts()));
        self.hints.iter().map(object).collect()
    }
}

impl<R: Referee> Checker<R> {
    /// Runs the tests of the shuffle, and collects all findings.
    pub fn finish(mut self, confidence: Confidence) -> Findings {
        let alpha = 1.0 - confidence.level();
        let RuleFindings { faults, draws, notes, other_rules, .. } = self.rules.finish();
        let referee = &self.rules.referee;
        let mut hints = Vec::from_iter(other_rules);
        let mut shuffle = None;
        if let Some((_, deals)) = self.deals.as_mut().filter(|(_, deals)| deals.count > 0) {
            let held = |piece: &usize| deals.held.iter().any(|held| held[*piece] > 0);
            let seen = (0..64).filter(held).map(|piece| 1 << piece).sum();
            let most = deals.ceiling(alpha);
            let tests = shuffle.insert(ShuffleTests::of(deals, &draws, alpha));
            if !tests.failed().is_empty() {
                hints.extend(referee.explain_shuffle(seen, most).map(|field| vec![field]));
            }
        }
        hints.dedup();
        self.notes.dedup();
        self.notes.extend(notes);
        let mut document = self.document(&faults, shuffle.as_ref());
        for flags in hints.iter().map(|fields| flags(fields)) {
            let hint = tr!("A house rule may explain this. Check again with {flags}");
            document.paragraph([Block::Sentence(hint)]);
        }
        let failed = shuffle.iter().flat_map(ShuffleTests::failed).map(shuffle_row);
        let rows = failed.chain(faults.found.iter().map(rules_row));
        let records = Locale::default().apply(|| Records::new(&COLUMNS, rows.collect()));
        Findings { document, records, hints, notes: self.notes }
    }

    /// The findings for people. There are no tests of the `shuffle` if no deal was valid.
    fn document(&self, faults: &Faults, shuffle: Option<&ShuffleTests>) -> Document {
        let mut document = Document::titled(self.rules.referee.title());
        document.say(Noun::DEAL.counted(self.rows));
        if let Some([first, second]) = self.rules.start {
            document.say(tr!("The matches start from {first} to {second}"));
        }
        document.paragraph(self.notes.iter().cloned().map(Block::Note));
        document.push(Block::Heading(tr!("The rules")));
        document.extend(self.rules_section(faults));
        document.push(Block::Heading(tr!("The shuffle")));
        document.extend(shuffle_section(shuffle));
        document
    }

    fn rules_section(&self, faults: &Faults) -> Vec<Block> {
        let RuleCheck { referee, games: played, .. } = &self.rules;
        let games = if referee.is_match() { Noun::MATCH } else { Noun::GAME }.counted(*played);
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
}

fn shuffle_section(shuffle: Option<&ShuffleTests>) -> Vec<Block> {
    let Some(shuffle) = shuffle else {
        return vec![Block::Detail(tr!("No deal could be tested."))];
    };
    let tests = Noun::TEST.counted(shuffle.all.len() as u64);
    let mut failed = shuffle.failed();
    let Some(&worst) = failed.first() else {
        let deals = Noun::DEAL.counted(shuffle.deals);
        let nothing = tr!("Nothing unusual in {deals}, by {tests}.");
        return vec![Block::Detail(nothing), Block::Detail(detection_limit(shuffle))];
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
    let one_in = grouped(shuffle.alpha.recip().round() as u64);
    blocks.push(Block::Detail(tr!("A fair shuffle looks this odd {odds}, and raises an alarm in at most one check in {one_in}. That shows a bias, not who or what caused it, and only if no deals were left out of the log.")));
    blocks
}

/// The sentence that says how large a bias the tests could have missed.
fn detection_limit(shuffle: &ShuffleTests) -> String {
    let noun = shuffle.noun.one();
    let (fair, Some(share)) = shuffle.detection_limit() else {
        return tr!(
            "That says little. With so few deals, a seat could get a given {noun} every time without an alarm. Note down more of them."
        );
    };
    let [share, fair] = shares(share, fair);
    tr!(
        "That is no proof. A seat could get a given {noun} in up to {share} of deals, not {fair}, and half of all checks would miss it. More deals narrow that."
    )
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
