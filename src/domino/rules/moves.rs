//! The legal moves of a hand, in the order that the stream fixes.
//!
//! A value's *row* has a bit, at its [`place`], for each tile of the hand that shows the value.
//! Tables give the rows of a hand and the moves of a row, so no branch depends on the tiles.

use std::hint::select_unpredictable;

use super::history::Move;
use super::pieces::{Hand, TILES, Tile, VALUES};

/// Seven on each end, or one for each tile of the largest hand.
pub(crate) const MOST_MOVES: usize = 2 * VALUES as usize;

const ROWS: usize = 1 << VALUES;
const FILLER: Move = Move { tile: Tile::at(0), end: None };

/// Where the tile with the halves `a` and `b` stands among the seven tiles of either value.
///
/// Both values give it the same place, which lets the kernel keep a hand in four bytes.
pub(crate) const fn place(a: u8, b: u8) -> u8 {
    (a + b) % VALUES
}

/// Room for the list of a turn's moves.
pub(crate) struct MoveList([Move; MOST_MOVES]);

impl MoveList {
    pub fn new() -> MoveList {
        MoveList([FILLER; MOST_MOVES])
    }

    /// The moves of `hand`, by end and then by [`place`]. Openings are in the order of the deal.
    #[inline(always)]
    pub fn legal(&mut self, hand: Hand, ends: Option<[u8; 2]>) -> &[Move] {
        let Some([low, high]) = ends else {
            for (slot, tile) in self.0.iter_mut().zip(hand.ascending()) {
                *slot = Move { tile, end: None };
            }
            return &self.0[..hand.len()];
        };
        let rows = rows(hand);
        let row = |end: u8| (rows >> (8 * end)) as usize % ROWS;
        let on_high = select_unpredictable(low == high, 0, row(high));
        let mut count = 0;
        for (end, row) in [(low, row(low)), (high, on_high)] {
            let (moves, held) = &MOVES_OF_ROW[usize::from(end)][row];
            self.0[count..][..moves.len()].copy_from_slice(moves);
            count += usize::from(*held);
        }
        &self.0[..count]
    }
}

/// The row of each value, a byte each.
fn rows(hand: Hand) -> u64 {
    static OF_BYTE: [[u64; 256]; 4] = {
        let mut rows = [[0; 256]; 4];
        let mut entry = 0;
        while entry < TILES * 256 {
            let (index, byte) = (entry / 256, entry % 256);
            let (high, low) = (Tile::at(index).high(), Tile::at(index).low());
            if byte >> (index % 8) & 1 == 1 {
                rows[index / 8][byte] |= (1 << (8 * high) | 1 << (8 * low)) << place(high, low);
            }
            entry += 1;
        }
        rows
    };
    OF_BYTE.iter().zip(hand.bytes()).fold(0, |rows, (table, byte)| rows | table[usize::from(byte)])
}

/// For each end and row: its moves, padded to seven, and their number.
static MOVES_OF_ROW: [[([Move; VALUES as usize], u8); ROWS]; VALUES as usize] = {
    let mut table = [[([FILLER; VALUES as usize], 0); ROWS]; VALUES as usize];
    let mut entry = 0;
    while entry < VALUES as usize * ROWS * 8 {
        let end = (entry / 8 / ROWS) as u8;
        let row = entry / 8 % ROWS;
        let place = (entry % 8) as u8;
        if row >> place & 1 == 1 {
            let (moves, count) = &mut table[end as usize][row];
            let other = (place + VALUES - end) % VALUES;
            moves[*count as usize] = Move { tile: Tile::of(end, other), end: Some(end) };
            *count += 1;
        }
        entry += 1;
    }
    table
};
