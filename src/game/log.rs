//! Rows of the game log, as CSV text.
//!
//! A field holds only digits, letters, spaces, `_` and `+`, so none needs quotes, and writing
//! bytes directly keeps up with the scalar engine.

use std::fmt::Display;
use std::io::Write;

use super::matches::Race;
use super::seat::Seats;
use crate::Seat;

#[derive(Clone)]
pub(crate) struct Log {
    text: Vec<u8>,
    delimiter: u8,
    /// Whether each row also says who won, and what each hand is like.
    pub has_facts: bool,
}

impl Log {
    pub fn new(delimiter: u8) -> Log {
        Log { has_facts: false, ..Log::with_facts(delimiter) }
    }

    pub fn with_facts(delimiter: u8) -> Log {
        Log { text: Vec::new(), delimiter, has_facts: true }
    }

    /// Adds whether `seat` is among the `winners`, and the `facts` of its hand.
    pub fn facts(&mut self, seat: Seat, winners: Seats, facts: &[u8]) {
        for &fact in [u8::from(winners.contains(seat))].iter().chain(facts) {
            let digits = [fact / 100, fact / 10 % 10, fact % 10].map(|digit| b'0' + digit);
            self.words([&digits[usize::from(fact < 100) + usize::from(fact < 10)..]]);
        }
    }

    pub fn field(&mut self, value: impl Display) {
        // Writing to a vector cannot fail.
        let _ = write!(self.text, "{value}");
        self.text.push(self.delimiter);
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
        self.field(number);
        fields(self);
        self.text.pop();
        self.text.push(b'\n');
    }

    /// The row of a match's hand that paid `points` and left the match at `race`.
    pub fn match_row(&mut self, race: &Race, points: u32, fields: impl FnOnce(&mut Log)) {
        self.row(race.number, |log| {
            log.field(race.hands_played);
            fields(log);
            for value in [points, race.score[0], race.score[1]] {
                log.field(value);
            }
        });
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.text
    }

    fn joined(&mut self, words: impl IntoIterator<Item = impl AsRef<[u8]>>, separator: u8) {
        for (index, word) in words.into_iter().enumerate() {
            if index > 0 {
                self.text.push(separator);
            }
            self.text.extend_from_slice(word.as_ref());
        }
        self.text.push(self.delimiter);
    }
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

pub(crate) enum Kind {
    Text,
    Whole,
    Truth,
}

pub(crate) fn kind_of(column: &str) -> Kind {
    match column.trim_end_matches(|letter: char| letter.is_ascii_digit()) {
        "won_" => Kind::Truth,
        "hand_" | "dorme" | "vira" | "moves" | "ending" | "winners" => Kind::Text,
        _ => Kind::Whole,
    }
}
