//! Finds where a table starts in a file as people save it, its delimiter and its columns.

use std::borrow::Cow;
use std::ops::Range;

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
    /// The column that another name stands for, where the table lacks the column's own.
    pub alias: fn(&str) -> Option<&'static str>,
    /// The columns of lists, whose items may each have a cell.
    pub lists: &'static [&'static str],
}

impl Columns {
    pub const fn new(names: &'static [&'static str], least: usize) -> Columns {
        Columns { names, least, key: None, alias: |_| None, lists: &[] }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Start {
    pub line: u64,
    pub offset: usize,
    pub delimiter: u8,
}

/// A line that `is_row` is never the header, and a title may look like an alias.
pub(super) fn find_header(
    text: &[u8],
    columns: Columns,
    is_row: &dyn Fn(&str) -> bool,
) -> Option<Start> {
    let header = |start, line: &[u8], takes_aliases: bool| {
        let known = |delimiter: u8| {
            let names =
                line.split(|&byte| byte == delimiter).map(|name| column_name(&decoded(name)));
            let known = |name: String| {
                let own = columns.names.iter().copied().find(|known| *known == name);
                own.or((columns.alias)(&name).filter(|_| takes_aliases))
            };
            Vec::from_iter(names.filter_map(known))
        };
        let present = DELIMITERS.into_iter().filter(|delimiter| line.contains(delimiter));
        let delimiter = present.max_by_key(|&it| known(it).len()).unwrap_or(NO_DELIMITER);
        let known = known(delimiter);
        let has_key = columns.key.is_none_or(|key| known.contains(&key));
        let is_header = known.len() >= columns.least && has_key && !is_row(&decoded(line));
        is_header.then_some(Start { delimiter, ..start })
    };
    let find = |aliases| first_lines(text).find_map(|(start, line)| header(start, line, aliases));
    find(false).or_else(|| find(true))
}

/// The first line that `is_row`, in a table with no header.
pub(super) fn find_first_row(text: &[u8], is_row: &dyn Fn(&str) -> bool) -> Option<Start> {
    first_lines(text).find(|(_, line)| is_row(&decoded(line))).map(|(start, _)| start)
}

/// Excel's plain "CSV" is in Windows-1252, and has no mark that says so.
pub(super) fn decoded(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| encoding_rs::WINDOWS_1252.decode(bytes).0, Cow::Borrowed)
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
    // A list in the last column may take many cells.
    let fitting = delimiters.clone().find(|&delimiter| cells(row, delimiter) == names);
    let fitting = fitting.or_else(|| delimiters.find(|&delimiter| cells(row, delimiter) > names));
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

pub(crate) fn column_name(cell: &str) -> String {
    let words =
        cell.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_lowercase()
}

/// The cells of each of the `columns`. A list goes on under empty or numbered names, and past the
/// header's end.
pub(super) fn places_of(
    header: &StringRecord,
    columns: Columns,
) -> Result<Vec<Option<Range<usize>>>, String> {
    let names = Vec::from_iter(header.iter().map(column_name));
    let is_numbered = |name: &str| name.ends_with(|letter: char| letter.is_ascii_digit());
    let place = |&column: &&str| {
        require_once(&names, column)?;
        let stands_for = |name: &String| (columns.alias)(name) == Some(column);
        let first = names.iter().position(|name| name == column);
        // Beside "Pedra 1", a bare "Mão" is the deal's number.
        let first = first.or_else(|| names.iter().position(|it| stands_for(it) && is_numbered(it)));
        let Some(first) = first.or_else(|| names.iter().position(stands_for)) else {
            return Ok(None);
        };
        if !columns.lists.contains(&column) {
            return Ok(Some(first..first + 1));
        }
        let goes_on = |name: &String| name.is_empty() || (stands_for(name) && is_numbered(name));
        let more = names[first + 1..].iter().position(|name| !goes_on(name));
        Ok(Some(first..more.map_or(usize::MAX, |more| first + 1 + more)))
    };
    columns.names.iter().map(place).collect()
}

fn require_once(names: &[String], name: &str) -> Result<(), String> {
    match names.iter().filter(|other| *other == name).count() {
        ..=1 => Ok(()),
        _ => Err(tr!("two columns are called {name}; rename or remove the one that was added")),
    }
}
