//! Reads the CSV that an earlier `simstats bench` saved.

use std::io::Read;

use super::measure::{Case, Rates};
use crate::report::read::{Columns, FileError, Reading, Sheet, SheetRow, whole_number};

/// The first release wrote the first eight.
pub(super) const COLUMNS: [&str; 11] = [
    "workload",
    "engine",
    "threads",
    "games_per_second",
    "min",
    "max",
    "version",
    "cpu",
    "commit",
    "rustc",
    "date",
];
const MOST_ROWS: usize = 10_000;

pub(super) struct Baseline(Vec<Entry>);

struct Entry {
    workload: String,
    engine: String,
    threads: u64,
    rates: Rates,
    cpu: String,
}

impl Baseline {
    pub fn read(text: impl Read) -> Result<Baseline, FileError> {
        let not_one = "is no result of a benchmark; save one with 'simstats bench -o FILE.csv'";
        let sheet = Sheet::open(text, Columns::new(&COLUMNS, 6))?;
        let (mut sheet, mut entries) =
            (sheet.map_err(|_| FileError::of_file(not_one))?, Vec::new());
        while let Some(row) = sheet.next_row()? {
            if entries.len() == MOST_ROWS {
                return Err(FileError::of_file(
                    "has over 10,000 rows, which is too many for a baseline",
                ));
            }
            entries.push(entry(&row).map_err(|cause| FileError { line: row.line, cause })?);
        }
        if entries.is_empty() {
            return Err(FileError::of_file("has a header, but no rows under it"));
        }
        Ok(Baseline(entries))
    }

    /// Of several results that were stacked in one file, the last.
    pub fn rates_of(&self, case: &Case) -> Option<Rates> {
        let found = self.0.iter().rfind(|entry| {
            entry.workload.eq_ignore_ascii_case(case.workload.name)
                && entry.engine.eq_ignore_ascii_case(&case.engine.to_string())
                && entry.threads == case.threads as u64
        });
        found.map(|entry| entry.rates)
    }

    pub fn cpu_other_than(&self, cpu: &str) -> Option<&str> {
        let mut named = self.0.iter().map(|entry| entry.cpu.as_str());
        named.find(|other| !other.is_empty() && !other.eq_ignore_ascii_case(cpu))
    }
}

fn entry(row: &SheetRow) -> Result<Entry, String> {
    let number = |column: &str| match whole_number(row.cell(column)?, None) {
        Some(Reading::Exact(number) | Reading::Shortened(number)) if number > 0 => Ok(number),
        _ => Err(format!("{column} must be a whole number above 0, not '{}'", row.cell(column)?)),
    };
    let (median, min, max) = (number("games_per_second")?, number("min")?, number("max")?);
    // Up to 0.3.0, a match that named no strategy had the plain one.
    let workload = match row.cell("workload")? {
        "domino --match pernambuco" => "domino --match pernambuco --strategy random",
        "truco --match" => "truco --match --strategy dealt",
        other => other,
    };
    Ok(Entry {
        workload: workload.into(),
        engine: row.cell("engine")?.into(),
        threads: number("threads")?,
        rates: Rates { median: median as f64, min: min as f64, max: max as f64 },
        cpu: row.cell("cpu").unwrap_or_default().into(),
    })
}
