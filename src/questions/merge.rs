//! `merge`: reads saved reports, and joins them.

use std::io::Read;
use std::path::PathBuf;
use std::rc::Rc;

use clap::Args;
use serde::Deserialize;

use super::edge::{Edge, Input};
use super::{given, values};
use crate::error::{Complaint, require};
use crate::language::tr;
use crate::report::Confidence;
use crate::report::merge::Merger;
use crate::report::read::{self, SIZE_LIMIT, Saved};
use crate::{Report, catalog};

#[derive(Debug, Default, Args, Deserialize)]
#[serde(default)]
pub(crate) struct Merge {
    /// CSV reports: shards, checkpoints or whole runs, also as a spreadsheet saves them; * and ? work in any shell
    #[arg(value_name = "REPORT", required = true)]
    #[serde(deserialize_with = "given::paths")]
    pub reports: Vec<PathBuf>,
    /// Accept a run whose first or last games are missing
    #[arg(long)]
    #[serde(deserialize_with = "given::switch")]
    partial: bool,
    /// The confidence of the intervals, as in 99% or 0.99 [default: that of the reports]
    #[arg(long, value_name = "C", value_parser = values::confidence)]
    #[serde(deserialize_with = "given::confidence")]
    confidence: Option<Confidence>,
}

pub(crate) fn read_report((name, source): Input) -> Result<Saved, Complaint> {
    let mut bytes = Vec::new();
    if let Err(cause) = source.take(SIZE_LIMIT + 1).read_to_end(&mut bytes) {
        return Err(Complaint::Failed(tr!(
            "cannot read {name}: {cause}",
            name,
            cause = cause.kind()
        )));
    }
    read::read(bytes, catalog::layout).map_err(|error| Complaint::Failed(error.sentence(name)))
}

impl Merge {
    pub(super) fn answer(&self, edge: &mut impl Edge) -> Result<Vec<Report>, Complaint> {
        require!(!self.reports.is_empty(), "name at least one file");
        let mut merger = Merger::default();
        let mut stated = Vec::new();
        for path in &self.reports {
            let file = edge.open(path)?;
            let name = Rc::from(&*file.0);
            let saved = read_report(file)?;
            stated.extend(saved.confidence.filter(|confidence| !stated.contains(confidence)));
            let mut repeated = None;
            for report in saved.reports {
                repeated = merger.add(report, &name).map_err(Complaint::Failed)?.or(repeated);
            }
            if let Some(earlier) = repeated {
                edge.note(tr!(
                    "Note: {name} repeats games of {earlier}; they are counted once.",
                    name,
                    earlier
                ));
            }
        }
        let agreed = stated.first().copied().filter(|_| stated.len() == 1);
        merger
            .finish(self.partial, self.confidence.or(agreed).unwrap_or_default())
            .map_err(Complaint::Failed)
    }
}
