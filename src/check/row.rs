//! One row of a log, read but not yet judged.

use std::ops::RangeInclusive;

use arrayvec::{ArrayString, ArrayVec};

use crate::error::invalid;
use crate::game::matches::Score;
use crate::game::seat::{MAX_PLAYERS, Seats};
use crate::language::{is_unprintable, tr};
use crate::report::read::{Columns, Reading, SheetRow, whole_number};
use crate::text::list;
use crate::{Error, Seat};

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
pub(super) const COLUMNS: Columns = Columns {
    key: Some(NAMES[0]),
    alias,
    lists: &["hand_1", "hand_2", "hand_3", "hand_4", "dorme", "moves"],
    ..Columns::new(&NAMES, 1)
};
const GAME: usize = 4;
const HAND_NUMBER: usize = 5;
const DORME: usize = 6;
const VIRA: usize = 7;
const MOVES: usize = 8;
const OPENER: usize = 9;
const ENDING: usize = 10;
pub(super) const WINNERS: usize = 11;
const POINTS: usize = 12;
const SCORES: usize = 13;
const STRATEGIES: usize = 15;

/// The column that people mean by `name`, in either language. `Pedra 1` to `Pedra 7` are one hand.
fn alias(name: &str) -> Option<&'static str> {
    let word = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    Some(match (word.trim_end_matches('_').trim_end_matches('s'), &name[word.len()..]) {
        ("hand" | "mão" | "mao", seat) => {
            NAMES[if seat.is_empty() { 0 } else { Seat::new(seat.parse().ok()?)?.index() }]
        }
        ("tile" | "card" | "pedra" | "peça" | "peca" | "carta", _) => NAMES[0],
        ("move" | "jogada" | "lance", _) => NAMES[MOVES],
        ("boneyard" | "monte", "") => NAMES[DORME],
        ("winner" | "vencedor" | "vencedore" | "ganhador" | "ganhadore", "") => NAMES[WINNERS],
        _ => return None,
    })
}

/// Pieces by their numbers, as they were written, repeats and all.
pub(crate) type Listed = ArrayVec<u8, 40>;

pub(crate) fn listed(pieces: impl Iterator<Item = Result<u8, Error>>) -> Result<Listed, Error> {
    let mut listed = Listed::new();
    for piece in pieces {
        listed.try_push(piece?).map_err(|_| invalid!("there are more pieces than the game has"))?;
    }
    Ok(listed)
}

/// How a game's pieces, moves and endings are written.
pub(crate) trait Notation {
    type Moves: Clone;
    const HAS_VIRA: bool;
    const HAND_SIZES: RangeInclusive<usize>;
    const USUAL_HAND: usize;
    const ENDINGS: &'static [&'static str];

    /// The further columns that simstats' own logs may have.
    fn own_columns() -> Vec<String>;

    /// `rest` is the row's vira, by which cards may be named.
    fn pieces(&self, text: &str, rest: &[u8]) -> Result<Listed, Error>;

    fn moves(&self, text: &str, rest: &[u8]) -> Result<Self::Moves, Error>;
}

/// A cell that is empty, or whose column is missing, claims nothing.
#[derive(Clone)]
pub(crate) struct Row<M> {
    pub line: u64,
    pub game: ArrayString<40>,
    pub hand_number: Option<u32>,
    pub hands: [Listed; MAX_PLAYERS],
    /// The dorme, or the vira.
    pub rest: Listed,
    pub moves: Option<M>,
    pub opener: Option<u32>,
    pub ending: Option<&'static str>,
    /// Here an empty cell says that nobody won.
    pub winners: Option<Seats>,
    /// Under a name such as `winner`, one seat may stand for its side.
    pub may_name_one_winner: bool,
    pub points: Option<u32>,
    pub scores: [Option<u32>; 2],
    /// Who played, repeated around the table. The log of a comparison says.
    pub strategies: Vec<String>,
}

impl<M> Row<M> {
    /// `first_hand` stands for the cells of `hand_1`. The winners are left to the caller.
    pub(super) fn read<N: Notation<Moves = M>>(
        notation: &N,
        row: &SheetRow,
        first_hand: &str,
    ) -> Result<Row<M>, String> {
        if row.has_stray_text() {
            return Err(tr!(
                "the row has more cells than the header names; put each hand in one cell, with spaces between its pieces"
            ));
        }
        // Spreadsheets and people leave out the empty cells at the end of a row.
        let cell = |column: usize| row.cell_at(column).map(Result::unwrap_or_default);
        let filled = |column: usize| cell(column).filter(|text| !text.is_empty());
        let in_column =
            |column: usize| move |cause: Error| tr!("in {name}, {cause}", name = NAMES[column]);
        let pieces = |column, text: &str, rest: &[u8]| match text {
            "" => Ok(Listed::new()),
            _ => notation.pieces(text, rest).map_err(in_column(column)),
        };
        let number = |column| filled(column).map(|text| number(text, NAMES[column])).transpose();
        let of_rest = if N::HAS_VIRA { VIRA } else { DORME };
        let rest = pieces(of_rest, &row.list_at(of_rest), &[])?;
        let hand = |seat| pieces(seat, &row.list_at(seat), &rest);
        Ok(Row {
            line: row.line,
            game: label(cell(GAME).unwrap_or_default()),
            hand_number: number(HAND_NUMBER)?,
            hands: [pieces(0, first_hand, &rest)?, hand(1)?, hand(2)?, hand(3)?],
            moves: Some(row.list_at(MOVES))
                .filter(|text| !text.is_empty())
                .map(|text| notation.moves(&text, &rest).map_err(in_column(MOVES)))
                .transpose()?,
            opener: number(OPENER)?,
            ending: filled(ENDING).map(|text| ending(text, N::ENDINGS)).transpose()?,
            winners: None,
            may_name_one_winner: false,
            points: number(POINTS)?,
            scores: [number(SCORES)?, number(SCORES + 1)?],
            strategies: cell(STRATEGIES)
                .unwrap_or_default()
                .split_whitespace()
                .map(|name| label(name).to_string())
                .collect(),
            rest,
        })
    }

    /// The columns that it fills, and that only its moves could bear out.
    pub(super) fn claims(&self) -> impl Iterator<Item = &'static str> {
        let filled = [
            (ENDING, self.ending.is_some()),
            (WINNERS, self.winners.is_some_and(|seats| seats.len() > 0)),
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

    /// Whether a comparison plays the deal of the `first` row again here, from the other side.
    pub(super) fn replays(&self, first: &Row<M>) -> bool {
        let is_numbered_alike = self.game == first.game && self.hand_number == first.hand_number;
        !self.strategies.is_empty()
            && is_numbered_alike
            && self.hands == first.hands
            && self.rest == first.rest
    }

    /// Such as a note under the table, or a number typed ahead of its game.
    pub(super) fn has_no_pieces(&self) -> bool {
        self.hands.iter().all(Listed::is_empty) && self.rest.is_empty() && self.moves.is_none()
    }

    /// The score before this hand, by the row's own account, if either side won it.
    pub fn scores_before(&self) -> impl Iterator<Item = Score> {
        (0..2).filter_map(|side| {
            let mut score = [self.scores[0]?, self.scores[1]?];
            score[side] = score[side].checked_sub(self.points?)?;
            Some(score)
        })
    }
}

/// A cell's text, cut short and with nothing that could move a terminal's cursor.
pub(super) fn label(text: &str) -> ArrayString<40> {
    let mut label = ArrayString::new();
    // Two long names that start alike must still differ, so the end is kept.
    let start = text
        .char_indices()
        .map(|(index, _)| index)
        .find(|index| text.len() - index <= label.capacity());
    for letter in text[start.unwrap_or(text.len())..].chars() {
        label.push(if is_unprintable(letter) { '?' } else { letter });
    }
    label
}

fn number(text: &str, column: &str) -> Result<u32, String> {
    let read = text.parse().ok().or_else(|| match whole_number(text, None)? {
        Reading::Exact(number) => number.try_into().ok(),
        _ => None,
    });
    read.ok_or_else(|| tr!("{column} must be a whole number, not '{text}'", text = label(text)))
}

fn ending(text: &str, known: &'static [&'static str]) -> Result<&'static str, String> {
    let is_alike = |name: &str| {
        let same = |(own, typed): (u8, u8)| {
            own == typed.to_ascii_lowercase() || (own, typed) == (b'_', b' ')
        };
        name.len() == text.len() && name.bytes().zip(text.bytes()).all(same)
    };
    let found = known.iter().copied().find(|name| is_alike(name));
    found.ok_or_else(|| {
        tr!(
            "there is no ending '{text}'; write {known}, or leave it out",
            text = label(text),
            known = list(known, "or")
        )
    })
}

pub(super) fn seats(text: &str) -> Result<Seats, String> {
    let words =
        text.strip_suffix(".0").unwrap_or(text).split(|letter: char| "+,;&[]() ".contains(letter));
    let seats: Option<Seats> =
        words.filter(|word| !word.is_empty()).map(|word| Seat::new(word.parse().ok()?)).collect();
    seats.ok_or_else(|| {
        tr!("winners must be seats from 1 to 4, as in 2 or 1+3, not '{text}'", text = label(text))
    })
}
