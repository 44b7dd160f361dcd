//! The commands that read files: `check` tests another program's log against the rules and a fair
//! shuffle, and `merge` joins saved reports.

#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::path::PathBuf;
use std::rc::Rc;

use clap::Args;
use simstats_analysis::check::{Checker, Log, Referee, Stop};
use simstats_core::report::merge::Merger;
use simstats_core::report::read;
use simstats_core::report::read::SavedReports;
use simstats_core::{Confidence, Error, Result, is_unprintable, require, tr};

use crate::questions::{Answer, Context, GAMES, Input, Question, TableArgs, values};

/// The `check` command.
#[derive(Debug, Args)]
pub(crate) struct Check<T: TableArgs> {
    /// CSV in the columns of --log, of which only hand_1 is required; '-' is standard input
    #[arg(value_name = "LOG", required = true)]
    logs: Vec<PathBuf>,
    /// How sure a finding must be: at 99%, at most 1 fair log in 100 has one [default: 95%]
    #[arg(long, value_name = "C", value_parser = values::confidence)]
    confidence: Option<Confidence>,
    #[command(flatten)]
    table: T,
}

impl<T: TableArgs> Question for Check<T> {
    fn answer(&self, context: &mut Context) -> Result<Answer> {
        require!(!self.logs.is_empty(), "name at least one file");
        let mut checker = Checker::new(self.table.referee()?, T::OTHER);
        read_logs(&self.logs, &mut checker, context)?;
        Ok(Answer::Findings(checker.finish(self.confidence.unwrap_or_default())))
    }

    fn files(&mut self) -> Option<&mut Vec<PathBuf>> {
        Some(&mut self.logs)
    }
}

/// Opens each of the `logs`, and feeds it to the `checker`.
pub(crate) fn read_logs<R: Referee>(
    logs: &[PathBuf],
    checker: &mut Checker<R>,
    context: &mut Context,
) -> Result {
    let mut names = HashSet::new();
    for path in logs {
        let (name, bytes) = (context.open)(path)?;
        let name = name.replace(is_unprintable, "?");
        let is_new = names.insert(name.clone());
        require!(is_new, "{name} is given twice, and its deals would look repeated; give it once");
        let shown = (logs.len() > 1).then_some(name.as_str());
        let read = R::read(checker, Log { bytes, name: shown, watch: &context.watch });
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
