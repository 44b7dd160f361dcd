//! The game log, with a row for each game: as CSV text, or as in-memory columns of values.
//!
//! A field holds only digits, letters, spaces, `_`, `-`, `:` and `+`, so none needs quotes. The
//! bytes are written directly, to keep up with the SIMD engines.

use std::sync::LazyLock;

use crate::text::join;
use crate::{Kind, Seats};

/// The log's columns for the points won in one hand of a match, and each side's score after it.
pub const SCORE_COLUMNS: [&str; 3] = ["points", "score_1", "score_2"];

/// An upper bound on a row's bytes: a game has 28 tiles, and at most 140 turns.
const LONGEST_ROW: usize = 2048;
/// The fixed number of bytes that are copied for a word, whatever its length.
const LONGEST_WORD: usize = 16;

#[derive(Clone, Default)]
pub struct Log {
    /// A buffer whose first `length` bytes are the CSV. The rest is spare room for later rows.
    text: Vec<u8>,
    length: usize,
    /// The CSV's delimiter, or `None` if the log fills `columns` instead of writing CSV.
    delimiter: Option<u8>,
    columns: Vec<Column>,
    /// A cache of the last game number divided by ten, and of that quotient's digits. Ten
    /// consecutive games share them, so only the final digit is formatted for each.
    tens: (u64, PaddedName),
}

/// A name and a trailing space, padded to a fixed size so that it is quick to copy.
#[derive(Clone, Copy, Default)]
struct PaddedName {
    letters: [u8; LONGEST_WORD],
    length: usize,
}

impl PaddedName {
    #[inline]
    fn of(name: &str) -> PaddedName {
        let mut letters = [b' '; LONGEST_WORD];
        letters[..name.len()].copy_from_slice(name.as_bytes());
        PaddedName { letters, length: name.len() + usize::from(!name.is_empty()) }
    }
}

/// The text that each one-byte code stands for in a field, such as a tile or an ending.
pub struct Vocabulary(Box<[PaddedName; 256]>);

impl Vocabulary {
    /// The vocabulary of these `texts`, of up to 15 letters, from code 0 on. Any further code stands
    /// for no text.
    pub fn new(texts: impl IntoIterator<Item: AsRef<str>>) -> Vocabulary {
        let mut names = Box::new([PaddedName::default(); 256]);
        names.iter_mut().zip(texts).for_each(|(name, text)| *name = PaddedName::of(text.as_ref()));
        Vocabulary(names)
    }
}

/// Each set of [`Seats`] by its bits, as in `1+3`.
pub static SEATS: LazyLock<Vocabulary> =
    LazyLock::new(|| Vocabulary::new((0..16).map(|bits| join(Seats(bits).iter(), "+"))));

/// A position in a log to truncate back to: the length of its text and of each of its columns.
pub struct LogPosition {
    text: usize,
    columns: Vec<usize>,
}

/// A row that is being written.
pub struct RowWriter<'a> {
    text: &'a mut [u8; LONGEST_ROW + LONGEST_WORD],
    length: usize,
    /// The offset at which the current field starts.
    start: usize,
    delimiter: Option<u8>,
    columns: &'a mut Vec<Column>,
    /// The index of the current field's column.
    column: usize,
}

impl Log {
    pub fn of_csv(delimiter: u8) -> Log {
        Log { delimiter: Some(delimiter), ..Log::of_columns() }
    }

    pub fn of_columns() -> Log {
        Log::default()
    }

    /// Writes the row of a game, or of one hand of a match.
    #[inline(always)]
    pub fn row(&mut self, number: u64, fields: impl FnOnce(&mut RowWriter)) {
        if self.text.len() < self.length + LONGEST_ROW + LONGEST_WORD {
            self.text.resize(self.length + 16 * LONGEST_ROW, 0);
        }
        if self.tens.0 != number / 10 {
            self.tens = (number / 10, PaddedName::of(itoa::Buffer::new().format(number / 10)));
        }
        let text = self.text[self.length..].first_chunk_mut().expect("room was made");
        let (delimiter, columns) = (self.delimiter, &mut self.columns);
        let mut row = RowWriter { text, length: 0, start: 0, delimiter, columns, column: 0 };
        if self.delimiter.is_some() && number >= 10 {
            row.word(self.tens.1.letters, self.tens.1.length - 1);
            row.number(number % 10);
        } else {
            row.number(number);
        }
        fields(&mut row);
        if self.delimiter.is_some() {
            row.text[(row.length - 1) % LONGEST_ROW] = b'\n';
            self.length += row.length;
        }
    }

    /// The position at which the next row will start.
    pub fn mark(&mut self) -> LogPosition {
        let columns = self.columns.iter_mut().map(|column| column.bytes().len()).collect();
        LogPosition { text: self.length, columns }
    }

    /// Removes the rows from `start` on.
    pub fn truncate(&mut self, start: LogPosition) {
        self.length = start.text;
        let lengths = start.columns.into_iter().chain(std::iter::repeat(0));
        for (column, length) in self.columns.iter_mut().zip(lengths) {
            column.bytes().truncate(length);
        }
    }

    /// Whether the log is of columns, and has none yet.
    pub(crate) fn lacks_columns(&self) -> bool {
        self.delimiter.is_none() && self.columns.is_empty()
    }

    pub fn csv(&self) -> &[u8] {
        &self.text[..self.length]
    }

    /// Appends `values` to the column at `index`. If the column is new, `kind` constructs it.
    pub fn extend_column(&mut self, index: usize, kind: impl Fn(Vec<u8>) -> Column, values: &[u8]) {
        add(&mut self.columns, index, kind, values);
    }

    pub fn clear(&mut self) {
        self.length = 0;
        self.columns.iter_mut().for_each(|column| column.bytes().clear());
    }

    pub fn take_columns(&mut self) -> Vec<Column> {
        std::mem::take(&mut self.columns)
    }
}

impl RowWriter<'_> {
    /// Appends a word to the current field: the first `length` of `bytes`, of which the last is the
    /// separator after the word.
    #[inline(always)]
    fn word<const N: usize>(&mut self, bytes: [u8; N], length: usize) {
        const { assert!(N <= LONGEST_WORD) };
        // The length is always below the limit, but `%` proves that, and removes the bounds check.
        self.text[self.length % LONGEST_ROW..][..N].copy_from_slice(&bytes);
        self.length += length;
    }

    /// Ends the current field, replacing the separator after its last word with the delimiter.
    #[inline(always)]
    pub fn end_words(&mut self) {
        self.length += usize::from(self.length == self.start);
        self.text[(self.length - 1) % LONGEST_ROW] = self.delimiter.unwrap_or(b'\n');
        if self.delimiter.is_none() {
            self.column = add(self.columns, self.column, Column::Text, &self.text[..self.length]);
            self.length = 0;
        }
        self.start = self.length;
    }

    /// Appends the text of `code` to the current field.
    #[inline(always)]
    pub fn code(&mut self, vocabulary: &Vocabulary, code: u8) {
        let name = &vocabulary.0[usize::from(code)];
        self.word(name.letters, name.length);
    }

    /// Writes a field of the texts of `codes`, with spaces between them.
    #[inline(always)]
    pub fn words(&mut self, vocabulary: &Vocabulary, codes: impl IntoIterator<Item = u8>) {
        for code in codes {
            self.code(vocabulary, code);
        }
        self.end_words();
    }

    /// Writes a text field of any length.
    #[inline(always)]
    pub fn text(&mut self, text: &str) {
        let (parts, rest) = text.as_bytes().as_chunks::<8>();
        parts.iter().for_each(|&part| self.word(part, part.len()));
        rest.iter().chain(b" ").for_each(|&byte| self.word([byte], 1));
        self.end_words();
    }

    #[inline(always)]
    pub fn number(&mut self, number: u64) {
        if self.delimiter.is_none() {
            self.column = add(self.columns, self.column, Column::Whole, &number.to_le_bytes());
        } else if number < 100 {
            let [tens, ones] = [number / 10, number % 10].map(|digit| b'0' + digit as u8);
            self.word([if number < 10 { ones } else { tens }, ones], 2 + usize::from(number >= 10));
            self.end_words();
        } else {
            self.text(itoa::Buffer::new().format(number));
        }
    }

    /// Writes the value with this `code` of a fact, whose values have these `texts` in a CSV.
    #[inline(always)]
    pub fn fact(&mut self, kind: &Kind, texts: &Vocabulary, code: u8) {
        if self.delimiter.is_some() || kind.value(0).name.is_some() {
            self.words(texts, [code]);
        } else if *kind == Kind::YesNo {
            self.column = add(self.columns, self.column, Column::Truth, &[code]);
        } else {
            self.number(code.into());
        }
    }
}

/// The names of a log's columns. `before` and `after` are space-separated names of the game's own
/// columns, which go before and after `hand_1`, `hand_2` and so on.
pub fn header(is_match: bool, before: &str, players: usize, after: &str) -> Vec<String> {
    let hands = join((1..=players).map(|seat| format!("hand_{seat}")), " ");
    let (number, score) =
        if is_match { ("hand_number", SCORE_COLUMNS.join(" ")) } else { ("", String::new()) };
    let columns = format!("game_number {number} {before} {hands} {after} {score}");
    columns.split_whitespace().map(String::from).collect()
}

/// One column of the game log, with a value for each row.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Column {
    /// Each value is ASCII, and ends with a line feed.
    Text(Vec<u8>),
    /// Each value is a whole number in eight bytes, lowest first.
    Whole(Vec<u8>),
    /// Each value is a byte of 0 or 1.
    Truth(Vec<u8>),
    /// For the bindings: each value is a whole number in one byte.
    #[doc(hidden)]
    Small(Vec<u8>),
    /// For the bindings: each value is a byte, the index of one of the names.
    #[doc(hidden)]
    Named(Vec<u8>, Vec<String>),
}

impl Column {
    fn bytes(&mut self) -> &mut Vec<u8> {
        let (Self::Text(bytes)
        | Self::Whole(bytes)
        | Self::Truth(bytes)
        | Self::Small(bytes)
        | Self::Named(bytes, _)) = self;
        bytes
    }
}

/// Appends `value` to column `at`, and returns the next column's index. If the column is new,
/// `kind` constructs it.
fn add(
    columns: &mut Vec<Column>,
    at: usize,
    kind: impl Fn(Vec<u8>) -> Column,
    value: &[u8],
) -> usize {
    if at == columns.len() {
        columns.push(kind(Vec::new()));
    }
    columns[at].bytes().extend_from_slice(value);
    at + 1
}
