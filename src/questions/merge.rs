//! `merge`: reads saved reports, and joins them.

use std::path::PathBuf;
use std::rc::Rc;

use clap::Args;

use super::edge::{Edge, Input};
use super::values;
use crate::error::require;
use crate::language::tr;
use crate::report::Confidence;
use crate::report::merge::Merger;
use crate::report::read::{
    Saved, {self},
};
use crate::{Error, Report, catalog};

#[derive(Debug, Args)]
pub(crate) struct Merge {
    /// CSV reports: shards, checkpoints or whole runs, also as a spreadsheet saves them; * and ? work in any shell
    #[arg(value_name = "REPORT", required = true)]
    pub reports: Vec<PathBuf>,
    /// Accept a run whose first or last games are missing
    #[arg(long)]
    partial: bool,
    /// The confidence of the intervals, as in 99% or 0.99 [default: that of the reports]
    #[arg(long, value_name = "C", value_parser = values::confidence)]
    confidence: Option<Confidence>,
}

pub(crate) fn read_report((name, source): Input) -> Result<Saved, Error> {
    read::read(source, catalog::layout).map_err(|error| Error::Failed(error.sentence(name)))
}

impl Merge {
    pub(super) fn answer(&self, edge: &mut impl Edge) -> Result<Vec<Report>, Error> {
        require!(!self.reports.is_empty(), "name at least one file");
        let mut merger = Merger::default();
        let mut stated = Vec::new();
        for path in &self.reports {
            let file = edge.open(path)?;
            let name = Rc::from(&*file.0);
            let saved = read_report(file)?;
            stated.extend(saved.confidences);
            let mut repeated = None;
            for report in saved.reports {
                repeated = merger.add(report, &name).map_err(Error::Failed)?.or(repeated);
            }
            if let Some(earlier) = repeated {
                edge.note(tr!("Note: {name} repeats games of {earlier}; they are counted once."));
            }
        }
        merger
            .finish(self.partial, self.confidence.or(read::agreed(&stated)).unwrap_or_default())
            .map_err(Error::Failed)
    }
}
