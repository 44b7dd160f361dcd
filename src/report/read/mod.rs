//! Reads CSV reports back, also after a spreadsheet has saved them again.
//!
//! Only the names and the whole numbers are trusted. Estimates and intervals are worked out anew.

mod assemble;
mod cells;
mod sheet;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use super::{Confidence, Report, Span};
use crate::Setup;
use crate::counts::audit::Layout;
use crate::counts::tally::Level;

/// The largest file that is read. A sweep of every domino table takes under half a megabyte.
pub(crate) const SIZE_LIMIT: u64 = 64 << 20;

/// What is wrong with a file, and where.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Flaw {
    pub line: u64,
    pub cause: String,
}

/// What a file holds.
#[derive(Debug)]
pub(crate) struct Saved {
    /// In the order of their setups.
    pub reports: Vec<Report>,
    /// The confidence that the file states, unless rounding may have changed it.
    pub confidence: Option<Confidence>,
}

/// One line of a report.
struct Entry {
    line: u64,
    metric: String,
    level: Level,
}

/// `layouts` says which rows a setup must have, where that is known.
pub(crate) fn read(
    bytes: &[u8],
    layouts: impl Fn(&Setup) -> Result<Option<Layout>, String>,
) -> Result<Saved, Flaw> {
    let mut entries: BTreeMap<(Setup, Option<Span>), Vec<Entry>> = BTreeMap::new();
    let mut confidence = None;
    let header_line = sheet::each_row(bytes, |row| {
        let (setup, span, entry) = cells::entry(row)?;
        confidence = confidence.or_else(|| cells::confidence(row));
        entries.entry((setup, span)).or_default().push(entry);
        Ok(())
    })?;
    if entries.is_empty() {
        return Err(Flaw { line: header_line, cause: "the header has no rows under it".into() });
    }
    let report = |((setup, span), entries): ((Setup, Option<Span>), Vec<Entry>)| {
        let layout = layouts(&setup).map_err(|cause| Flaw { line: entries[0].line, cause })?;
        let tally = assemble::tally(entries, span, layout)?;
        Ok(Report { setup, span, tally, confidence: confidence.unwrap_or_default() })
    };
    Ok(Saved { reports: entries.into_iter().map(report).collect::<Result<_, _>>()?, confidence })
}
