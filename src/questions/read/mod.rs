//! The commands that read files: `check` tests other programs' logs or figures, and `merge` joins
//! saved reports.

#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::path::PathBuf;
use std::rc::Rc;

use clap::Args;
use simstats_analysis::check::{Checker, FigureCheck, Log, Referee, Stop};
use simstats_core::report::merge::Merger;
use simstats_core::report::read::{self, SavedReports};
use simstats_core::{Confidence, Error, Language, Result, invalid, is_unprintable, require, tr};

use crate::questions::{Answer, Context, GAMES, Input, Question, TableArgs, values};
use crate::translation::PORTUGUESE;

/// The languages of the captions that a sheet's columns may have.
const LANGUAGES: [Language; 2] = [Language::ENGLISH, PORTUGUESE];

/// The `check` command.
#[derive(Debug, Args)]
pub(crate) struct Check<T: TableArgs> {
    /// CSV in the columns of --log, of which only hand_1 is required, or a sheet of figures with a column games; '-' is standard input
    #[arg(value_name = "LOG", required = true)]
    logs: Vec<PathBuf>,
    /// How sure a finding must be: at 99%, at most 1 fair log in 100 has one [default: 95%]
    #[arg(long, value_name = "C", value_parser = values::confidence)]
    confidence: Option<Confidence>,
    /// For a sheet of figures, the strategies by seat [default: each that a student would write]
    #[arg(long, value_name = "A[,B…]", value_delimiter = ',')]
    strategy: Vec<String>,
    #[command(flatten)]
    table: T,
}

impl<T: TableArgs> Question for Check<T> {
    fn answer(&self, context: &mut Context) -> Result<Answer> {
        require!(!self.logs.is_empty(), "name at least one file");
        let mut checker = Checker::new(self.table.referee()?, T::OTHER);
        let mut figures = FigureCheck::new(self.table.referee()?, &self.strategy, &LANGUAGES)?;
        let mut has_log = false;
        read_each(&self.logs, context, &mut |name, file| {
            let log = figures.read(name, file)?;
            has_log |= log.is_some();
            match log {
                _ if has_log && !figures.is_empty() => {
                    Err(Stop::Refused(invalid!("check logs and sheets of figures apart")))
                }
                Some(_) if !self.strategy.is_empty() => Err(Stop::Refused(invalid!(
                    "{--strategy} is for a sheet of figures, and {name} has no column games, or has hands"
                ))),
                log => log.map_or(Ok(()), |log| T::Referee::read(&mut checker, log)),
            }
        })?;
        let confidence = self.confidence.unwrap_or_default();
        Ok(Answer::Findings(match has_log {
            true => checker.finish(confidence),
            false => figures.finish(confidence, &context.watch)?,
        }))
    }

    fn files(&mut self) -> Option<&mut Vec<PathBuf>> {
        Some(&mut self.logs)
    }
}

/// Opens each of the files at `paths`, and gives it to `read` after its name.
pub(super) fn read_each(
    paths: &[PathBuf],
    context: &mut Context,
    read: &mut dyn FnMut(&str, Log) -> Result<(), Stop>,
) -> Result {
    let mut names = HashSet::new();
    for path in paths {
        let (name, bytes) = (context.open)(path)?;
        let name = name.replace(is_unprintable, "?");
        let is_new = names.insert(name.clone());
        require!(is_new, "{name} is given twice, and its deals would look repeated; give it once");
        let shown = (paths.len() > 1).then_some(name.as_str());
        let read = read(&name, Log { bytes, name: shown, watch: &context.watch });
        read.map_err(|stop| match stop {
            Stop::Unreadable(error) => Error::Failed(error.sentence(&name)),
            Stop::Refused(error) => error,
        })?;
    }
    Ok(())
}

/// The `merge` command.
#[derive(Debug, Args)]
pub(crate) struct Merge {
    /// CSV reports: shards, checkpoints or whole runs, also as a spreadsheet saves them; * and ? work in any shell
    #[arg(value_name = "REPORT", required = true)]
    reports: Vec<PathBuf>,
    /// Accept a run whose first or last games are missing
    #[arg(long)]
    partial: bool,
    /// The confidence of the intervals, as in 99% or 0.99 [default: that of the reports]
    #[arg(long, value_name = "C", value_parser = values::confidence)]
    confidence: Option<Confidence>,
}

/// Reads a saved CSV report. An error names the file.
pub(crate) fn read_report((name, mut source): Input) -> Result<SavedReports> {
    read::read(&mut source, &GAMES).map_err(|error| Error::Failed(error.sentence(name)))
}

impl Question for Merge {
    fn answer(&self, context: &mut Context) -> Result<Answer> {
        require!(!self.reports.is_empty(), "name at least one file");
        let mut merger = Merger::default();
        let mut stated = Vec::new();
        for path in &self.reports {
            let file = (context.open)(path)?;
            let name = Rc::from(&*file.0);
            let saved = read_report(file)?;
            stated.extend(saved.confidences);
            let mut repeated = None;
            for report in saved.reports {
                repeated = merger.add(report, &name)?.or(repeated);
            }
            let note =
                |earlier| tr!("Note: {name} repeats games of {earlier}; they are counted once.");
            context.notes(repeated.map(note));
        }
        let confidence = self.confidence.or(read::agreed(&stated)).unwrap_or_default();
        merger.finish(self.partial, confidence).map(Answer::Reports)
    }

    fn files(&mut self) -> Option<&mut Vec<PathBuf>> {
        Some(&mut self.reports)
    }
}
