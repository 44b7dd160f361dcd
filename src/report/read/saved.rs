//! From the bytes of a file to its reports.

use std::collections::BTreeMap;
use std::io::Cursor;

use super::cells::{self, Entry};
use super::file_error::FileError;
use super::header::{Columns, find_header};
use super::sheet::Sheet;
use super::{assemble, not_a_report};
use crate::counts::audit::Layout;
use crate::facts::{BY, Fact};
use crate::language::tr;
use crate::report::Confidence;
use crate::report::csv::COLUMNS;
use crate::report::span::Span;
use crate::{Report, Setup};

/// The largest file that is read. A sweep of every domino table takes under half a megabyte.
pub(crate) const SIZE_LIMIT: u64 = 64 << 20;

const OF_REPORT: Columns = Columns { names: &COLUMNS, least: COLUMNS.len() / 3 + 1, key: None };

/// What a file holds.
#[derive(Debug)]
pub(crate) struct Saved {
    /// In the order of their setups.
    pub reports: Vec<Report>,
    /// The confidence that the file states, unless rounding may have changed it.
    pub confidence: Option<Confidence>,
}

/// `layouts` says which rows a setup must have, where that is known.
pub(crate) fn read(
    bytes: Vec<u8>,
    layouts: impl Fn(&Setup) -> Result<Option<Layout>, String>,
) -> Result<Saved, FileError> {
    let text = text_of_report(bytes)?;
    let mut entries: BTreeMap<(Setup, Option<Span>), Vec<Entry>> = BTreeMap::new();
    let mut splits: BTreeMap<Setup, Vec<Fact>> = BTreeMap::new();
    let mut confidence = None;
    let mut sheet = Sheet::open(Cursor::new(text), OF_REPORT)?.map_err(|_| FileError {
        line: 1,
        cause: tr!(
            "this is no simstats CSV report: it has no header with metric, count and trials"
        ),
    })?;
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
        confidence = confidence.or_else(|| cells::confidence(&row));
        entries.entry((setup, span)).or_default().push(entry);
    }
    let header_line = sheet.header_line;
    drop(sheet);
    if entries.is_empty() {
        return Err(FileError { line: header_line, cause: tr!("the header has no rows under it") });
    }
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
        reports.push(Report { setup, span, tally, confidence: confidence.unwrap_or_default() });
    }
    Ok(Saved { reports, confidence })
}

/// Refuses what is plainly something else, and only then what is too large.
fn text_of_report(bytes: Vec<u8>) -> Result<String, FileError> {
    const START: usize = 1 << 16;
    let start = decode(&bytes[..bytes.len().min(START)]);
    let has_header = find_header(start.as_bytes(), OF_REPORT).is_some();
    if let Some(error) = not_a_report::identify(&start).filter(|_| !has_header) {
        return Err(error);
    }
    if bytes.len() as u64 > SIZE_LIMIT {
        let mebibytes = SIZE_LIMIT >> 20;
        return Err(FileError::of_file(tr!(
            "is over the {mebibytes} MiB that a report may have",
            mebibytes
        )));
    }
    Ok(decode(&bytes))
}

/// A report may name a strategy with accents, which Excel saves in Windows-1252. A byte order mark
/// overrules the guess.
fn decode(bytes: &[u8]) -> String {
    let guess =
        if str::from_utf8(bytes).is_ok() { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
    guess.decode(bytes).0.into()
}
