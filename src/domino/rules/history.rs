//! What lies open on the table: the line, and every move and pass so far.

use std::collections::VecDeque;

use arrayvec::ArrayVec;

use super::options::Opening;
use super::pieces::{TILES, Tile};
use crate::Seat;
use crate::game::seat::MAX_PLAYERS;

/// A tile, and the end that it is laid on. A tile that fits two different ends is two moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(4))]
pub struct Move {
    pub(crate) tile: Tile,
    pub(crate) end: Option<u8>,
}

impl Move {
    /// The tile that is laid.
    pub fn tile(self) -> Tile {
        self.tile
    }

    /// The value of the end that it matches, or `None` for the opening.
    pub fn end(self) -> Option<u8> {
        self.end
    }

    /// The move of a tile that was written with the half `first` in front, which decides only where
    /// both halves fit. `None` if neither does.
    pub(crate) fn typed(tile: Tile, first: u8, ends: Option<[u8; 2]>) -> Option<Move> {
        let Some(ends) = ends else { return Some(Move { tile, end: None }) };
        let end = [first, tile.pips() - first].into_iter().find(|half| ends.contains(half))?;
        Some(Move { tile, end: Some(end) })
    }

    /// `6x5`, which no spreadsheet turns into a date, with the matching half in front.
    pub(crate) fn spelled(self) -> [u8; 3] {
        let first = self.matching_half();
        [b'0' + first, b'x', b'0' + self.tile.pips() - first]
    }

    /// The half that goes against the line; for the opening, the higher one.
    pub(crate) fn matching_half(self) -> u8 {
        self.end.unwrap_or(self.tile.high())
    }

    /// The open ends after this move, lower first.
    pub(crate) fn ends_after(self, before: Option<[u8; 2]>) -> [u8; 2] {
        let matched = self.matching_half();
        let kept = before.map_or(matched, |[a, b]| a + b - matched);
        let fresh = self.tile.pips() - matched;
        [kept.min(fresh), kept.max(fresh)]
    }
}

/// One seat's move or pass, with any draws before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// Whose turn it was.
    pub seat: Seat,
    /// The open ends that it faced, lower first, or `None` for the opening.
    pub ends: Option<[u8; 2]>,
    /// Its move, or `None` for a pass.
    pub laid: Option<Move>,
    /// How many tiles it drew first.
    pub drawn: u8,
}

/// How a game has gone so far.
#[derive(Clone, Debug)]
pub(crate) struct History {
    pub opening: Opening,
    /// From the opening on. Each tile is drawn and laid once at most, and no more than three passes
    /// without a draw come between two tiles.
    pub turns: ArrayVec<Turn, { TILES * (MAX_PLAYERS + 1) }>,
}

/// The tiles as they lie, with matching halves side by side. The opening has its higher half on the
/// left, and where both ends are the same, a tile goes on the left one.
pub(crate) fn laid_out(turns: &[Turn]) -> VecDeque<[u8; 2]> {
    let mut line: VecDeque<[u8; 2]> = VecDeque::with_capacity(TILES);
    for laid in turns.iter().filter_map(|turn| turn.laid) {
        let matched = laid.matching_half();
        let fresh = laid.tile.pips() - matched;
        match line.front() {
            Some(&[left, _]) if left == matched => line.push_front([fresh, matched]),
            _ => line.push_back([matched, fresh]),
        }
    }
    line
}
