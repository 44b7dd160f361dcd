//! The reader of logs. It accepts the layouts that people and spreadsheets produce, and refuses a
//! layout that could be misread.

use std::collections::HashSet;
use std::io::Read;

use arrayvec::{ArrayString, ArrayVec};
use simstats_core::report::read::{
    ColumnSpec, FileError, Sheet, SheetRow, as_text, column_name, exact_number,
};
use simstats_core::{
    Error, MAX_PLAYERS, Result, Score, Seat, Seats, invalid, is_unprintable, join, list, nearest,
    piece_words, tr, translated,
};

use crate::check::Referee;

/// The columns that a log may have. The constants below are indices into this list.
const NAMES: [&str; 16] = [
    "hand_1",
    "hand_2",
    "hand_3",
    "hand_4",
    "game_number",
    "hand_number",
    "dorme",
    "vira",
    "moves",
    "opener",
    "ending",
    "winners",
    "points",
    "score_1",
    "score_2",
    "strategies",
];
const COLUMNS: ColumnSpec = ColumnSpec {
    key: Some(NAMES[0]),
    alias,
    lists: &["hand_1", "hand_2", "hand_3", "hand_4", "dorme", "moves"],
    ..ColumnSpec::new(&NAMES, 1)
};
const GAME: usize = 4;
const HAND_NUMBER: usize = 5;
const DORME: usize = 6;
const VIRA: usize = 7;
const MOVES: usize = 8;
const OPENER: usize = 9;
const ENDING: usize = 10;
const WINNERS: usize = 11;
const POINTS: usize = 12;
const SCORES: usize = 13;
const STRATEGIES: usize = 15;

/// The column that a header `name` stands for, in English or Portuguese. `Pedra 1` to `Pedra 7` are
/// all `hand_1`.
fn alias(name: &str) -> Option<&'static str> {
    let word = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    Some(match (word.trim_end_matches('_').trim_end_matches('s'), &name[word.len()..]) {
        ("hand" | "mão" | "mao", "") => NAMES[0],
        ("hand" | "mão" | "mao", seat) => NAMES[Seat::new(seat.parse().ok()?)?.index()],
        ("tile" | "card" | "pedra" | "peça" | "peca" | "carta", _) => NAMES[0],
        ("move" | "jogada" | "lance", _) => NAMES[MOVES],
        ("boneyard" | "monte", "") => NAMES[DORME],
        ("winner" | "vencedor" | "vencedore" | "ganhador" | "ganhadore", "") => NAMES[WINNERS],
        _ => return None,
    })
}

/// The indices of the pieces in a cell, in the order written and with any repeats.
pub(crate) type PieceList = ArrayVec<u8, 40>;

/// Collects the indices of parsed tiles or cards, and fails at the first error.
pub(crate) fn piece_list(pieces: impl Iterator<Item = Result<u8>>) -> Result<PieceList> {
    let mut listed = PieceList::new();
    for piece in pieces {
        listed.try_push(piece?).map_err(|_| invalid!("there are more pieces than the game has"))?;
    }
    Ok(listed)
}

/// A log's name for a game or a match. It is empty where the log has none.
pub(crate) type GameName = ArrayString<40>;

/// One row of a log, parsed but not yet checked. An empty or missing cell is never checked.
#[derive(Clone)]
pub struct LogRow<M> {
    pub line: u64,
    pub game: GameName,
    pub hand_number: Option<u32>,
    pub hands: [PieceList; MAX_PLAYERS],
    /// The pieces outside the hands: domino's dorme (boneyard), or truco's vira (turned-up card).
    pub rest: PieceList,
    pub moves: Option<M>,
    pub opener: Option<u32>,
    pub ending: Option<&'static str>,
    /// The winners. Unlike other columns, an empty cell here is a claim: that nobody won.
    pub winners: Option<Seats>,
    /// Whether one seat may stand for its whole side, as it may in a column named `winner`.
    pub may_name_one_winner: bool,
    pub points: Option<u32>,
    pub scores: [Option<u32>; 2],
    /// The seats' strategies, repeated if there are fewer than seats. A log that compares two
    /// strategies has them.
    pub strategies: Vec<String>,
}

/// A row of a log, with its moves parsed by the referee `R`.
pub(crate) type Row<R> = LogRow<<R as Referee>::Moves>;

impl<M> LogRow<M> {
    /// The filled columns that can be checked only by replaying the moves.
    pub(super) fn claims(&self) -> impl Iterator<Item = &'static str> {
        let filled = [
            (ENDING, self.ending.is_some()),
            (WINNERS, self.winners.is_some_and(|seats| seats.count() > 0)),
            (POINTS, self.points.is_some()),
            (SCORES, self.scores[0].is_some()),
            (SCORES + 1, self.scores[1].is_some()),
        ];
        filled.into_iter().filter(|(_, is_filled)| *is_filled).map(|(column, _)| NAMES[column])
    }

    /// The seats whose hands are given.
    pub fn seats(&self) -> Seats {
        Seat::all(MAX_PLAYERS).filter(|seat| !self.hands[seat.index()].is_empty()).collect()
    }

    /// Whether this row plays the deal in `first` again with the sides swapped, as a log that
    /// compares two strategies does.
    pub(super) fn replays(&self, first: &LogRow<M>) -> bool {
        let is_numbered_alike = self.game == first.game && self.hand_number == first.hand_number;
        let is_dealt_alike = || self.hands == first.hands && self.rest == first.rest;
        !self.strategies.is_empty() && is_numbered_alike && is_dealt_alike()
    }

    /// The possible scores before this row's hand: its final score less its points, taken from
    /// either side.
    pub fn scores_before(&self) -> impl Iterator<Item = Score> {
        (0..2).filter_map(|side| {
            let mut score = [self.scores[0]?, self.scores[1]?];
            score[side] = score[side].checked_sub(self.points?)?;
            Some(score)
        })
    }
}

/// Parses every cell but the winners, which the caller adds. `hand_1` is the text of that cell
/// without any deal number in front.
fn parse_row<N: Referee>(notation: &N, row: &SheetRow, hand_1: &str) -> Result<Row<N>, String> {
    if row.has_stray_text() {
        return Err(tr!(
            "the row has more cells than the header names; put each hand in one cell, with spaces between its pieces"
        ));
    }
    // Spreadsheets and people leave out the empty cells at the end of a row.
    let cell = |column: usize| row.cell_at(column).map(Result::unwrap_or_default);
    let filled = |column: usize| cell(column).filter(|text| !text.is_empty());
    let in_column = |name: &'static str| move |cause: Error| tr!("in {name}, {cause}");
    let pieces = |column: usize, text: &str, rest: &[u8]| match text {
        "" => Ok(PieceList::new()),
        _ => notation.pieces(text, rest).map_err(in_column(NAMES[column])),
    };
    let number = |column| filled(column).map(|text| number(text, NAMES[column])).transpose();
    let of_rest = if N::HAS_VIRA { VIRA } else { DORME };
    let rest = pieces(of_rest, &row.list_at(of_rest), &[])?;
    let hand = |seat| pieces(seat, &row.list_at(seat), &rest);
    let moves = Some(row.list_at(MOVES)).filter(|text| !text.is_empty());
    let moves = moves.map(|text| notation.moves(&text, &rest).map_err(in_column(NAMES[MOVES])));
    let strategies = cell(STRATEGIES).unwrap_or_default().split_whitespace();
    Ok(LogRow {
        line: row.line,
        game: label(cell(GAME).unwrap_or_default()),
        hand_number: number(HAND_NUMBER)?,
        hands: [pieces(0, hand_1, &rest)?, hand(1)?, hand(2)?, hand(3)?],
        moves: moves.transpose()?,
        opener: number(OPENER)?,
        ending: filled(ENDING).map(|text| ending(text, N::ENDINGS)).transpose()?,
        winners: None,
        may_name_one_winner: false,
        points: number(POINTS)?,
        scores: [number(SCORES)?, number(SCORES + 1)?],
        strategies: strategies.map(|name| label(name).to_string()).collect(),
        rest,
    })
}

/// A cell's text, cut to its last 40 bytes and with unprintable characters replaced.
fn label(text: &str) -> ArrayString<40> {
    let mut label = ArrayString::new();
    // Two long names that start alike must still differ, so the end is kept.
    let start =
        (text.len().saturating_sub(label.capacity())..).find(|&at| text.is_char_boundary(at));
    for letter in text[start.unwrap_or(text.len())..].chars() {
        label.push(if is_unprintable(letter) { '?' } else { letter });
    }
    label
}

fn number(text: &str, column: &str) -> Result<u32, String> {
    let read = text.parse().ok().or_else(|| exact_number(text, None)?.try_into().ok());
    read.ok_or_else(|| tr!("{column} must be a whole number, not '{text}'", text = label(text)))
}

fn ending(text: &str, known: &'static [&'static str]) -> Result<&'static str, String> {
    let typed = || text.bytes().map(|it| if it == b' ' { b'_' } else { it.to_ascii_lowercase() });
    known.iter().copied().find(|name| name.bytes().eq(typed())).ok_or_else(|| {
        let (text, known) = (label(text), list(known, "or"));
        tr!("there is no ending '{text}'; write {known}, or leave it out")
    })
}

fn seats(text: &str) -> Result<Seats, String> {
    let words = text.strip_suffix(".0").unwrap_or(text).split(|it: char| "+,;&[]() ".contains(it));
    let words = words.filter(|word| !word.is_empty());
    let seats: Option<Seats> = words.map(|word| Seat::new(word.parse().ok()?)).collect();
    seats.ok_or_else(|| {
        tr!("winners must be seats from 1 to 4, as in 2 or 1+3, not '{text}'", text = label(text))
    })
}

/// The number of rows from which the layout, the number of players and the hand size are inferred.
const FIRST_ROWS: usize = 140;
/// The fewest one-tile rows needed to conclude that a log spreads each hand over several lines.
/// Fewer rows could look like hands by chance.
const MIN_TO_TELL: usize = 48;
/// The fewest tiles in one cell that look like two hands, of five tiles each.
const MIN_IN_TWO_HANDS: usize = 10;
/// The number of unread columns that a note names.
const MAX_NAMES_SHOWN: usize = 20;

/// The reader of one log, with what the rows so far have shown of its layout.
pub(super) struct LogReader<N, R> {
    notation: N,
    sheet: Sheet<R>,
    /// The header of the winners column, if it is a synonym such as `winner` or `vencedor`.
    winners_alias: Option<String>,
    /// Whether a column such as `winner` holds something other than seat numbers, such as names.
    has_other_winners: bool,
    /// Whether the first row had a deal number in front of its hand.
    is_numbered: Option<bool>,
    /// Whether `hand_1` is a whole line or spans several cells, and so may hold more than one hand.
    has_loose_hands: bool,
    /// Whether an ignored column holds a single tile or card, a sign of a hand split over cells.
    has_stray_piece: bool,
    first_without_pieces: Option<u64>,
    /// The text of the last `hand_1` that could not be read.
    pub bad_hand: String,
}

impl<N: Referee, R: Read> LogReader<N, R> {
    /// Opens a log. If the file has neither a header nor a hand, the inner `Err` holds its first
    /// lines.
    pub fn open(log: R, notation: N) -> Result<Result<Self, String>, FileError> {
        let sheet = Sheet::open_or_bare(log, COLUMNS, &|line| is_row(&notation, line))?;
        let alias = |name: &str| (column_name(name) != "winners").then(|| name.into());
        Ok(sheet.map(|sheet| LogReader {
            winners_alias: sheet.name_of(WINNERS).and_then(alias),
            has_other_winners: false,
            is_numbered: None,
            has_loose_hands: sheet.is_bare,
            has_stray_piece: false,
            first_without_pieces: None,
            bad_hand: String::new(),
            notation,
            sheet,
        }))
    }

    /// Reads the first rows, from which the layout is inferred.
    pub fn first_rows(&mut self) -> Result<Vec<Row<N>>, FileError> {
        let rows = std::iter::from_fn(|| self.next_row(true).transpose());
        let mut rows = rows.take(FIRST_ROWS).collect::<Result<Vec<_>, _>>()?;
        rows.iter_mut().filter(|_| self.has_other_winners).for_each(|row| row.winners = None);
        Ok(rows)
    }

    /// Reads the next row that has tiles, cards or moves. With `is_early`, which is set for the
    /// first rows, it also updates the inferred layout.
    pub fn next_row(&mut self, is_early: bool) -> Result<Option<Row<N>>, FileError> {
        let notation = &self.notation;
        while let Some(cells) = self.sheet.next_row()? {
            let at_line = |cause| FileError { line: cells.line, cause };
            let text = cells.list_at(0);
            let numbered = numbered(&text).filter(|&(number, _)| {
                // A number such as `66` before the first hand is more likely the tile 6x6.
                let is_halves = number.len() == 2 && number.bytes().all(|digit| digit <= b'6');
                self.is_numbered.unwrap_or(!is_halves) && count(notation, &text) == 0
            });
            let hand = numbered.map_or(&*text, |(_, hand)| hand);
            let row = parse_row(notation, &cells, hand);
            let mut row = row.inspect_err(|_| self.bad_hand = hand.into()).map_err(at_line)?;
            // Skip a row that is no deal, such as a footnote, or a game number with nothing yet.
            if row.seats().count() == 0 && row.rest.is_empty() && row.moves.is_none() {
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

    /// The most typical of the first `rows`, or an error if their hands seem split over cells or
    /// run together.
    pub fn usual_row<'a, M>(&self, rows: &'a [LogRow<M>]) -> Result<&'a LogRow<M>, FileError> {
        if rows.is_empty() {
            return Err(FileError::of_file(translated("has a header, but no rows under it")));
        }
        // Take the first row with the commonest hand sizes, so that a row with a typing mistake is
        // the one that is reported.
        let sizes = |row: &LogRow<M>| row.hands.each_ref().map(|hand| hand.len());
        let merit = |row: &&LogRow<M>| {
            let alike = rows.iter().filter(|other| sizes(other) == sizes(row)).count();
            (alike, sizes(row)[0] == N::USUAL_HAND)
        };
        let usual = rows.iter().rev().filter(|row| !row.hands[0].is_empty()).max_by_key(merit);
        let usual = usual.ok_or_else(|| FileError::of_file(tr!("has nothing under hand_1")))?;

        let size = usual.hands[0].len();
        let is_size_open = !self.notation.is_size_given() && N::HAND_SIZES.contains(&1);
        let is_cut_up =
            !N::HAND_SIZES.contains(&1) || usual.hands.iter().any(|hand| hand.len() > 2);
        if size == 1 && (is_cut_up || (self.has_stray_piece && usual.moves.is_none())) {
            let cause = tr!(
                "hand_1 has only one piece; put each hand in one cell, with spaces between its pieces"
            );
            return Err(FileError { line: usual.line, cause });
        }
        let is_too_many = size > *N::HAND_SIZES.end()
            || (is_size_open && size >= MIN_IN_TWO_HANDS && size.is_multiple_of(2));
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
        let is_single = |row: &LogRow<M>| row.hands[0].len() == 1 && row.moves.is_none();
        let is_hand = |rows: &[LogRow<M>]| {
            HashSet::<u8>::from_iter(rows.iter().map(|row| row.hands[0][0])).len() == rows.len()
        };
        let are_singles = is_size_open && rows.len() >= MIN_TO_TELL && rows.iter().all(is_single);
        if are_singles && [6, 7].into_iter().any(|size| rows.chunks(size).all(is_hand)) {
            return Err(FileError::of_file(tr!(
                "has one tile to a line; put each hand in one cell, with spaces between its tiles, or add {--hand-size 1}"
            )));
        }
        Ok(usual)
    }

    /// The log's columns that simstats itself writes, but that this reader ignores.
    pub fn own_columns(&self) -> Vec<String> {
        let own = N::OWN_COLUMNS();
        self.sheet.unread().map(column_name).filter(|name| own.contains(name)).collect()
    }

    /// The notes on how the log was read. They are complete after the last row.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.sheet.is_bare {
            notes.push(tr!("Note: there is no header, so from line {line} on each line was read as a hand of seat 1.", line = self.sheet.header_line));
        }
        if let Some(line) = self.first_without_pieces {
            notes.push(tr!("Note: rows with no hand were left out, the first on line {line}."));
        }
        let own = N::OWN_COLUMNS();
        let foreign = self.sheet.unread().filter(|name| !own.contains(&column_name(name)));
        let winners = self.winners_alias.as_deref().filter(|_| self.has_other_winners);
        let missing = (0..NAMES.len()).filter(|&column| self.sheet.name_of(column).is_none());
        let missing = Vec::from_iter(missing.map(|column| NAMES[column]));
        notes.extend(note_on_unread(&Vec::from_iter(foreign.chain(winners)), &missing));
        notes
    }
}

/// The note on the columns that were not read, if any. Each may be a slip for a `known` name.
pub(super) fn note_on_unread(unread: &[&str], known: &[impl AsRef<str>]) -> Option<String> {
    let told = |name: &&str| match nearest(&column_name(name), known.iter().map(AsRef::as_ref)) {
        Some(near) => tr!("'{name}' (is it {near}?)", name = label(name)),
        None => format!("'{}'", label(name)),
    };
    let mut unread = Vec::from_iter(unread.iter().take(MAX_NAMES_SHOWN + 1).map(told));
    if let Some(more) = unread.get_mut(MAX_NAMES_SHOWN) {
        *more = "…".into();
    }
    let names = join(&unread, ", ");
    (!unread.is_empty()).then(|| tr!("Note: these columns were not read: {names}."))
}

/// The file's own name for the column `hand_1`, if the file that starts with `head` has one.
pub(super) fn hand_column(head: &[u8]) -> Option<String> {
    Sheet::open(as_text(head), COLUMNS).ok()?.ok()?.name_of(0).map(String::from)
}

/// Whether a line is mostly pieces, even mistyped ones, and so is not a title or a header.
fn is_row(notation: &impl Referee, line: &str) -> bool {
    let line = numbered(line).map_or(line, |(_, hand)| hand);
    let words = Vec::from_iter(piece_words(line));
    let pieces = words.iter().filter(|word| count(notation, word) > 0).count();
    let numbers = words.iter().filter(|word| word.as_bytes()[0].is_ascii_digit()).count();
    count(notation, line) > 1
        || (pieces > 0 && words.len() > 1 && 2 * pieces.max(numbers) > words.len())
}

/// Splits a text such as `3, 6x6 6x5`, `3) 6x6 6x5` or `Mão 3: 6x6 6x5` into its deal number and
/// its hand.
fn numbered(text: &str) -> Option<(&str, &str)> {
    let text =
        text.trim_start_matches(|letter: char| letter.is_alphabetic() || " #".contains(letter));
    let (number, rest) = text.split_at(text.find(|letter: char| !letter.is_ascii_digit())?);
    let hand = rest.trim_start_matches(['.', ')', ':']).strip_prefix([' ', ',', ';', '\t'])?;
    (!number.is_empty()).then(|| (number, hand.trim_start_matches([' ', '-', ','])))
}

/// The number of pieces in `text`, or 0 if it is not a list of pieces.
fn count(notation: &impl Referee, text: &str) -> usize {
    notation.pieces(text, &[]).map_or(0, |pieces| pieces.len())
}
