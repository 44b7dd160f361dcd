//! The game log, with a row for each game: as CSV text, or as in-memory columns of values.
//!
//! A field holds only digits, letters, spaces, `_`, `-`, `:` and `+`, so none needs quotes. To keep
//! up with the SIMD engines, a row is a series of words from tables, each with the comma or the space
//! before it, and each copied in one instruction. Other delimiters and columns are made from that text.

use std::sync::LazyLock;

use crate::text::join;
use crate::{Seats, table};

/// The log's columns for the points won in one hand of a match, and each side's score after it.
pub const SCORE_COLUMNS: [&str; 3] = ["points", "score_1", "score_2"];

/// An upper bound on a row's bytes: a game has 28 tiles, and at most 140 turns.
const LONGEST_ROW: usize = 2048;
/// The fixed number of bytes that are copied for a word, whatever its length.
pub(crate) const WORD_BYTES: usize = 16;

#[derive(Clone, Default)]
pub struct Log {
    /// A buffer whose first `length` bytes are the CSV. The rest is spare room for later rows.
    text: Vec<u8>,
    length: usize,
    /// The CSV's delimiter, or `None` if the log is wanted as `columns`.
    delimiter: Option<u8>,
    columns: Vec<Column>,
    /// A cache of the last game number divided by 100, and of that quotient's digits.
    hundreds: (u64, Word),
}

/// Up to 15 letters, padded to a fixed size so that they are quick to copy. The last byte is their
/// number.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub struct Word(pub(crate) [u8; WORD_BYTES]);

impl Word {
    fn of(separator: &str, text: &str) -> Word {
        let (mut bytes, length) = ([0; WORD_BYTES], separator.len() + text.len());
        bytes[..separator.len()].copy_from_slice(separator.as_bytes());
        bytes[..WORD_BYTES - 1][separator.len()..length].copy_from_slice(text.as_bytes());
        bytes[WORD_BYTES - 1] = length as u8;
        Word(bytes)
    }
}

/// The word that each one-byte code stands for.
pub type WordTable = [Word; 256];

/// The words that spell a field of one of these `texts`, which may be of any length.
pub(crate) fn field_in_parts(texts: impl Iterator<Item = String>) -> Vec<WordTable> {
    let mut parts = Vec::new();
    for (code, field) in texts.map(|text| format!(",{text}")).enumerate() {
        for (part, start) in (0..field.len()).step_by(WORD_BYTES - 1).enumerate() {
            parts.resize(parts.len().max(part + 1), [Word::default(); 256]);
            parts[part][code] =
                Word::of("", &field[start..field.len().min(start + WORD_BYTES - 1)]);
        }
    }
    parts
}

/// The texts of the codes in a field, such as tiles or endings.
pub struct Vocabulary {
    /// Each text after a comma, to start a field.
    pub(crate) first: Box<WordTable>,
    /// Each text after a space, or nothing for an empty text.
    pub(crate) further: Box<WordTable>,
    /// If the first codes are tiles or cards: the number of a code's low bits that decide the last
    /// letter of its text. The other bits decide the first letter.
    pub(crate) low_bits: u32,
    /// The first letter of a piece by its code's high bits, and the last by its low bits.
    pub(crate) letters: [[u8; 16]; 2],
}

impl Vocabulary {
    /// The vocabulary of these `texts`, of up to 14 letters, from code 0 on. Any further code stands
    /// for no text.
    pub fn new(texts: impl IntoIterator<Item: AsRef<str>>) -> Vocabulary {
        let mut first = Box::new([Word::of(",", ""); 256]);
        let mut further = Box::new([Word::default(); 256]);
        for (code, text) in (0..256).zip(texts).filter(|(_, text)| !text.as_ref().is_empty()) {
            [first[code], further[code]] = [",", " "].map(|before| Word::of(before, text.as_ref()));
        }
        Vocabulary { first, further, low_bits: 0, letters: [[0; 16]; 2] }
    }

    /// Lets a kernel spell the pieces, which are the first codes, letter by letter. Their texts
    /// must be equally long, and differ only in the first letter and the last.
    pub fn with_pieces(self, low_bits: u32) -> Vocabulary {
        let last = self.piece().len() - 1;
        let letter = |code: usize, at: usize| self.further[code].0[at];
        let letters =
            [table!(high => letter(high << low_bits, 1)), table!(low => letter(low, last))];
        Vocabulary { low_bits, letters, ..self }
    }

    /// The text of code 0, after a space.
    #[inline]
    pub(crate) fn piece(&self) -> &[u8] {
        let Word(bytes) = &self.further[0];
        &bytes[..bytes[WORD_BYTES - 1].into()]
    }
}

/// Each set of [`Seats`] by its bits, as in `1+3`.
pub static SEATS: LazyLock<Vocabulary> =
    LazyLock::new(|| Vocabulary::new((0..16).map(|bits| join(Seats(bits).iter(), "+"))));

pub(crate) static NUMBERS: LazyLock<Vocabulary> =
    LazyLock::new(|| Vocabulary::new((0..256).map(|number| number.to_string())));

/// The last two digits of a number, which follow its hundreds. See [`split_number`].
pub(crate) static LAST_DIGITS: LazyLock<WordTable> = LazyLock::new(|| {
    let digits = |code| if code < 100 { format!("{code}") } else { format!("{:02}", code % 100) };
    std::array::from_fn(|code| Word::of("", &digits(code)))
});

/// The hundreds of `number`, and the code of the rest in [`LAST_DIGITS`].
#[inline(always)]
pub(crate) fn split_number(number: u64) -> (u64, u8) {
    (number / 100, (number % 100) as u8 + if number < 100 { 0 } else { 100 })
}

/// A row that is being written.
pub struct RowWriter<'a> {
    text: &'a mut [u8; LONGEST_ROW + WORD_BYTES],
    length: usize,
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
        if self.text.len() < self.length + LONGEST_ROW + WORD_BYTES {
            self.text.resize(self.length + 16 * LONGEST_ROW, 0);
        }
        let (hundreds, rest) = split_number(number);
        if self.hundreds.0 != hundreds {
            let digits = &mut itoa::Buffer::new();
            self.hundreds =
                (hundreds, Word::of("", digits.format(hundreds).trim_start_matches('0')));
        }
        let text = self.text[self.length..].first_chunk_mut().expect("room was made");
        let mut row = RowWriter { text, length: 0 };
        row.word(&self.hundreds.1.0);
        row.word(&LAST_DIGITS[usize::from(rest)].0);
        fields(&mut row);
        row.text[row.length % LONGEST_ROW] = b'\n';
        self.length += row.length + 1;
    }

    /// Appends whole `rows` of another log.
    #[inline]
    pub(crate) fn append(&mut self, rows: &[u8]) {
        self.text.resize(self.text.len().max(self.length + rows.len()), 0);
        self.text[self.length..][..rows.len()].copy_from_slice(rows);
        self.length += rows.len();
    }

    /// Removes the rows after the first `length` bytes.
    pub(crate) fn truncate(&mut self, length: usize) {
        self.length = length;
    }

    /// Gives the rows their final form: with the chosen delimiter, or else moved into columns, which
    /// start as the `blank` ones.
    #[inline]
    pub(crate) fn finish(&mut self, blank: &dyn Fn() -> Vec<Column>) {
        let text = &mut self.text[..self.length];
        match self.delimiter {
            Some(b',') => {}
            Some(other) => {
                text.iter_mut().for_each(|it| *it = if *it == b',' { other } else { *it })
            }
            None => {
                let mut fields = text.split(|&byte| byte == b',' || byte == b'\n');
                self.columns = blank();
                for _ in text.iter().filter(|&&byte| byte == b'\n') {
                    let row = self.columns.iter_mut().zip(&mut fields);
                    row.for_each(|(column, field)| column.push(field));
                }
            }
        }
    }

    pub fn csv(&self) -> &[u8] {
        &self.text[..self.length]
    }

    /// Appends `values` to the column at `index`. If the column is new, `kind` constructs it.
    pub fn extend_column(&mut self, index: usize, kind: impl Fn(Vec<u8>) -> Column, values: &[u8]) {
        if index == self.columns.len() {
            self.columns.push(kind(Vec::new()));
        }
        self.columns[index].bytes().extend_from_slice(values);
    }

    pub fn clear(&mut self) {
        self.length = 0;
        self.columns.clear();
    }

    pub fn take_columns(&mut self) -> Vec<Column> {
        std::mem::take(&mut self.columns)
    }
}

impl RowWriter<'_> {
    #[inline(always)]
    pub(crate) fn word(&mut self, bytes: &[u8; WORD_BYTES]) {
        let letters = usize::from(bytes[WORD_BYTES - 1]);
        // The length is always below the limit, but `%` proves that, and removes the bounds check.
        self.text[self.length % LONGEST_ROW..][..WORD_BYTES].copy_from_slice(bytes);
        self.length += letters;
    }

    /// Writes a field of the texts of `codes`, with spaces between them.
    #[inline(always)]
    pub fn words(&mut self, vocabulary: &Vocabulary, codes: impl IntoIterator<Item = u8>) {
        let mut codes = codes.into_iter();
        self.word(&vocabulary.first[usize::from(codes.next().unwrap_or(u8::MAX))].0);
        codes.for_each(|code| self.word(&vocabulary.further[usize::from(code)].0));
    }

    /// Writes a text field of any length.
    #[inline(always)]
    pub fn text(&mut self, text: &str) {
        self.text[self.length] = b',';
        self.text[self.length + 1..][..text.len()].copy_from_slice(text.as_bytes());
        self.length += 1 + text.len();
    }

    #[inline(always)]
    pub fn number(&mut self, number: u64) {
        match NUMBERS.first.get(number as usize) {
            Some(word) => self.word(&word.0),
            None => self.text(itoa::Buffer::new().format(number)),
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
    /// An empty column for the log's own column `name`, which is not a fact's.
    pub(crate) fn named(name: &str) -> Column {
        let is_hand = name.starts_with("hand_") && name != "hand_number";
        let is_text = ["vira", "dorme", "moves", "ending", "winners", "strategies"].contains(&name);
        if is_hand || is_text { Column::Text(Vec::new()) } else { Column::Whole(Vec::new()) }
    }

    /// Appends a field of the CSV.
    #[inline]
    fn push(&mut self, field: &[u8]) {
        let number = || field.iter().fold(0, |number, digit| 10 * number + u64::from(digit - b'0'));
        match self {
            Column::Text(bytes) => [field, b"\n"].into_iter().for_each(|it| bytes.extend(it)),
            Column::Whole(bytes) => bytes.extend(number().to_le_bytes()),
            other => other.bytes().push(number() as u8),
        }
    }

    fn bytes(&mut self) -> &mut Vec<u8> {
        let (Self::Text(bytes)
        | Self::Whole(bytes)
        | Self::Truth(bytes)
        | Self::Small(bytes)
        | Self::Named(bytes, _)) = self;
        bytes
    }
}
