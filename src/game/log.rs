//! Rows of the game log, as CSV or as typed columns.
//!
//! A field holds only digits, letters, spaces, `_` and `+`, so none needs quotes, and writing
//! bytes directly keeps up with the scalar engine.

use super::matches::Race;
use super::seat::Seats;
use crate::{Error, Seat};

/// One column of [`Request::games`](crate::Request::games), with a value for each row.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Column {
    /// Each value is ASCII, and ends with a line feed.
    Text(Vec<u8>),
    /// Each value is a whole number in eight bytes, lowest first.
    Whole(Vec<u8>),
    /// Each value is a byte of 0 or 1.
    Truth(Vec<u8>),
}

impl Column {
    fn bytes(&mut self) -> &mut Vec<u8> {
        let (Column::Text(bytes) | Column::Whole(bytes) | Column::Truth(bytes)) = self;
        bytes
    }
}

#[derive(Clone)]
pub(crate) struct Log {
    /// CSV has one column of text, with the whole rows.
    columns: Vec<Column>,
    /// `None` for typed columns.
    delimiter: Option<u8>,
    /// The column of the next field.
    next: usize,
    /// Whether each row also says who won, and what each hand is like.
    pub has_facts: bool,
}

impl Log {
    pub fn of_csv(delimiter: u8) -> Log {
        Log {
            columns: vec![Column::Text(Vec::new())],
            delimiter: Some(delimiter),
            next: 0,
            has_facts: false,
        }
    }

    pub fn of_columns() -> Log {
        Log { columns: Vec::new(), delimiter: None, next: 0, has_facts: true }
    }

    /// Adds whether `seat` is among the `winners`, and the `facts` of its hand.
    pub fn facts(&mut self, seat: Seat, winners: Seats, facts: &[u8]) {
        self.truth(winners.contains(seat));
        facts.iter().for_each(|&fact| self.number(fact));
    }

    pub fn number(&mut self, number: impl itoa::Integer + TryInto<u64>) {
        if self.delimiter.is_some() {
            return self.words([itoa::Buffer::new().format(number)]);
        }
        let number: u64 = number.try_into().ok().expect("a log has no negative numbers");
        self.column(Column::Whole).extend(number.to_le_bytes());
    }

    fn truth(&mut self, holds: bool) {
        match self.delimiter {
            Some(_) => self.number(u8::from(holds)),
            None => self.column(Column::Truth).push(holds.into()),
        }
    }

    /// One field of words with spaces between them.
    pub fn words(&mut self, words: impl IntoIterator<Item = impl AsRef<[u8]>>) {
        self.joined(words, b' ');
    }

    pub fn seats(&mut self, seats: Seats) {
        self.joined(seats.iter().map(|seat| [b'0' + seat.number() as u8]), b'+');
    }

    /// The row of a single game.
    pub fn row(&mut self, number: u64, fields: impl FnOnce(&mut Log)) {
        self.next = 0;
        self.number(number);
        fields(self);
        if self.delimiter.is_some() {
            let text = self.columns[0].bytes();
            text.pop();
            text.push(b'\n');
        }
    }

    /// The row of a match's hand that paid `points` and left the match at `race`.
    pub fn match_row(&mut self, race: &Race, points: u32, fields: impl FnOnce(&mut Log)) {
        self.row(race.number, |log| {
            log.number(race.hands_played);
            fields(log);
            for value in [points, race.score[0], race.score[1]] {
                log.number(value);
            }
        });
    }

    /// Adds the rows of a log of the same kind.
    pub fn append(&mut self, mut later: Log) -> Result<(), Error> {
        if self.columns.is_empty() {
            *self = later;
            return Ok(());
        }
        for (column, more) in self.columns.iter_mut().zip(&mut later.columns) {
            make_room(column.bytes(), more.bytes().len())?;
            column.bytes().append(more.bytes());
        }
        Ok(())
    }

    pub fn into_csv(mut self) -> Vec<u8> {
        std::mem::take(self.columns[0].bytes())
    }

    pub fn into_columns(self) -> Vec<Column> {
        self.columns
    }

    fn joined(&mut self, words: impl IntoIterator<Item = impl AsRef<[u8]>>, separator: u8) {
        let end = self.delimiter.unwrap_or(b'\n');
        let text = self.column(Column::Text);
        for (index, word) in words.into_iter().enumerate() {
            if index > 0 {
                text.push(separator);
            }
            text.extend_from_slice(word.as_ref());
        }
        text.push(end);
    }

    /// Where the next field goes. The first row gives each column its `kind`.
    fn column(&mut self, kind: fn(Vec<u8>) -> Column) -> &mut Vec<u8> {
        let index = self.next;
        self.next += usize::from(self.delimiter.is_none());
        if index == self.columns.len() {
            self.columns.push(kind(Vec::new()));
        }
        self.columns[index].bytes()
    }
}

/// Any other allocation that fails ends the process, so room is left for those too.
fn make_room(bytes: &mut Vec<u8>, more: usize) -> Result<(), Error> {
    const SPARE: usize = 128 << 20;
    if bytes.capacity() - bytes.len() >= more {
        return Ok(());
    }
    let mut spare = Vec::<u8>::new();
    let reserved =
        spare.try_reserve(SPARE.min(8 * bytes.len())).and_then(|()| bytes.try_reserve(more));
    // The compiler would drop an allocation that is never used.
    std::hint::black_box(spare);
    reserved.map_err(|_| Error::OutOfMemory)
}

/// The columns of a log. A game's own go `before` and `after` the hands, separated by spaces.
pub(crate) fn header(is_match: bool, before: &str, players: usize, after: &str) -> Vec<String> {
    let hands = crate::text::join((1..=players).map(|seat| format!("hand_{seat}")), " ");
    let (number, score) =
        if is_match { ("hand_number", "points score_1 score_2") } else { ("", "") };
    let columns = format!("game_number {number} {before} {hands} {after} {score}");
    columns.split_whitespace().map(String::from).collect()
}

/// The columns of [`Log::facts`], separated by spaces.
pub(crate) fn fact_columns(players: usize, facts: &[&str]) -> String {
    let of_seat = |seat| ["won"].iter().chain(facts).map(move |fact| format!("{fact}_{seat}"));
    crate::text::join((1..=players).flat_map(of_seat), " ")
}
