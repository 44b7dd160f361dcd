//! Finds the table in a file: its encoding, its header, its delimiter and its columns.

use csv::{ReaderBuilder, StringRecord};

use super::Flaw;
use crate::report::csv::{COLUMNS, unguarded};

const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
/// How far down the header may be.
const MOST_TITLE_LINES: usize = 100;

pub(super) struct SheetRow<'a> {
    pub line: u64,
    record: &'a StringRecord,
    /// Where each of [`COLUMNS`] is.
    places: &'a [Option<usize>; COLUMNS.len()],
}

impl SheetRow<'_> {
    pub fn cell(&self, column: &str) -> Result<&str, String> {
        let place =
            COLUMNS.iter().position(|known| *known == column).and_then(|known| self.places[known]);
        let place = place.ok_or_else(|| format!("the report has no column {column}"))?;
        let cell =
            self.record.get(place).ok_or_else(|| format!("the row ends before its {column}"))?;
        Ok(unguarded(cell.trim().trim_matches('"')))
    }
}

/// Hands each row to `take`, and gives the header's line.
pub(super) fn each_row(
    text: &str,
    mut take: impl FnMut(&SheetRow) -> Result<(), String>,
) -> Result<u64, Flaw> {
    let (header_line, start, delimiter) = find_header(text).ok_or_else(|| Flaw {
        line: 1,
        cause: "this is no simstats CSV report: it has no header with metric, count and trials"
            .into(),
    })?;
    let mut reader = reader(delimiter).from_reader(&text.as_bytes()[start..]);
    let (mut header, mut record) = (StringRecord::new(), StringRecord::new());
    let unreadable = |cause: csv::Error| Flaw { line: header_line, cause: cause.to_string() };
    reader.read_record(&mut header).map_err(unreadable)?;
    let places = places(&header).map_err(|cause| Flaw { line: header_line, cause })?;
    while reader.read_record(&mut record).map_err(unreadable)? {
        // Files that were joined end to end repeat their header.
        if record.iter().all(|cell| cell.trim().is_empty())
            || record.iter().skip(1).eq(header.iter().skip(1))
        {
            continue;
        }
        let line = header_line + reader.position().line() - 2;
        take(&SheetRow { line, record: &record, places: &places })
            .map_err(|cause| Flaw { line, cause })?;
    }
    Ok(header_line)
}

/// Text with `\n` after every line. A byte order mark overrules the guess.
pub(super) fn decode(bytes: &[u8]) -> String {
    let guess =
        if str::from_utf8(bytes).is_ok() { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
    guess.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n") + "\n"
}

fn reader(delimiter: u8) -> ReaderBuilder {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    builder
}

/// The header's line, where it starts, and its delimiter.
pub(super) fn find_header(text: &str) -> Option<(u64, usize, u8)> {
    let mut start = 0;
    for (number, line) in (1..).zip(text.split_inclusive('\n')).take(MOST_TITLE_LINES) {
        for delimiter in DELIMITERS {
            let names: Vec<String> = line.split(char::from(delimiter)).map(column_name).collect();
            if names.iter().filter(|name| COLUMNS.contains(&name.as_str())).count()
                > COLUMNS.len() / 3
            {
                return Some((number, start, delimiter));
            }
        }
        start += line.len();
    }
    None
}

fn column_name(cell: &str) -> String {
    let words =
        cell.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_lowercase()
}

fn places(header: &StringRecord) -> Result<[Option<usize>; COLUMNS.len()], String> {
    let mut places = [None; COLUMNS.len()];
    for (place, name) in header.iter().map(column_name).enumerate() {
        let known = COLUMNS.iter().position(|known| *known == name);
        if known.is_some_and(|known| places[known].replace(place).is_some()) {
            return Err(format!(
                "two columns are called {name}; rename or remove the one that was added"
            ));
        }
    }
    Ok(places)
}
