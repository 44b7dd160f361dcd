//! Notices a log whose hands are not each in one cell, and would be misread.

use std::collections::{BTreeSet, HashSet};

use super::row::{Notation, Row, label};
use crate::language::tr;
use crate::report::read::{FileError, SheetRow};

/// The layout is judged by this many rows.
const FIRST_ROWS: usize = 140;
/// Fewer single tiles could form hands by chance.
const FEWEST_TO_TELL: usize = 48;

#[derive(Default)]
pub(super) struct Layout {
    rows: usize,
    /// The names of the columns that hold pieces, but are not read.
    unread: BTreeSet<String>,
    /// The first seat's piece in each row that has one piece for a hand, and no moves.
    single_pieces: Vec<u8>,
}

impl Layout {
    pub fn add<N: Notation>(
        &mut self,
        notation: &N,
        cells: &SheetRow,
        row: &Row<N::Moves>,
    ) -> Result<(), String> {
        self.rows += 1;
        if self.rows > FIRST_ROWS {
            return Ok(());
        }
        let unread = cells.unread().filter(|(_, text)| count(notation, text) > 0);
        self.unread.extend(unread.map(|(name, _)| label(name).to_string()));
        let is_single = row.hands[0].len() == 1 && row.hands.iter().all(|hand| hand.len() <= 1);
        if is_single && row.moves.is_none() {
            self.single_pieces.push(row.hands[0][0]);
        }
        if self.rows > 1 {
            return Ok(());
        }
        let spills = self.unread.len() > usize::from(row.moves.is_some());
        if is_single && (spills || !N::HAND_SIZES.contains(&1)) {
            return Err(tr!(
                "hand_1 has only one piece; put each hand in one cell, with spaces between its pieces"
            ));
        }
        if cells.cell("hand_1").is_ok_and(|text| has_several_hands(notation, text)) {
            return Err(tr!(
                "the row has more cells than the header names; put each hand in one cell, with spaces between its pieces"
            ));
        }
        Ok(())
    }

    /// The notes on how the log was read, unless it has a hand's tiles one under the other.
    pub fn notes(&self, is_size_given: bool) -> Result<Vec<String>, FileError> {
        let unread = |name| {
            tr!(
                "Note: the column '{name}' holds pieces, and was not read; hands go under hand_1 to hand_4.",
                name
            )
        };
        let mut notes: Vec<String> = self.unread.iter().take(3).map(unread).collect();
        if self.single_pieces.len() < self.rows.min(FIRST_ROWS) {
            return Ok(notes);
        }
        let forms_hands = |size| {
            self.single_pieces
                .chunks(size)
                .all(|hand| HashSet::<&u8>::from_iter(hand).len() == hand.len())
        };
        if !is_size_given
            && self.single_pieces.len() >= FEWEST_TO_TELL
            && [6, 7].into_iter().any(forms_hands)
        {
            return Err(FileError::of_file(tr!(
                "has one tile to a line; put each hand in one cell, with spaces between its tiles, or add {--hand-size 1}"
            )));
        }
        notes.push(tr!("Note: each hand was read as one tile. If the hands had more, put each in one cell, with spaces between its tiles."));
        Ok(notes)
    }
}

/// Whether a line of a file with no header can only be one whole hand.
pub(super) fn is_one_hand<N: Notation>(notation: &N, line: &str) -> bool {
    let pieces = count(notation, line);
    pieces > 1 && N::HAND_SIZES.contains(&pieces) && !has_several_hands(notation, line)
}

/// Commas and the like also stand between the pieces of one hand.
fn has_several_hands<N: Notation>(notation: &N, text: &str) -> bool {
    let all = count(notation, text);
    let is_a_part = |cell| (3..all).contains(&count(notation, cell));
    all > N::USUAL_HAND && ['\t', ';', ','].into_iter().any(|mark| text.split(mark).any(is_a_part))
}

/// 0 for text that is no list of pieces.
fn count(notation: &impl Notation, text: &str) -> usize {
    notation.pieces(text, &[]).map_or(0, |pieces| pieces.len())
}
