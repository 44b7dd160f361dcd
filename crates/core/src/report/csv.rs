//! The CSV report: one long-format table for every game and mode, and the only format that is read
//! back.

use std::fmt::Display;
use std::io::{self, Write};
use std::ops::Range;

use crate::{FactValue, Report, Row, join, seed_text, without_repeats};

/// The version of the CSV layout and of the random stream behind it.
pub(crate) const FORMAT_VERSION: u64 = 1;

pub const COLUMNS: [&str; 18] = [
    "game",
    "players",
    "hand_size",
    "strategies",
    "rules",
    "metric",
    "level",
    "count",
    "trials",
    "estimate",
    "ci_low",
    "ci_high",
    "confidence",
    "seed",
    "first_game",
    "games",
    "planned_games",
    "format_version",
];

/// The indices of the columns from `metric` to `ci_high`, which vary from row to row. The others
/// are the same throughout one report.
pub const ROW_COLUMNS: Range<usize> = 5..12;

/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// The punctuation of a CSV file: its delimiter, decimal mark and byte order mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Plain,
    /// The dialect of Brazilian and most European spreadsheets.
    DecimalComma,
}

impl Dialect {
    pub fn with_decimal_comma(is_wanted: bool) -> Dialect {
        if is_wanted { Dialect::DecimalComma } else { Dialect::Plain }
    }

    pub fn delimiter(self) -> u8 {
        if self == Dialect::Plain { b',' } else { b';' }
    }

    /// The start of a file: any byte order mark, and the line with the names of the `columns`.
    pub fn header(self, columns: impl IntoIterator<Item: Display>) -> String {
        let (mark, delimiter) = if self == Dialect::Plain { ("", ",") } else { ("\u{feff}", ";") };
        format!("{mark}{}\n", join(columns, delimiter))
    }

    /// One row of a file. The csv crate quotes by one rule for all fields, and fractions need a
    /// rule of their own.
    pub(crate) fn line(self, cells: &[Cell]) -> String {
        let fields = cells.iter().map(|cell| match cell {
            Cell::Empty => String::new(),
            Cell::Text(text) => inert(text),
            Cell::Whole(value) => value.to_string(),
            Cell::Truth(value) => value.to_string(),
            Cell::Tiny(value) => self.number(format!("{value:.2e}")),
            Cell::Fraction(value) => self.fraction(*value),
        });
        Vec::from_iter(fields).join(&char::from(self.delimiter()).to_string()) + "\n"
    }

    pub fn fraction(self, value: f64) -> String {
        self.number(format!("{value:.10}"))
    }

    fn number(self, digits: String) -> String {
        // A decimal comma needs quotes, since importers often split on commas as well.
        if self == Dialect::Plain { digits } else { format!("\"{digits}\"").replace('.', ",") }
    }
}

/// A cell of the CSV report. JSON and the Excel workbook are made from the same cells.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "requests", derive(serde::Serialize), serde(untagged))]
pub enum Cell {
    Empty,
    Text(String),
    Whole(u64),
    Truth(bool),
    /// A number rounded to the ten decimals that the CSV shows.
    Fraction(f64),
    /// A number rounded to three digits, and written with an exponent.
    Tiny(f64),
}

impl Cell {
    pub fn text(text: impl Into<String>) -> Cell {
        let text = text.into();
        if text.is_empty() { Cell::Empty } else { Cell::Text(text) }
    }

    /// The cell as a spreadsheet reads it from the CSV, and its width in characters, up to 60.
    pub fn in_spreadsheet(self) -> (Cell, usize) {
        let text = match self {
            Cell::Whole(value) => value.to_string(),
            Cell::Truth(value) => value.to_string(),
            Cell::Text(text) => text,
            other => return (other, "0.0000000000".len()),
        };
        let width = text.chars().count().min(60);
        // A spreadsheet keeps only 15 digits of a number, so longer ones stay text.
        let number =
            text.parse().ok().filter(|it: &u64| text.len() <= 15 && it.to_string() == text);
        (number.map_or(Cell::Text(text), Cell::Whole), width)
    }

    pub fn tiny(value: f64) -> Cell {
        Cell::Tiny(format!("{value:.2e}").parse().unwrap_or(value))
    }

    pub fn fraction(value: f64) -> Cell {
        Cell::Fraction(rounded(value))
    }
}

/// The header and the rows of the CSV of `reports`. Each `--by` fact of any report has a column
/// after the usual ones.
pub fn table(reports: &[Report]) -> (Vec<&str>, Box<dyn Iterator<Item = Vec<Cell>> + '_>) {
    let facts = reports.iter().flat_map(|report| &report.tally.by);
    let facts = Vec::from_iter(without_repeats(facts.map(String::as_str)));
    let header = [&COLUMNS[..], &facts].concat();
    let rows = reports.iter().flat_map(lines).map(move |(by, values, cells)| {
        let cell = |fact: &&str| match by.iter().zip(values).find(|it| it.0 == fact) {
            Some((_, value)) => value.name.map_or(Cell::Whole(value.code.into()), Cell::text),
            None => Cell::Empty,
        };
        cells.into_iter().chain(facts.iter().map(cell)).collect()
    });
    (header, Box::new(rows))
}

/// The names of a report's `--by` facts, a row's values of them, and the row's usual cells.
type Line<'a> = (&'a [String], &'a [FactValue], [Cell; COLUMNS.len()]);

/// The rows of a report, followed by those of its `--by` groups.
fn lines(report: &Report) -> impl Iterator<Item = Line<'_>> {
    let by = &report.tally.by[..];
    let of_groups = report.parts(|_| true).flat_map(move |(values, part)| {
        Vec::from_iter(part.rows().map(|row| (by, values, cells(&part, &row))))
    });
    report.rows().map(move |row| (by, &[][..], cells(report, &row))).chain(of_groups)
}

fn cells(report: &Report, row: &Row) -> [Cell; COLUMNS.len()] {
    let (setup, span) = (&report.setup, report.span);
    let text = |text: &str| Cell::Text(text.into());
    let whole = |value: Option<u64>| value.map_or(Cell::Empty, Cell::Whole);
    let fraction = |value: Option<f64>| value.map_or(Cell::Empty, Cell::fraction);
    [
        text(&setup.game),
        Cell::Whole(setup.players as u64),
        Cell::Whole(setup.hand_size as u64),
        text(&setup.strategies),
        text(&setup.rules),
        text(&row.metric),
        text(&row.level),
        Cell::Whole(row.count),
        Cell::Whole(row.trials),
        fraction(row.estimate),
        fraction(row.interval.map(|(low, _)| low)),
        fraction(row.interval.map(|(_, high)| high)),
        fraction(span.map(|_| report.confidence.level())),
        span.map_or(Cell::Empty, |span| Cell::Text(seed_text(span.seed))),
        whole(span.map(|span| span.first_game)),
        whole(span.map(|span| span.games)),
        whole(span.map(|span| span.planned_games)),
        Cell::Whole(FORMAT_VERSION),
    ]
}

/// Rounds `value` to the ten decimals that the CSV keeps.
pub fn rounded(value: f64) -> f64 {
    Dialect::Plain.fraction(value).parse().unwrap_or(value)
}

pub fn write(reports: &[Report], dialect: Dialect, writer: &mut dyn Write) -> io::Result<()> {
    let (header, mut rows) = table(reports);
    writer.write_all(dialect.header(header).as_bytes())?;
    rows.try_for_each(|row| writer.write_all(dialect.line(&row).as_bytes()))?;
    writer.flush()
}

/// Escapes a text so that a spreadsheet keeps it in one cell, whichever delimiter it splits on, and
/// never runs it as a formula.
fn inert(text: &str) -> String {
    let guard = if text.starts_with(FORMULA_STARTS) { "'" } else { "" };
    if text.contains([',', ';', '\t', '"', '\r', '\n']) {
        return format!("\"{guard}{}\"", text.replace('"', "\"\""));
    }
    format!("{guard}{text}")
}

/// Takes off the apostrophe that kept a cell from being a formula.
#[inline]
#[cfg(feature = "requests")]
pub(crate) fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS)).unwrap_or(text)
}
