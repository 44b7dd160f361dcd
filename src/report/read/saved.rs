//! From the bytes of a file to its reports.

use std::collections::BTreeMap;
use std::io::Read;

use super::cells::{
    Entry, {self},
};
use super::file_error::FileError;
use super::header::Columns;
use super::sheet::{Sheet, as_text};
use super::{assemble, not_a_report};
use crate::counts::audit::Layout;
use crate::facts::{BY, Fact};
use crate::language::tr;
use crate::report::Confidence;
use crate::report::csv::COLUMNS;
use crate::report::span::Span;
use crate::{Report, Setup};

const OF_REPORT: Columns = Columns::new(&COLUMNS, COLUMNS.len() / 3 + 1);

/// What a file holds.
#[derive(Debug)]
pub(crate) struct Saved {
    /// In the order of their setups.
    pub reports: Vec<Report>,
    /// Each one that the file states, unless rounding may have changed it.
    pub confidences: Vec<Confidence>,
}

/// The confidence of reports that all state the same.
pub(crate) fn agreed(stated: &[Confidence]) -> Option<Confidence> {
    stated.first().copied().filter(|first| stated.iter().all(|other| other == first))
}

/// `layouts` says which rows a setup must have, where that is known.
pub(crate) fn read(
    bytes: impl Read,
    layouts: impl Fn(&Setup) -> Result<Option<Layout>, String>,
) -> Result<Saved, FileError> {
    let mut entries: BTreeMap<(Setup, Option<Span>), Vec<Entry>> = BTreeMap::new();
    let mut splits: BTreeMap<Setup, Vec<Fact>> = BTreeMap::new();
    let mut confidences = Vec::new();
    let mut sheet =
        Sheet::open(as_text(bytes), OF_REPORT)?.map_err(|start| not_a_report::identify(&start))?;
    while let Some(row) = sheet.next_row()? {
        let at_line = |cause| FileError { line: row.line, cause };
        let (setup, span, mut entry) = cells::entry(&row).map_err(at_line)?;
        if setup.has(BY) {
            if !splits.contains_key(&setup) {
                splits.insert(
                    setup.clone(),
                    layouts(&setup).map_err(at_line)?.map_or(Vec::new(), |layout| layout.by),
                );
            }
            entry.group = cells::group(&row, &splits[&setup]).map_err(at_line)?;
        }
        confidences.extend(cells::confidence(&row).filter(|new| confidences.last() != Some(new)));
        entries.entry((setup, span)).or_default().push(entry);
    }
    let header_line = sheet.header_line;
    drop(sheet);
    if entries.is_empty() {
        return Err(FileError { line: header_line, cause: tr!("the header has no rows under it") });
    }
    let confidence = agreed(&confidences).unwrap_or_default();
    let mut reports = Vec::new();
    for ((setup, span), mut entries) in entries {
        let layout = layouts(&setup).map_err(|cause| FileError { line: entries[0].line, cause })?;
        // Only a built-in game's sums can prove that a shortened number is still right.
        let unproven = entries.iter_mut().find_map(|entry| {
            Some(FileError { cause: entry.doubt.take()?.into(), line: entry.line })
        });
        let is_known = layout.is_some();
        let tally = match (assemble::tally(entries, span, layout), unproven) {
            (Ok(tally), None) => tally,
            (Ok(tally), Some(_)) if is_known => tally,
            (_, Some(error)) | (Err(error), None) => return Err(error),
        };
        reports.push(Report { setup, span, tally, confidence });
    }
    Ok(Saved { reports, confidences })
}
