//! Reads a table, one row at a time, from a file as people save it.

use std::borrow::Cow;
use std::io::{Chain, Cursor, Read};
use std::ops::Range;

use csv::{ByteRecord, Reader, ReaderBuilder, StringRecord};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::file_error::FileError;
use super::header::{
    Columns, Start, as_in_the_rows, column_name, decoded, find_first_row, find_header, places_of,
};
use super::lines::{Lines, ROW_LIMIT};
use crate::language::tr;
use crate::report::csv::unguarded;

/// A file's bytes as UTF-8, from any encoding that has a byte order mark.
pub(crate) fn as_text<R: Read>(bytes: R) -> impl Read + use<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

type Source<R> = Lines<Chain<Chain<Cursor<Vec<u8>>, R>, &'static [u8]>>;

/// A table, read one row at a time.
pub(crate) struct Sheet<R> {
    /// In a table that `is_bare` of a header, the line of its first row.
    pub header_line: u64,
    pub is_bare: bool,
    columns: Columns,
    reader: Reader<Source<R>>,
    header: StringRecord,
    /// Where each of the columns is.
    places: Vec<Option<Range<usize>>>,
    record: Option<StringRecord>,
}

pub(crate) struct SheetRow<'a> {
    pub line: u64,
    names: &'static [&'static str],
    places: &'a [Option<Range<usize>>],
    record: &'a StringRecord,
    header: &'a StringRecord,
}

impl SheetRow<'_> {
    pub fn cell(&self, column: &str) -> Result<&str, String> {
        let known = self.names.iter().position(|known| *known == column);
        let cell = known.and_then(|known| self.cell_at(known));
        cell.unwrap_or_else(|| Err(tr!("the report has no column {column}")))
    }

    /// The cells that belong to none of the [`Columns`].
    pub fn unread(&self) -> impl Iterator<Item = &str> {
        let cells = self.record.iter().enumerate();
        cells.filter(|&(place, _)| !is_read(self.places, place)).map(|(_, cell)| cell)
    }

    /// The cell under a name that is not among the [`Columns`].
    pub fn further(&self, column: &str) -> Result<&str, String> {
        let place = self.header.iter().position(|name| column_name(name) == column);
        let place = place.ok_or_else(|| tr!("the report has no column {column}"))?;
        // A spreadsheet may leave empty cells off the end of a row.
        Ok(self.record.get(place).unwrap_or_default().trim().trim_matches('"'))
    }

    /// Whether it has text that belongs to no column. Before the first name, that is a row's index.
    pub fn has_stray_text(&self) -> bool {
        let names = self.header.iter().chain(std::iter::repeat(""));
        let mut cells =
            names.zip(self.record).enumerate().skip_while(|(_, (name, _))| name.is_empty());
        cells.any(|(place, (name, cell))| {
            name.is_empty() && !cell.trim().is_empty() && !is_read(self.places, place)
        })
    }

    /// The cell under the `known`-th of the [`Columns`], if the table has that one.
    pub fn cell_at(&self, known: usize) -> Option<Result<&str, String>> {
        Some(match self.record.get(self.places[known].as_ref()?.start) {
            Some(cell) => Ok(plain(cell)),
            None => Err(tr!("the row ends before its {column}", column = self.names[known])),
        })
    }

    /// All the cells of a list, with commas between them.
    pub fn list_at(&self, known: usize) -> Cow<'_, str> {
        let Range { start, end } = self.places[known].clone().unwrap_or_default();
        let cells = (start..end.min(self.record.len())).map(|place| plain(&self.record[place]));
        let mut filled = cells.filter(|cell| !cell.is_empty());
        let first = Cow::Borrowed(filled.next().unwrap_or_default());
        filled.fold(first, |list, cell| list + "," + cell)
    }
}

fn plain(cell: &str) -> &str {
    unguarded(cell.trim().trim_matches('"'))
}

fn is_read(places: &[Option<Range<usize>>], place: usize) -> bool {
    places.iter().flatten().any(|cells| cells.contains(&place))
}

impl<R: Read> Sheet<R> {
    /// Gives the file's first lines instead, if none of them is a header.
    pub fn open(source: R, columns: Columns) -> Result<Result<Sheet<R>, String>, FileError> {
        Sheet::open_or_bare(source, columns, &|_| false)
    }

    /// The same, but a file with no header is its first column alone, from a line that `is_row`.
    pub fn open_or_bare(
        mut source: R,
        columns: Columns,
        is_row: &dyn Fn(&str) -> bool,
    ) -> Result<Result<Sheet<R>, String>, FileError> {
        let mut start = Vec::new();
        let read = source.by_ref().take(ROW_LIMIT as u64).read_to_end(&mut start);
        read.map_err(|cause| FileError::unreadable(&cause))?;
        let header = find_header(&start, columns, is_row);
        let Some(Start { line, offset, delimiter }) =
            header.or_else(|| find_first_row(&start, is_row))
        else {
            return Ok(Err(decoded(&start).into()));
        };
        start.drain(..offset);
        let delimiter = as_in_the_rows(&mut start, delimiter);
        // The last row's line is counted by its end, like any other's.
        let lines = Lines::new(Cursor::new(start).chain(source).chain(&b"\n"[..]));
        let mut sheet = Sheet {
            header_line: line,
            is_bare: header.is_none(),
            columns,
            reader: ReaderBuilder::new()
                .delimiter(delimiter)
                .has_headers(false)
                .flexible(true)
                .from_reader(lines),
            header: StringRecord::from(&columns.names[..1]),
            places: Vec::new(),
            record: None,
        };
        if !sheet.is_bare {
            sheet.read_record()?;
            sheet.header = sheet.record.take().expect("the header was found");
        }
        sheet.places =
            places_of(&sheet.header, columns).map_err(|cause| FileError { line, cause })?;
        Ok(Ok(sheet))
    }

    /// The names in the header that are not among the [`Columns`].
    pub fn unread(&self) -> impl Iterator<Item = &str> {
        let names = self.header.iter().enumerate();
        let unread = names.filter(|&(place, _)| !is_read(&self.places, place));
        unread.map(|(_, name)| name.trim()).filter(|name| !name.is_empty())
    }

    /// The header's own name for the `known`-th of the [`Columns`].
    pub fn name_of(&self, known: usize) -> Option<&str> {
        self.header.get(self.places[known].as_ref()?.start).map(str::trim)
    }

    pub fn next_row(&mut self) -> Result<Option<SheetRow<'_>>, FileError> {
        self.read_record()?;
        while self.record.as_ref().is_some_and(|record| self.is_filler(record)) {
            self.read_record()?;
        }
        let line = self.next_line() - 1;
        let names = self.columns.names;
        let places = &self.places;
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
        // A later file may bring its own byte order mark.
        let is_its_name = |&Range { start: place, .. }: &Range<usize>| {
            let cell = record.get(place).map(|cell| cell.trim_matches(['\u{feff}', '"']));
            cell == self.header.get(place)
        };
        record.iter().all(|cell| cell.trim().is_empty())
            || self.places.iter().flatten().all(is_its_name)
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
            let text = StringRecord::from_byte_record(bytes);
            self.record =
                Some(text.unwrap_or_else(|it| it.into_byte_record().iter().map(decoded).collect()));
        }
        Ok(())
    }
}
