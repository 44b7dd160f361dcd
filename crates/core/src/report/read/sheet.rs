//! Reads a table, one row at a time, from a CSV file as people save it: with a title above it, any
//! delimiter, and its columns in any order. Reports, logs, reported figures and benchmarks are all
//! read so.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Chain, Cursor, Read, Take};
use std::ops::Range;

use csv::{Reader, ReaderBuilder, StringRecord, Terminator};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::report::csv::unguarded;
use crate::tr;

const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
/// The delimiter of a table of one column, whose cells may then hold any of the others unquoted.
const NO_DELIMITER: u8 = 0x1f;
/// The number of lines at the top of a file that are searched for the header.
const MAX_TITLE_LINES: usize = 100;
/// The most bytes in a row. Without a limit, an unclosed quote would turn the rest of the file into
/// one row.
const ROW_LIMIT: u64 = 1 << 20;

/// A fault in a file, and its line.
#[derive(Debug, PartialEq, Eq)]
pub struct FileError {
    pub line: u64,
    pub cause: String,
}

impl FileError {
    /// The line number of an error about the whole file. Its cause continues a sentence that starts
    /// with the file's name: "is a workbook".
    pub const WHOLE_FILE: u64 = 0;

    pub fn of_file(cause: impl Into<String>) -> FileError {
        FileError { line: FileError::WHOLE_FILE, cause: cause.into() }
    }

    fn unreadable(cause: io::Error) -> FileError {
        if cause.kind() == io::ErrorKind::IsADirectory {
            return FileError::of_file(tr!("is a directory; name a file"));
        }
        FileError::of_file(tr!("cannot be read: {cause}", cause = cause.kind()))
    }

    /// The whole sentence, for the file called `name`.
    pub fn sentence(&self, name: impl Display) -> String {
        match self.line {
            FileError::WHOLE_FILE => format!("{name} {}", self.cause),
            line => tr!("{name}, line {line}: {cause}", cause = self.cause),
        }
    }
}

/// The columns that are recognised in one kind of CSV file. Any others are ignored.
#[derive(Clone, Copy)]
pub struct ColumnSpec {
    pub names: &'static [&'static str],
    /// The fewest recognised column names that a line must have to count as the header.
    pub least: usize,
    /// A column that the header must name.
    pub key: Option<&'static str>,
    /// Maps an alternative header name to one of `names`. It is used only if the file has no column
    /// with the proper name.
    pub alias: fn(&str) -> Option<&'static str>,
    /// The columns that hold a list, such as a hand's tiles, which may be spread over several
    /// cells.
    pub lists: &'static [&'static str],
}

impl ColumnSpec {
    pub const fn new(names: &'static [&'static str], least: usize) -> ColumnSpec {
        ColumnSpec { names, least, key: None, alias: |_| None, lists: &[] }
    }

    /// The delimiter of `line`, if it names enough of the columns to be their header.
    fn delimiter_in(&self, line: &str, takes_aliases: bool) -> Option<u8> {
        let column = |name: String| {
            let own = self.names.iter().copied().find(|known| *known == name);
            own.or_else(|| takes_aliases.then(|| (self.alias)(&name))?)
        };
        let named =
            |by: u8| Vec::from_iter(line.split(char::from(by)).map(column_name).flat_map(column));
        let present = DELIMITERS.into_iter().filter(|&it| line.contains(char::from(it)));
        let merit = |by: u8| {
            let named = named(by);
            (self.key.is_none_or(|key| named.contains(&key)), named.len())
        };
        let delimiter = present.max_by_key(|&it| merit(it)).unwrap_or(NO_DELIMITER);
        (merit(delimiter) >= (true, self.least)).then_some(delimiter)
    }

    /// The indices of the cells that belong to `column`, under a header with these `names`. A list
    /// extends over following cells whose header is empty or a numbered alias, even past the
    /// header's end.
    fn place(&self, column: &str, names: &[String]) -> Option<Range<usize>> {
        let stands_for = |name: &String| (self.alias)(name) == Some(column);
        let is_item =
            |name: &String| stands_for(name) && name.ends_with(|it: char| it.is_ascii_digit());
        let own = names.iter().position(|name| name == column);
        // Numbered aliases are preferred: in a sheet with "Pedra 1" (tile 1), a bare "Mão" (hand)
        // is the deal's number, not its tiles.
        let first = own.or(names.iter().position(is_item)).or(names.iter().position(stands_for))?;
        if !self.lists.contains(&column) {
            return Some(first..first + 1);
        }
        let more = names[first + 1..].iter().position(|name| !name.is_empty() && !is_item(name));
        Some(first..more.map_or(usize::MAX, |more| first + 1 + more))
    }
}

/// A header cell as a column's name: `hand_size` for "Hand size".
pub fn column_name(cell: &str) -> String {
    let words = cell.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_lowercase()
}

/// A file's bytes as UTF-8, from any encoding that has a byte order mark.
pub fn as_text<R: Read>(bytes: R) -> impl Read + use<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// Decodes a cell as UTF-8, or else as Windows-1252. Excel's plain "CSV" has no mark of its
/// encoding, and its first accent may come anywhere in the file.
fn decoded(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| encoding_rs::WINDOWS_1252.decode(bytes).0, Cow::Borrowed)
}

/// The reader's input: the lines that were searched for the header, the rest of the file, and a
/// final line feed.
type Source<R> = Take<Chain<Chain<Cursor<Vec<u8>>, R>, &'static [u8]>>;

/// The result of opening a CSV file: the sheet or, if no header was found, the file's first text.
type Opened<R> = Result<Result<Sheet<R>, String>, FileError>;

/// A table, read one row at a time.
pub struct Sheet<R> {
    /// The line of the header, or of the first row if the table has no header.
    pub header_line: u64,
    pub is_bare: bool,
    reader: Reader<Source<R>>,
    header: Header,
    record: Option<StringRecord>,
}

#[derive(Default)]
struct Header {
    cells: StringRecord,
    /// The [`column_name`] of each of the `cells`.
    names: Vec<String>,
    /// The index of the first empty header cell that follows a named one, or 0 if there is none.
    first_unnamed: usize,
    columns: &'static [&'static str],
    /// The indices of the cells that belong to each of the `columns`, if the file has that column.
    places: Vec<Option<Range<usize>>>,
}

pub struct SheetRow<'a> {
    pub line: u64,
    header: &'a Header,
    record: &'a StringRecord,
}

impl<R: Read> Sheet<R> {
    /// Opens a CSV file, and finds its header line.
    pub fn open(file: R, spec: ColumnSpec) -> Opened<R> {
        Sheet::open_or_bare(file, spec, &|_| false)
    }

    /// Like [`Sheet::open`], but a file with no header is read as one column, starting at the first
    /// line for which `is_row` is true.
    pub fn open_or_bare(mut file: R, spec: ColumnSpec, is_row: &dyn Fn(&str) -> bool) -> Opened<R> {
        let mut head = Vec::new();
        file.by_ref().take(ROW_LIMIT).read_to_end(&mut head).map_err(FileError::unreadable)?;
        // The reader counts lines by `\n`, so a row must end only there. Its `\r` is trimmed later.
        let first_end = head.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(0);
        let (end, terminator) = match head[first_end..] {
            [b'\r', next, ..] if next != b'\n' => (b'\r', Terminator::CRLF),
            _ => (b'\n', Terminator::Any(b'\n')),
        };
        let lines = Vec::from_iter(head.split_inclusive(|&byte| byte == end));
        let first_lines = || lines.iter().take(MAX_TITLE_LINES).map(|it| decoded(it)).enumerate();
        let find_header = |takes_aliases| {
            let candidates = &mut first_lines().filter(|(_, line)| !is_row(line));
            candidates.find_map(|(at, line)| Some((at, spec.delimiter_in(&line, takes_aliases)?)))
        };
        // The columns' own names are tried first, since a title may look like an alias.
        let header = find_header(false).or_else(|| find_header(true));
        let first_row = || Some((first_lines().position(|(_, line)| is_row(&line))?, NO_DELIMITER));
        let Some((titles, of_header)) = header.or_else(first_row) else {
            return Ok(Err(decoded(&head).into()));
        };
        let delimiter = delimiter_of_rows(&lines[titles..], of_header);
        let names = lines[titles].iter().map(|&it| if it == of_header { delimiter } else { it });
        let head = Cursor::new(names.chain(lines[titles + 1..].concat()).collect());
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter).terminator(terminator).has_headers(false).flexible(true);
        let cells = StringRecord::from(&spec.names[..1]);
        let reader = builder.from_reader(head.chain(file).chain(&b"\n"[..]).take(0));
        let (header_line, is_bare) = (titles as u64 + 1, header.is_none());
        let header = Header { cells, columns: spec.names, ..Header::default() };
        let mut sheet = Sheet { header_line, is_bare, reader, header, record: None };
        if !sheet.is_bare {
            sheet.read_record()?;
            sheet.header.cells = sheet.record.take().expect("the header was found");
        }
        let names = Vec::from_iter(sheet.header.cells.iter().map(column_name));
        for name in spec.names {
            if names.iter().filter(|other| other == name).count() > 1 {
                let cause =
                    tr!("two columns are called {name}; rename or remove the one that was added");
                return Err(FileError { line: sheet.header_line, cause });
            }
            sheet.header.places.push(spec.place(name, &names));
        }
        let is_named = |place| {
            sheet.header.cells.get(place).is_some_and(|it| !it.trim_end_matches('\r').is_empty())
        };
        sheet.header.first_unnamed =
            (1..=names.len()).find(|&place| is_named(place - 1) && !is_named(place)).unwrap_or(0);
        sheet.header.names = names;
        Ok(Ok(sheet))
    }

    /// The names in the file's header that match no column of the [`ColumnSpec`].
    pub fn unread(&self) -> impl Iterator<Item = &str> {
        self.unread_places().map(|(_, name)| name)
    }

    /// The names of [`Sheet::unread`], each after its index in the header.
    pub fn unread_places(&self) -> impl Iterator<Item = (usize, &str)> {
        self.header.unread(&self.header.cells).filter(|(_, name)| !name.is_empty())
    }

    /// The file's own name for the column at index `known` in the [`ColumnSpec`].
    pub fn name_of(&self, known: usize) -> Option<&str> {
        self.header.cells.get(self.header.places[known].as_ref()?.start).map(str::trim)
    }

    pub fn next_row(&mut self) -> Result<Option<SheetRow<'_>>, FileError> {
        self.read_record()?;
        while self.record.as_ref().is_some_and(|record| self.header.is_filler(record)) {
            self.read_record()?;
        }
        let (line, header) = (self.next_line() - 1, &self.header);
        Ok(self.record.as_ref().map(|record| SheetRow { line, header, record }))
    }

    /// The number of the next line. If lines end in `\r` alone, the reader counts only rows.
    fn next_line(&self) -> u64 {
        let position = self.reader.position();
        self.header_line + position.record().max(position.line() - 1)
    }

    /// Reads the next record, which is `None` at the end of the file.
    fn read_record(&mut self) -> Result<(), FileError> {
        let mut bytes = self.record.take().map(StringRecord::into_byte_record).unwrap_or_default();
        let (line, start) = (self.next_line(), self.reader.position().byte());
        self.reader.get_mut().set_limit(2 * ROW_LIMIT);
        let read = self.reader.read_byte_record(&mut bytes);
        if self.reader.position().byte() - start > ROW_LIMIT {
            let cause = tr!("a row is over 1 MiB long; look for a quote that is never closed");
            return Err(FileError { line, cause });
        }
        if read.map_err(|cause| FileError { line, cause: cause.to_string() })? {
            let text = StringRecord::from_byte_record(bytes);
            self.record =
                Some(text.unwrap_or_else(|it| it.into_byte_record().iter().map(decoded).collect()));
        }
        Ok(())
    }
}

/// The delimiter of the data rows, in a `table` whose first line is the header. It may differ from
/// `of_header` if someone typed the header above pasted rows.
fn delimiter_of_rows(table: &[&[u8]], of_header: u8) -> u8 {
    let first_row = table[1..].iter().find(|line| !line.trim_ascii().is_empty());
    let Some(row) = first_row.filter(|_| of_header != NO_DELIMITER) else { return of_header };
    let cells = |line: &[u8], delimiter| {
        let mut reader = ReaderBuilder::new().delimiter(delimiter).from_reader(line);
        reader.byte_headers().map_or(0, |cells| cells.len())
    };
    let names = cells(table[0], of_header);
    let mut delimiters = [of_header].into_iter().chain(DELIMITERS.into_iter().rev());
    let fitting = delimiters.clone().find(|&delimiter| cells(row, delimiter) == names);
    // A list in the last column may take many cells.
    fitting.or_else(|| delimiters.find(|&it| cells(row, it) > names)).unwrap_or(of_header)
}

impl Header {
    fn is_read(&self, place: usize) -> bool {
        self.places.iter().flatten().any(|cells| cells.contains(&place))
    }

    fn unread<'a>(&self, record: &'a StringRecord) -> impl Iterator<Item = (usize, &'a str)> {
        record.iter().map(str::trim).enumerate().filter(|(place, _)| !self.is_read(*place))
    }

    /// Whether `record` is empty, or the header again, as where files were joined end to end.
    #[inline]
    fn is_filler(&self, record: &StringRecord) -> bool {
        // A later file may bring its own byte order mark.
        let is_its_name = |&Range { start: place, .. }: &Range<usize>| {
            let cell = record.get(place).map(|cell| cell.trim_matches(['\u{feff}', '"', '\r']));
            cell == self.cells.get(place).map(|name| name.trim_end_matches('\r'))
        };
        record.iter().all(|cell| cell.trim().is_empty())
            || self.places.iter().flatten().all(is_its_name)
    }
}

impl SheetRow<'_> {
    pub fn cell(&self, column: &str) -> Result<&str, String> {
        let known = self.header.columns.iter().position(|known| *known == column);
        let cell = known.and_then(|known| self.cell_at(known));
        cell.unwrap_or_else(|| Err(tr!("the report has no column {column}")))
    }

    /// The cell of the column at index `known` in the [`ColumnSpec`], or `None` if the file lacks
    /// that column.
    #[inline]
    pub fn cell_at(&self, known: usize) -> Option<Result<&str, String>> {
        let cell = self.record.get(self.header.places[known].as_ref()?.start);
        let column = self.header.columns[known];
        Some(cell.map(plain).ok_or_else(|| tr!("the row ends before its {column}")))
    }

    /// The non-empty cells of the list column at index `known`, joined with commas.
    #[inline]
    pub fn list_at(&self, known: usize) -> Cow<'_, str> {
        let Range { start, end } = self.header.places[known].clone().unwrap_or_default();
        let cells = (start..end.min(self.record.len())).map(|place| plain(&self.record[place]));
        let mut filled = cells.filter(|cell| !cell.is_empty());
        let first = Cow::Borrowed(filled.next().unwrap_or_default());
        filled.fold(first, |list, cell| list + "," + cell)
    }

    /// The cell of an extra column that the [`ColumnSpec`] does not list, such as a `--by` fact.
    pub fn further(&self, column: &str) -> Result<&str, String> {
        let place = self.header.names.iter().position(|name| name == column);
        Ok(self.at_place(place.ok_or_else(|| tr!("the report has no column {column}"))?))
    }

    /// The cell under the header's cell at index `place`.
    pub fn at_place(&self, place: usize) -> &str {
        // A spreadsheet may leave empty cells off the end of a row.
        self.record.get(place).unwrap_or_default().trim().trim_matches('"')
    }

    /// The row's cells that belong to no column of the [`ColumnSpec`].
    pub fn unread(&self) -> impl Iterator<Item = &str> {
        self.header.unread(self.record).map(|(_, cell)| cell)
    }

    /// Whether the row has text that belongs to no column. Text before the first named column is
    /// taken for a row index.
    pub fn has_stray_text(&self) -> bool {
        let Header { cells: names, first_unnamed, .. } = self.header;
        (*first_unnamed..self.record.len()).any(|place| {
            let is_unnamed =
                names.get(place).is_none_or(|name| name.trim_end_matches('\r').is_empty());
            is_unnamed && !self.record[place].trim().is_empty() && !self.header.is_read(place)
        })
    }
}

#[inline]
fn plain(cell: &str) -> &str {
    let is_bare = |end: Option<&u8>| end.is_some_and(u8::is_ascii_alphanumeric);
    if is_bare(cell.as_bytes().first()) && is_bare(cell.as_bytes().last()) {
        return cell;
    }
    unguarded(cell.trim().trim_matches('"'))
}
