//! What lies open on the table: the line, and every move and pass so far.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::pieces::{Hand, TILES, Tile, VALUES};
use crate::Seat;
use crate::seat::MAX_PLAYERS;

/// A tile, and the end that it is laid on. A tile that fits two different ends is two moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(4))]
pub struct Move {
    pub(super) tile: Tile,
    pub(super) end: Option<u8>,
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

    /// The half that goes against the line; for the opening, the higher one.
    pub(super) fn matching_half(self) -> u8 {
        self.end.unwrap_or(self.tile.high())
    }

    /// The open ends after this move, lower first.
    pub(super) fn ends_after(self, before: Option<[u8; 2]>) -> [u8; 2] {
        let matched = self.matching_half();
        let kept = before.map_or(matched, |[a, b]| a + b - matched);
        let fresh = self.tile.pips() - matched;
        [kept.min(fresh), kept.max(fresh)]
    }
}

/// One seat's move or pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// Whose turn it was.
    pub seat: Seat,
    /// The open ends that it faced, lower first, or `None` for the opening.
    pub ends: Option<[u8; 2]>,
    /// Its move, or `None` for a pass.
    pub laid: Option<Move>,
}

/// At most three passes come between two tiles.
pub(super) type Turns = ArrayVec<Turn, { TILES * MAX_PLAYERS }>;

/// Seven on each end, or one for each tile of the largest hand.
pub(super) const MOST_MOVES: usize = 14;

/// Room for the list of a turn's moves.
pub(super) struct MoveList([Move; MOST_MOVES]);

/// Where the tile with the halves `a` and `b` stands among the seven tiles of either value.
///
/// Both values give it the same place, which lets the kernel keep a hand in four bytes.
pub(super) const fn place(a: u8, b: u8) -> u8 {
    (a + b) % VALUES
}

impl MoveList {
    pub fn new() -> MoveList {
        MoveList([MOVES_ON[0][0]; MOST_MOVES])
    }

    /// The moves of `hand`, by end and then by [`place`]. Openings are in the order of the deal.
    #[inline]
    pub fn legal(&mut self, hand: Hand, ends: Option<[u8; 2]>) -> &[Move] {
        let Some([low, high]) = ends else {
            for (slot, tile) in self.0.iter_mut().zip(hand.ascending()) {
                *slot = Move { tile, end: None };
            }
            return &self.0[..hand.len()];
        };
        let on_high = select_unpredictable(low == high, Hand::default(), hand);
        let mut count = 0;
        for (end, hand) in [(low, hand), (high, on_high)] {
            // Writing each move and keeping the held ones spares a branch that cannot be predicted.
            for &candidate in &MOVES_ON[usize::from(end)] {
                self.0[count] = candidate;
                count += usize::from(hand.contains(candidate.tile));
            }
        }
        &self.0[..count]
    }
}

/// Every move on each end, by place.
static MOVES_ON: [[Move; VALUES as usize]; VALUES as usize] = {
    let mut moves = [[Move { tile: Tile::at(0), end: None }; VALUES as usize]; VALUES as usize];
    let mut pair = 0;
    while pair < VALUES * VALUES {
        let (end, other) = (pair / VALUES, pair % VALUES);
        moves[end as usize][place(end, other) as usize] =
            Move { tile: Tile::of(end, other), end: Some(end) };
        pair += 1;
    }
    moves
};
