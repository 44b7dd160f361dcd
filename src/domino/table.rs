//! What lies open on the table: the line, and every move and pass so far.

use arrayvec::ArrayVec;

use super::pieces::{Hand, TILES, Tile, VALUES};
use crate::Seat;
use crate::seat::MAX_PLAYERS;

/// A tile, and the end that it is laid on. A tile that fits two different ends is two moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
pub(super) type Moves = ArrayVec<Move, 14>;

/// Where the tile with the halves `a` and `b` stands among the seven tiles of either value.
///
/// Both values give it the same place, which lets the kernel keep a hand in four bytes.
pub(super) const fn place(a: u8, b: u8) -> u8 {
    (a + b) % VALUES
}

/// The inverse of [`place`].
pub(super) const fn other_half(end: u8, place: u8) -> u8 {
    (place + VALUES - end) % VALUES
}

/// The moves of `hand`, by end and then by [`place`]. Openings are in the order of the deal.
pub(super) fn legal_moves(hand: Hand, ends: Option<[u8; 2]>, moves: &mut Moves) {
    moves.clear();
    let Some([low, high]) = ends else {
        return moves.extend(hand.ascending().map(|tile| Move { tile, end: None }));
    };
    let on_high = if low == high { 0 } else { places_held(hand, high) };
    let mut places = places_held(hand, low) | on_high << 8;
    while places != 0 {
        let bit = places.trailing_zeros() as u8;
        let end = if bit < 8 { low } else { high };
        moves.push(Move { tile: TILE_AT[usize::from(end)][usize::from(bit % 8)], end: Some(end) });
        places &= places - 1;
    }
}

/// The tiles of each value, by place.
const TILE_AT: [[Tile; VALUES as usize]; VALUES as usize] = {
    let (mut tiles, mut pair) = ([[Tile::at(0); VALUES as usize]; VALUES as usize], 0);
    while pair < VALUES * VALUES {
        let (end, place) = (pair / VALUES, pair % VALUES);
        tiles[end as usize][place as usize] = Tile::of(end, other_half(end, place));
        pair += 1;
    }
    tiles
};

fn places_held(hand: Hand, end: u8) -> u32 {
    let tiles = TILE_AT[usize::from(end)].iter().enumerate();
    tiles.map(|(place, &tile)| u32::from(hand.contains(tile)) << place).sum()
}
