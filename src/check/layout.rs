//! Reads a log's rows however people lay them out, and refuses a layout that could be misread.

use std::collections::HashSet;
use std::io::Read;

use super::row::{COLUMNS, Notation, Row, WINNERS, label, seats};
use crate::language::tr;
use crate::report::read::{FileError, Sheet, column_name};
use crate::text::{join, nearest, piece_words};

/// The layout, and the size of the table, are judged by this many rows.
const FIRST_ROWS: usize = 140;
/// Fewer single tiles could form hands by chance.
const FEWEST_TO_TELL: usize = 48;
/// Two hands of five tiles are as many.
const FEWEST_IN_TWO_HANDS: usize = 10;
const MOST_NAMES_SHOWN: usize = 20;

pub(super) struct LogSheet<R> {
    sheet: Sheet<R>,
    /// The header's name for the winners, if it is an alias.
    winners_alias: Option<String>,
    /// Whether that column turned out to hold something other than seats.
    has_other_winners: bool,
    /// Whether the first row had a deal's number in front of its hand.
    is_numbered: Option<bool>,
    /// Whether `hand_1` is all that a line has, or runs over cells.
    has_loose_hands: bool,
    /// Whether a single piece stands in a column that is not read.
    has_stray_piece: bool,
    first_without_pieces: Option<u64>,
    /// The text of the last `hand_1` that could not be read.
    pub bad_hand: String,
}

impl<R: Read> LogSheet<R> {
    /// Gives the file's first lines instead, if it has neither a header nor a hand.
    pub fn open(
        log: R,
        notation: &impl Notation,
    ) -> Result<Result<LogSheet<R>, String>, FileError> {
        let sheet = Sheet::open_or_bare(log, COLUMNS, &|line| is_row(notation, line))?;
        Ok(sheet.map(|sheet| LogSheet {
            winners_alias: sheet
                .name_of(WINNERS)
                .filter(|name| column_name(name) != "winners")
                .map(String::from),
            has_other_winners: false,
            is_numbered: None,
            has_loose_hands: sheet.is_bare,
            has_stray_piece: false,
            first_without_pieces: None,
            bad_hand: String::new(),
            sheet,
        }))
    }

    /// The rows that the rest are judged by.
    pub fn first_rows<N: Notation>(
        &mut self,
        notation: &N,
    ) -> Result<Vec<Row<N::Moves>>, FileError> {
        let mut rows = Vec::new();
        while rows.len() < FIRST_ROWS
            && let Some(row) = self.read(notation, true)?
        {
            rows.push(row);
        }
        rows.iter_mut().filter(|_| self.has_other_winners).for_each(|row| row.winners = None);
        Ok(rows)
    }

    pub fn next_row<N: Notation>(
        &mut self,
        notation: &N,
    ) -> Result<Option<Row<N::Moves>>, FileError> {
        self.read(notation, false)
    }

    fn read<N: Notation>(
        &mut self,
        notation: &N,
        is_early: bool,
    ) -> Result<Option<Row<N::Moves>>, FileError> {
        while let Some(cells) = self.sheet.next_row()? {
            let at_line = |cause| FileError { line: cells.line, cause };
            let text = cells.list_at(0);
            let numbered = numbered(&text).filter(|&(number, _)| {
                // `66` in front of the first hand is more likely a tile without its bar.
                let is_halves = number.len() == 2 && number.bytes().all(|digit| digit <= b'6');
                self.is_numbered.unwrap_or(!is_halves) && count(notation, &text) == 0
            });
            let hand = numbered.map_or(&*text, |(_, hand)| hand);
            let mut row = Row::read(notation, &cells, hand)
                .inspect_err(|_| self.bad_hand = hand.into())
                .map_err(at_line)?;
            if row.has_no_pieces() {
                self.first_without_pieces.get_or_insert(row.line);
                continue;
            }
            self.is_numbered.get_or_insert(numbered.is_some());
            self.has_loose_hands |= is_early && hand.contains([',', ';', '\t']);
            self.has_stray_piece |=
                is_early && cells.unread().any(|cell| count(notation, cell) == 1);
            if let Some((number, _)) = numbered.filter(|_| row.game.is_empty()) {
                row.game = label(number);
            }
            row.may_name_one_winner = self.winners_alias.is_some();
            let winners = cells.cell_at(WINNERS).filter(|_| !self.has_other_winners);
            match winners.map(|cell| seats(cell.unwrap_or_default())).transpose() {
                Err(_) if is_early && row.may_name_one_winner => self.has_other_winners = true,
                winners => row.winners = winners.map_err(at_line)?,
            }
            return Ok(Some(row));
        }
        Ok(None)
    }

    /// Refuses hands that are not each one list, as the first `rows` and the `usual` one show them.
    pub fn check<N: Notation>(
        &self,
        rows: &[Row<N::Moves>],
        usual: &Row<N::Moves>,
        is_size_given: bool,
    ) -> Result<(), FileError> {
        let size = usual.hands[0].len();
        let is_size_open = !is_size_given && N::HAND_SIZES.contains(&1);
        let is_cut_up =
            !N::HAND_SIZES.contains(&1) || usual.hands.iter().any(|hand| hand.len() > 2);
        if size == 1 && (is_cut_up || (self.has_stray_piece && usual.moves.is_none())) {
            let cause = tr!(
                "hand_1 has only one piece; put each hand in one cell, with spaces between its pieces"
            );
            return Err(FileError { line: usual.line, cause });
        }
        let is_too_many = size > *N::HAND_SIZES.end()
            || (is_size_open && size >= FEWEST_IN_TWO_HANDS && size.is_multiple_of(2));
        if self.has_loose_hands && is_too_many {
            let mut cause = tr!(
                "these {size} pieces look like more than one hand; put each hand in one cell, under hand_1, hand_2 and so on"
            );
            if N::HAND_SIZES.contains(&size) {
                cause += &tr!(", or add {--hand-size} {size}");
            } else if N::HAS_VIRA {
                cause += &tr!(", and the vira under vira");
            }
            return Err(FileError { line: usual.line, cause });
        }
        let is_single = |row: &Row<N::Moves>| row.hands[0].len() == 1 && row.moves.is_none();
        let forms_hands = |size| {
            let distinct = |hand: &[Row<N::Moves>]| {
                HashSet::<u8>::from_iter(hand.iter().map(|row| row.hands[0][0]))
            };
            rows.chunks(size).all(|hand| distinct(hand).len() == hand.len())
        };
        if is_size_open
            && rows.len() >= FEWEST_TO_TELL
            && rows.iter().all(is_single)
            && [6, 7].into_iter().any(forms_hands)
        {
            return Err(FileError::of_file(tr!(
                "has one tile to a line; put each hand in one cell, with spaces between its tiles, or add {--hand-size 1}"
            )));
        }
        Ok(())
    }

    /// The columns that only simstats' own logs have, and which say nothing new.
    pub fn own_columns<N: Notation>(&self) -> Vec<String> {
        let own = N::own_columns();
        self.sheet.unread().map(column_name).filter(|name| own.contains(name)).collect()
    }

    /// On how the log was read, once it has been.
    pub fn notes<N: Notation>(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.sheet.is_bare {
            notes.push(tr!("Note: there is no header, so from line {line} on each line was read as a hand of seat 1.", line = self.sheet.header_line));
        }
        notes.extend(
            self.first_without_pieces.map(|line| {
                tr!("Note: rows with no hand were left out, the first on line {line}.")
            }),
        );
        let own = N::own_columns();
        let foreign = self.sheet.unread().filter(|name| !own.contains(&column_name(name)));
        let winners = self.winners_alias.as_deref().filter(|_| self.has_other_winners);
        let missing = || {
            COLUMNS
                .names
                .iter()
                .enumerate()
                .filter(|(known, _)| self.sheet.name_of(*known).is_none())
        };
        let told = |name: &str| match nearest(&column_name(name), missing().map(|(_, name)| *name))
        {
            Some(near) => tr!("'{name}' (is it {near}?)", name = label(name)),
            None => format!("'{}'", label(name)),
        };
        let mut unread =
            Vec::from_iter(foreign.chain(winners).take(MOST_NAMES_SHOWN + 1).map(told));
        if let Some(more) = unread.get_mut(MOST_NAMES_SHOWN) {
            *more = "…".into();
        }
        if !unread.is_empty() {
            notes.push(tr!(
                "Note: these columns were not read: {names}.",
                names = join(unread, ", ")
            ));
        }
        notes
    }
}

/// Whether a line is mostly pieces, mistyped or not, and so no title or header.
fn is_row(notation: &impl Notation, line: &str) -> bool {
    let line = numbered(line).map_or(line, |(_, hand)| hand);
    let words = Vec::from_iter(piece_words(line));
    let pieces = words.iter().filter(|word| count(notation, word) > 0).count();
    let numbers =
        words.iter().filter(|word| word.starts_with(|it: char| it.is_ascii_digit())).count();
    count(notation, line) > 1
        || (pieces > 0 && words.len() > 1 && 2 * pieces.max(numbers) > words.len())
}

/// The number and the hand of a text such as `3, 6x6 6x5`, `3) 6x6 6x5` or `Mão 3: 6x6 6x5`.
fn numbered(text: &str) -> Option<(&str, &str)> {
    let text =
        text.trim_start_matches(|letter: char| letter.is_alphabetic() || " #".contains(letter));
    let (number, rest) = text.split_at(text.find(|letter: char| !letter.is_ascii_digit())?);
    let hand = rest.trim_start_matches(['.', ')', ':']).strip_prefix([' ', ',', ';', '\t'])?;
    (!number.is_empty()).then(|| (number, hand.trim_start_matches([' ', '-', ','])))
}

/// 0 for text that is no list of pieces.
fn count(notation: &impl Notation, text: &str) -> usize {
    notation.pieces(text, &[]).map_or(0, |pieces| pieces.len())
}
