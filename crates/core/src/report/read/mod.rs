//! Reads CSV reports back, also after a spreadsheet has saved them again.
//!
//! Only the names and the whole numbers are trusted. Estimates and intervals are worked out anew.

mod assemble;
mod cells;
mod sheet;

use std::collections::BTreeMap;
use std::io::Read;

pub use cells::*;
pub use sheet::*;

use crate::report::csv::COLUMNS;
use crate::{BY, Confidence, Fact, GameKind, Report, Setup, Span, tr, translated};

/// Text that identifies a file as simstats's terminal output, in English or Portuguese.
const PRINTED: [&str; 4] = ["% interval", "exact fraction", "intervalo de ", "fração exata"];
const SAVE_AS_CSV: &str = "save its sheet Rows as CSV, or use the run's .csv";
const USE_CSV: &str =
    "only CSV reports are read back, so use the run's .csv, or make one with -o FILE.csv";

/// The contents of a saved report.
#[derive(Debug)]
pub struct SavedReports {
    /// The reports, in the order of their setups.
    pub reports: Vec<Report>,
    /// The confidence levels that the file states, except those that a spreadsheet may have
    /// rounded.
    pub confidences: Vec<Confidence>,
}

/// The confidence level that all of `stated` share, or `None` if they differ or there are none.
pub fn agreed(stated: &[Confidence]) -> Option<Confidence> {
    stated.first().copied().filter(|first| stated.iter().all(|other| other == first))
}

/// Reads every report in a file. Those of the built-in `games` must have all their rows.
pub fn read(bytes: &mut dyn Read, games: &[&'static GameKind]) -> Result<SavedReports, FileError> {
    let mut runs: BTreeMap<(Setup, Option<Span>), Vec<Entry>> = BTreeMap::new();
    let mut splits: BTreeMap<Setup, Vec<Fact>> = BTreeMap::new();
    let mut confidences = Vec::new();
    let columns = ColumnSpec::new(&COLUMNS, COLUMNS.len() / 3 + 1);
    let mut sheet = Sheet::open(as_text(bytes), columns)?.map_err(|start| not_a_report(&start))?;
    while let Some(row) = sheet.next_row()? {
        let mut cells = RowParser::of(&row);
        let at_line = |cause| FileError { line: row.line, cause };
        let (mut setup, span, mut entry) = cells.entry().map_err(at_line)?;
        setup.kind = games.iter().copied().find(|kind| kind.name == setup.game);
        if setup.has(BY) {
            if !splits.contains_key(&setup) {
                let layout = setup.layout().map_err(at_line)?;
                splits.insert(setup.clone(), layout.map_or(Vec::new(), |layout| layout.by));
            }
            entry.group = cells.group(&splits[&setup]).map_err(at_line)?;
        }
        confidences.extend(cells.confidence().filter(|new| confidences.last() != Some(new)));
        runs.entry((setup, span)).or_default().push(entry);
    }
    if runs.is_empty() {
        let cause = tr!("the header has no rows under it");
        return Err(FileError { line: sheet.header_line, cause });
    }
    let confidence = agreed(&confidences).unwrap_or_default();
    let mut reports = Vec::new();
    for ((setup, span), entries) in runs {
        let layout = setup.layout().map_err(|cause| entries[0].error(cause))?;
        let doubt = entries.iter().find_map(|it| Some(it.error(it.doubt.as_deref()?.into())));
        // Only a built-in game has the consistency checks that can confirm a shortened number.
        let tally = match (assemble::tally(entries, span, layout.as_ref()), doubt) {
            (Ok(tally), Some(_)) if layout.is_some() => tally,
            (_, Some(doubt)) => return Err(doubt),
            (tally, None) => tally?,
        };
        reports.push(Report { setup, span, tally, confidence });
    }
    Ok(SavedReports { reports, confidences })
}

pub fn is_workbook(start: &str) -> bool {
    start.starts_with("PK\u{3}\u{4}") || start.starts_with("ÐÏ\u{11}à")
}

/// The error for a file that is not a CSV report. It guesses the kind of file from its `start`.
fn not_a_report(start: &str) -> FileError {
    let text = start.trim_start().to_lowercase();
    let header = text.lines().next().unwrap_or_default();
    let (what, advice) = if is_workbook(start) {
        ("a workbook", SAVE_AS_CSV)
    } else if text.starts_with(['{', '[']) {
        ("JSON", USE_CSV)
    } else if text.starts_with("<!doctype html") || text.starts_with("<html") {
        ("a web page", USE_CSV)
    } else if header.contains("game_number") {
        ("a log of games", "play them again with -o FILE.csv for their report")
    } else if header.contains("games_per_second") {
        ("the result of a benchmark", "a report comes from a run with -o FILE.csv")
    } else if PRINTED.iter().any(|words| text.contains(words)) {
        ("a printed table, whose figures are rounded", USE_CSV)
    } else {
        let cause =
            tr!("this is no simstats CSV report: it has no header with metric, count and trials");
        return FileError { line: 1, cause };
    };
    let (what, advice) = (translated(what), translated(advice));
    FileError::of_file(tr!("is {what}, not a CSV report; {advice}"))
}
