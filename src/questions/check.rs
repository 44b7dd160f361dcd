//! `check`: holds another program's log to the rules, and to a fair shuffle.

use std::collections::HashSet;
use std::path::PathBuf;

use clap::Args;

use super::edge::Edge;
use super::table::Table;
use super::values;
use crate::Error;
use crate::check::{Checker, Findings, Referee, Stop};
use crate::error::require;
use crate::language::is_unprintable;
use crate::report::Confidence;
use crate::report::read::as_text;

#[derive(Debug, Args)]
pub(crate) struct Check<T: Table> {
    /// CSV in the columns of --log, of which only hand_1 is required; '-' is standard input
    #[arg(value_name = "LOG", required = true)]
    pub logs: Vec<PathBuf>,
    /// How sure a finding must be: at 99%, at most 1 fair log in 100 has one [default: 95%]
    #[arg(long, value_name = "C", value_parser = values::confidence)]
    confidence: Option<Confidence>,
    /// Changes nothing, since a check takes one thread
    #[arg(short = 'j', long, value_name = "N", value_parser = values::threads, hide = true)]
    threads: Option<usize>,
    #[command(flatten)]
    table: T,
}

impl<T: Table> Check<T> {
    pub(super) fn answer(&self, edge: &mut impl Edge) -> Result<Findings, Error> {
        require!(!self.logs.is_empty(), "name at least one file");
        let mut checker = Checker::new(self.table.referee()?, T::OTHER);
        read_logs(&self.logs, &mut checker, edge)?;
        Ok(checker.finish(self.confidence.unwrap_or_default()))
    }
}

pub(super) fn read_logs<R: Referee>(
    logs: &[PathBuf],
    checker: &mut Checker<R>,
    edge: &mut impl Edge,
) -> Result<(), Error> {
    let mut names = HashSet::new();
    let watch = edge.watch();
    for path in logs {
        let (name, bytes) = edge.open(path)?;
        let name = name.replace(is_unprintable, "?");
        require!(
            names.insert(name.clone()),
            "{name} is given twice, and its deals would look repeated; give it once"
        );
        let shown = (logs.len() > 1).then_some(name.as_str());
        checker.read(as_text(bytes), shown, || watch.go_on()).map_err(|stop| match stop {
            Stop::Unreadable(error) => Error::Failed(error.sentence(&name)),
            Stop::Refused(error) => error.into(),
        })?;
    }
    Ok(())
}
