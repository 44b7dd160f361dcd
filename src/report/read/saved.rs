//! From the bytes of a file to its reports.

use std::collections::BTreeMap;

use super::cells::{self, Entry};
use super::flaw::Flaw;
use super::{assemble, sheet};
use crate::Report;
use crate::Setup;
use crate::counts::audit::Layout;
use crate::report::Confidence;
use crate::report::span::Span;

/// The largest file that is read. A sweep of every domino table takes under half a megabyte.
pub(crate) const SIZE_LIMIT: u64 = 64 << 20;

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
