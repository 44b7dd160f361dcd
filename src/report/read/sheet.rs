//! Finds a table in a file as people save it: its header, its delimiter and its columns.

use std::io::{Chain, Cursor, Read};

use csv::{ByteRecord, Reader, ReaderBuilder, StringRecord};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::file_error::FileError;
use super::lines::{Lines, ROW_LIMIT};
use crate::language::tr;
use crate::report::csv::unguarded;

const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
/// For a table of one column, whose cells may then hold any of the others unquoted.
const NO_DELIMITER: u8 = 0x1f;
/// How far down the header may be.
const MOST_TITLE_LINES: usize = 100;

/// A file's bytes as UTF-8, from any encoding that has a byte order mark.
pub(crate) fn as_text<R: Read>(bytes: R) -> impl Read + use<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// The columns that a kind of table can have. Any others are ignored.
#[derive(Clone, Copy)]
pub(crate) struct Columns {
    pub names: &'static [&'static str],
    /// How many of them a line must name to be the header.
    pub least: usize,
    /// One that must be among those.
    pub key: Option<&'static str>,
}

type Source<R> = Lines<Chain<Chain<Cursor<Vec<u8>>, R>, &'static [u8]>>;

/// A table in UTF-8, read one row at a time.
pub(crate) struct Sheet<R> {
    pub header_line: u64,
    columns: Columns,
    reader: Reader<Source<R>>,
    header: StringRecord,
    /// Where each of the columns is.
    places: Vec<Option<usize>>,
    record: Option<StringRecord>,
}

pub(crate) struct SheetRow<'a> {
    pub line: u64,
    names: &'static [&'static str],
    places: &'a [Option<usize>],
    record: &'a StringRecord,
    header: &'a StringRecord,
}

impl SheetRow<'_> {
    pub fn cell(&self, column: &str) -> Result<&str, String> {
        let known = self.names.iter().position(|known| *known == column);
        let cell = known.and_then(|known| self.cell_at(known));
        cell.unwrap_or_else(|| Err(tr!("the report has no column {column}", column)))
    }

    /// Whether it has text under no name. Before the first name, that is a row's index.
    pub fn has_stray_text(&self) -> bool {
        let names = self.header.iter().chain(std::iter::repeat(""));
        let mut cells = names.zip(self.record).skip_while(|(name, _)| name.is_empty());
        cells.any(|(name, cell)| name.is_empty() && !cell.trim().is_empty())
    }

    /// The cell under the `known`-th of the [`Columns`], if the table has that one.
    pub fn cell_at(&self, known: usize) -> Option<Result<&str, String>> {
        Some(match self.record.get(self.places[known]?) {
            Some(cell) => Ok(unguarded(cell.trim().trim_matches('"'))),
            None => Err(tr!("the row ends before its {column}", column = self.names[known])),
        })
    }
}

impl<R: Read> Sheet<R> {
    /// Gives the file's first lines instead, if none of them is a header.
    pub fn open(mut source: R, columns: Columns) -> Result<Result<Sheet<R>, String>, FileError> {
        let mut start = Vec::new();
        let read = source.by_ref().take(ROW_LIMIT as u64).read_to_end(&mut start);
        read.map_err(|cause| FileError::unreadable(&cause))?;
        let Some((header_line, offset, delimiter)) = find_header(&start, columns) else {
            return Ok(Err(String::from_utf8_lossy(&start).into()));
        };
        start.drain(..offset);
        // The last row's line is counted by its end, like any other's.
        let lines = Lines::new(Cursor::new(start).chain(source).chain(&b"\n"[..]));
        let mut builder = ReaderBuilder::new();
        let reader =
            builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(lines);
        let (header, places) = (StringRecord::new(), Vec::new());
        let mut sheet = Sheet { header_line, columns, reader, header, places, record: None };
        sheet.read_record()?;
        sheet.header = sheet.record.take().unwrap_or_default();
        sheet.places = places_of(&sheet.header, columns)
            .map_err(|cause| FileError { line: header_line, cause })?;
        Ok(Ok(sheet))
    }

    pub fn next_row(&mut self) -> Result<Option<SheetRow<'_>>, FileError> {
        self.read_record()?;
        while self.record.as_ref().is_some_and(|record| self.is_filler(record)) {
            self.read_record()?;
        }
        let (line, names, places) = (self.next_line() - 1, self.columns.names, &self.places);
        Ok(self.record.as_ref().map(|record| SheetRow {
            line,
            names,
            places,
            record,
            header: &self.header,
        }))
    }

    /// An empty row, or the header again, as where files were joined end to end.
    fn is_filler(&self, record: &StringRecord) -> bool {
        let first = usize::from(self.header.len() > 1);
        record.iter().all(|cell| cell.trim().is_empty())
            || record.iter().skip(first).eq(self.header.iter().skip(first))
    }

    fn next_line(&self) -> u64 {
        self.header_line + self.reader.position().line() - 1
    }

    /// Leaves no record at the end of the file.
    fn read_record(&mut self) -> Result<(), FileError> {
        let mut bytes =
            self.record.take().map_or_else(ByteRecord::new, StringRecord::into_byte_record);
        let line = self.next_line();
        self.reader.get_mut().start_row();
        let read = self.reader.read_byte_record(&mut bytes);
        if read.map_err(|cause| FileError { line, cause: cause.to_string() })? {
            self.record = Some(StringRecord::from_byte_record_lossy(bytes));
        }
        Ok(())
    }
}

/// The header's line, where it starts, and its delimiter.
pub(super) fn find_header(text: &[u8], columns: Columns) -> Option<(u64, usize, u8)> {
    let (mut start, mut number) = (0, 1);
    for line in text.split_inclusive(|byte| b"\r\n".contains(byte)) {
        if number > MOST_TITLE_LINES as u64 {
            break;
        }
        let known = |delimiter: &u8| {
            let names = line.split(|byte| byte == delimiter).map(String::from_utf8_lossy);
            names.filter(|name| columns.names.contains(&column_name(name).as_str())).count()
        };
        let present = DELIMITERS.into_iter().filter(|delimiter| line.contains(delimiter));
        let delimiter = present.max_by_key(known).unwrap_or(NO_DELIMITER);
        let mut names = line.split(|&byte| byte == delimiter).map(String::from_utf8_lossy);
        let has_key = columns.key.is_none_or(|key| names.any(|name| column_name(&name) == key));
        if known(&delimiter) >= columns.least && has_key {
            return Some((number, start, delimiter));
        }
        start += line.len();
        number += u64::from(!(line.ends_with(b"\r") && text.get(start) == Some(&b'\n')));
    }
    None
}

fn column_name(cell: &str) -> String {
    let words =
        cell.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_lowercase()
}

fn places_of(header: &StringRecord, columns: Columns) -> Result<Vec<Option<usize>>, String> {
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
