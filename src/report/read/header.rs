//! Finds where a table starts in a file as people save it, its delimiter and its columns.

use csv::{ReaderBuilder, StringRecord};

use crate::language::tr;

const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
/// For a table of one column, whose cells may then hold any of the others unquoted.
const NO_DELIMITER: u8 = 0x1f;
/// How far down the header may be.
const MOST_TITLE_LINES: u64 = 100;

/// The columns that a kind of table can have. Any others are ignored.
#[derive(Clone, Copy)]
pub(crate) struct Columns {
    pub names: &'static [&'static str],
    /// How many of them a line must name to be the header.
    pub least: usize,
    /// One that must be among those.
    pub key: Option<&'static str>,
}

#[derive(Clone, Copy)]
pub(super) struct Start {
    pub line: u64,
    pub offset: usize,
    pub delimiter: u8,
}

pub(super) fn find_header(text: &[u8], columns: Columns) -> Option<Start> {
    first_lines(text).find_map(|(start, line)| {
        let names = |delimiter: u8| {
            line.split(move |&byte| byte == delimiter)
                .map(|name| column_name(&String::from_utf8_lossy(name)))
        };
        let known = |&delimiter: &u8| {
            names(delimiter).filter(|name| columns.names.contains(&name.as_str())).count()
        };
        let present = DELIMITERS.into_iter().filter(|delimiter| line.contains(delimiter));
        let delimiter = present.max_by_key(known).unwrap_or(NO_DELIMITER);
        let has_key = columns.key.is_none_or(|key| names(delimiter).any(|name| name == key));
        (known(&delimiter) >= columns.least && has_key).then_some(Start { delimiter, ..start })
    })
}

/// Only a title may stand above it, and a line with a digit may be a cell that was mistyped.
pub(super) fn find_first_cell(text: &[u8], is_cell: impl Fn(&str) -> bool) -> Option<Start> {
    for (start, line) in first_lines(text) {
        if is_cell(&String::from_utf8_lossy(line)) {
            return Some(start);
        }
        if line.iter().any(u8::is_ascii_digit) {
            break;
        }
    }
    None
}

/// The delimiter of the rows. A header that was typed above pasted rows may have another, and is then
/// given theirs.
pub(super) fn as_in_the_rows(table: &mut [u8], of_header: u8) -> u8 {
    let lines =
        first_lines(table).map(|(_, line)| line).filter(|line| !line.trim_ascii().is_empty());
    let [header, row] = lines.take(2).collect::<Vec<_>>()[..] else { return of_header };
    let cells = |line: &[u8], delimiter| {
        let mut reader = ReaderBuilder::new().delimiter(delimiter).from_reader(line);
        reader.byte_headers().map_or(0, |cells| cells.len())
    };
    let names = cells(header, of_header);
    let mut delimiters = [of_header].into_iter().chain(DELIMITERS.into_iter().rev());
    let fitting = delimiters.find(|&delimiter| cells(row, delimiter) == names);
    let of_rows = fitting.filter(|_| of_header != NO_DELIMITER).unwrap_or(of_header);
    let length = header.len();
    table[..length].iter_mut().filter(|byte| **byte == of_header).for_each(|byte| *byte = of_rows);
    of_rows
}

fn first_lines(text: &[u8]) -> impl Iterator<Item = (Start, &[u8])> {
    let mut next = Start { line: 1, offset: 0, delimiter: NO_DELIMITER };
    let lines = text.split_inclusive(|byte| b"\r\n".contains(byte)).map(move |line| {
        let start = next;
        next.offset += line.len();
        next.line += u64::from(!(line.ends_with(b"\r") && text.get(next.offset) == Some(&b'\n')));
        (start, line)
    });
    lines.take_while(|(start, _)| start.line <= MOST_TITLE_LINES)
}

pub(super) fn column_name(cell: &str) -> String {
    let words =
        cell.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_lowercase()
}

pub(super) fn places_of(
    header: &StringRecord,
    columns: Columns,
) -> Result<Vec<Option<usize>>, String> {
    let mut places = vec![None; columns.names.len()];
    for (place, name) in header.iter().map(column_name).enumerate() {
        let known = columns.names.iter().position(|known| *known == name);
        if known.is_some_and(|known| places[known].replace(place).is_some()) {
            return Err(tr!(
                "two columns are called {name}; rename or remove the one that was added",
                name
            ));
        }
    }
    Ok(places)
}
