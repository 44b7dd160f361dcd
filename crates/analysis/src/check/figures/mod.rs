//! The check of reported figures: a sheet with a row for each simulator, such as a class's answers
//! to one exercise. docs/checking.md has the method.
//!
//! The `sheet` is read into entries, one for each simulator. The [`Judge`] tests each entry against
//! the `reference` figures of each strategy, and looks for a house rule that explains an entry that
//! fits none. The `verdict` reports the results.

mod reference;
mod sheet;
#[cfg(test)]
mod tests;
mod verdict;

use std::collections::HashMap;
use std::io::{Cursor, Read};
use std::rc::Rc;

pub use reference::ReferenceRun;
use reference::{Expectation, Truth};
use sheet::{Claim, Entry, Figure, FigureSheet, Names, Reading, Unit};
use simstats_core::report::read::FileError;
use simstats_core::{
    Confidence, Error, Language, Locale, Result, Watch, require, set_of, sort_by, sort_by_key,
    unnumbered,
};
use verdict::{Failure, Verdict};

use crate::check::{Findings, Log, Referee, Stop};

/// The most bytes in a sheet.
const MAX_BYTES: usize = 1 << 20;
/// The part of the risk of a false alarm that is spent on the reference figures' own error.
const REFERENCE_SHARE: f64 = 0.2;
/// The most sets of house rules that are tried on an entry.
const MAX_HOUSE_RULES: usize = 16;

/// The check of one or more sheets of figures.
pub struct FigureCheck<R> {
    referee: R,
    /// The strategies to try, each with its seats' names separated by commas.
    strategies: Vec<String>,
    /// The languages in which a column may have a report's caption.
    languages: Vec<Language>,
    sheet: FigureSheet,
}

impl<R: Referee> FigureCheck<R> {
    /// A check against the strategies that are `seated` around the table or, if there are none,
    /// against each one that a student would write.
    pub fn new(referee: R, seated: &[String], languages: &[Language]) -> Result<FigureCheck<R>> {
        for name in seated.iter().map(|name| name.trim().to_lowercase()) {
            require!(
                !["search", "expert"].contains(&unnumbered(&name)),
                "{--strategy} {name} plays too slowly to give the true figures; try sharp"
            );
        }
        let strategies = match seated {
            [] => R::CLASSIC_STRATEGIES.iter().map(|&name| name.into()).collect(),
            names => vec![names.join(",")],
        };
        let (languages, sheet) = (languages.into(), FigureSheet::default());
        Ok(FigureCheck { referee, strategies, languages, sheet })
    }

    pub fn is_empty(&self) -> bool {
        self.sheet.entries.is_empty()
    }

    /// Reads the file `name` if it is a sheet of figures. Any other file is returned whole.
    pub fn read<'a>(&mut self, name: &str, mut file: Log<'a>) -> Result<Option<Log<'a>>, Stop> {
        let mut head = Vec::new();
        let is_read = file.bytes.by_ref().take(MAX_BYTES as u64 + 1).read_to_end(&mut head).is_ok();
        let run = ReferenceRun { games: 1, may_count: false, watch: file.watch };
        let names = || {
            let report = self.referee.reference(&self.strategies[0], run)?;
            Ok(Names::of(&report, &self.languages))
        };
        // The reader of logs meets an error of reading again, and words it.
        if is_read && self.sheet.read(&head, (name, file.name.is_some()), &names)? {
            return Ok(None);
        }
        Ok(Some(Log { bytes: Box::new(Cursor::new(head).chain(file.bytes)), ..file }))
    }

    /// Plays the reference runs, and judges every entry.
    pub fn finish(self, confidence: Confidence, watch: &Watch) -> Result<Findings> {
        let verdicts = Judge::new(&self, confidence, watch).verdicts(&self.sheet.entries)?;
        let hints = verdicts.iter().filter_map(|it| it.failure.as_ref()?.house_rule.clone());
        let hints = Vec::from_iter(set_of(hints));
        let document = self.document(&verdicts, 1.0 - confidence.level());
        let records = Locale::default().apply(|| self.records(&verdicts));
        Ok(Findings { document, records, hints, notes: self.sheet.notes })
    }
}

/// The length of a reference run, as the number that a full run's games are divided by.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Effort {
    /// Enough to rule most house rules out at once.
    Screen = 100,
    /// Enough to suggest a house rule.
    Hint = 10,
    Full = 1,
}

/// A reference run, by the indices of its table and of its strategy.
type RunKey = (usize, usize, Effort);

/// The tests of entries, with the reference figures that they have needed so far.
struct Judge<'a, R> {
    /// The table that was given, and then the same with each set of house rules.
    tables: Vec<(Vec<String>, R)>,
    strategies: &'a [String],
    figures: &'a [Figure],
    /// The true value of each of the `figures`, if the run's table has that figure.
    truths: HashMap<RunKey, Rc<[Option<Truth>]>>,
    /// The most games that an entry has.
    games: u64,
    watch: &'a Watch,
    confidence: Confidence,
    /// The Bonferroni factor of each figure's p-value.
    factor: f64,
}

impl<'a, R: Referee> Judge<'a, R> {
    fn new(check: &'a FigureCheck<R>, confidence: Confidence, watch: &'a Watch) -> Self {
        let FigureCheck { referee, strategies, sheet, .. } = check;
        let mut tables = referee.alternatives();
        tables.retain(|(rules, other)| rules.len() <= 2 && other.is_match() == referee.is_match());
        sort_by_key(&mut tables, |(rules, _)| rules.len());
        tables.truncate(1 + MAX_HOUSE_RULES);
        let games = sheet.entries.iter().map(|entry| entry.games).max().unwrap_or(1);
        let (figures, truths) = (&sheet.figures[..], HashMap::new());
        Judge { tables, strategies, figures, truths, games, watch, confidence, factor: 1.0 }
    }

    fn verdicts(&mut self, entries: &[Entry]) -> Result<Vec<Verdict>> {
        let claims: usize = entries.iter().map(|entry| entry.claims.len()).sum();
        self.factor = claims as f64 / (1.0 - REFERENCE_SHARE);
        entries.iter().map(|entry| self.judge(entry)).collect()
    }

    fn judge(&mut self, entry: &Entry) -> Result<Verdict> {
        self.watch.ensure_running()?;
        let mut trials = Vec::new();
        for strategy in 0..self.strategies.len() {
            let tests = self.tests(entry, (0, strategy, Effort::Full))?;
            let p_values = tests.iter().flatten().map(Expectation::p_value);
            trials.push((strategy, Vec::from_iter(p_values), tests));
        }
        let least = |p_values: &[f64]| p_values.iter().copied().fold(1.0, f64::min);
        // The floor keeps one gross error from choosing the nearest strategy alone.
        let surprise = |p_values: &[f64]| -p_values.iter().map(|p| p.max(1e-12).ln()).sum::<f64>();
        let fitting = trials.iter().filter(|(_, p_values, _)| least(p_values) > self.level());
        let fits = Vec::from_iter(fitting.map(|(strategy, ..)| *strategy));
        let p = trials.iter().map(|(_, p_values, _)| least(p_values)).fold(0.0, f64::max);
        trials.retain(|(strategy, ..)| fits.is_empty() || fits.contains(strategy));
        let nearest = trials.into_iter().min_by(|a, b| surprise(&a.1).total_cmp(&surprise(&b.1)));
        let (nearest, p_values, tests) = nearest.expect("a strategy is tried");
        let tests = tests.expect("the given table has each figure");
        if !fits.is_empty() {
            let hidden = tests.iter().map(Expectation::hidden).collect();
            return Ok(Verdict { entry: entry.clone(), fits, hidden, failure: None });
        }
        self.refuse_doubt(entry)?;
        let mut failed =
            Vec::from_iter((0..tests.len()).filter(|&at| p_values[at] <= self.level()));
        // Several p-values may round to 0, and the order of the columns must not choose among them.
        sort_by_key(&mut failed, |&at| self.figures[entry.claims[at].figure].name());
        sort_by(&mut failed, |&a, &b| p_values[a].total_cmp(&p_values[b]));
        let (range, house_rule) = (tests[failed[0]].range(), self.house_rule(entry)?);
        let failure = Some(Failure { nearest, failed, range, p: p * self.factor, house_rule });
        Ok(Verdict { entry: entry.clone(), fits, hidden: Vec::new(), failure })
    }

    /// Fails if an `entry` that fits no strategy would fit one with its bare numbers in another
    /// unit, since the verdict would then rest on a guess.
    fn refuse_doubt(&mut self, entry: &Entry) -> Result {
        for unit in [Unit::Count, Unit::Share, Unit::Percentage] {
            let Some((doubt, other)) = entry.read_as(unit) else { continue };
            for strategy in 0..self.strategies.len() {
                if self.fits(&other, (0, strategy, Effort::Full))? {
                    let error = FileError { line: entry.line, cause: doubt };
                    return Err(Error::Failed(error.sentence(&entry.file)));
                }
            }
        }
        Ok(())
    }

    /// The fewest house rules under which `entry` fits a strategy.
    fn house_rule(&mut self, entry: &Entry) -> Result<Option<Vec<String>>> {
        for table in 1..self.tables.len() {
            for strategy in 0..self.strategies.len() {
                // A shorter run has wider ranges, which must not be what lets the entry fit.
                if self.fits(entry, (table, strategy, Effort::Screen))?
                    && !self.fits(entry, (0, strategy, Effort::Hint))?
                    && self.fits(entry, (table, strategy, Effort::Hint))?
                {
                    return Ok(Some(self.tables[table].0.clone()));
                }
            }
        }
        Ok(None)
    }

    fn fits(&mut self, entry: &Entry, run: RunKey) -> Result<bool> {
        let tests = self.tests(entry, run)?;
        Ok(tests.is_some_and(|tests| tests.iter().all(|test| test.p_value() > self.level())))
    }

    /// The p-value up to which a figure fails.
    fn level(&self) -> f64 {
        (1.0 - self.confidence.level()) / self.factor
    }

    /// The test of each claim of `entry`, or `None` if the `run` lacks one of its figures.
    fn tests(&mut self, entry: &Entry, run: RunKey) -> Result<Option<Vec<Expectation>>> {
        let truths = self.truths(run)?;
        let test = |claim: &Claim| {
            Some(truths[claim.figure].as_ref()?.test(claim.reading, entry.games, self.level()))
        };
        Ok(entry.claims.iter().map(test).collect())
    }

    fn truths(&mut self, key @ (table, strategy, effort): RunKey) -> Result<Rc<[Option<Truth>]>> {
        if !self.truths.contains_key(&key) {
            let run = ReferenceRun::against(self.games, effort, self.watch);
            let mut report = self.tables[table].1.reference(&self.strategies[strategy], run)?;
            // A report's interval may miss twice as often as it states.
            let intervals = 2 * self.figures.len() * self.strategies.len();
            report.confidence = self.confidence.sharing(REFERENCE_SHARE / intervals as f64);
            self.truths.insert(key, self.figures.iter().map(|it| Truth::of(&report, it)).collect());
        }
        Ok(self.truths[&key].clone())
    }
}
