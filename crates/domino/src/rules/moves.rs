//! Moves, actions and their errors, turns, and the generator of legal moves.

use std::collections::VecDeque;
use std::fmt;
use std::hint::select_unpredictable;

use arrayvec::ArrayVec;
use simstats_core::{MAX_PLAYERS, Seat, tr, translated};

use crate::rules::{Hand, Layout, Opening, TILES, Tile, VALUES, View};

/// A tile, and the end that it is laid on. A tile that fits two different ends is two moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(4))]
pub struct Move {
    #[doc(hidden)]
    pub tile: Tile,
    #[doc(hidden)]
    pub end: Option<u8>,
}

impl Move {
    /// The tile that is laid.
    pub fn tile(self) -> Tile {
        self.tile
    }

    /// The value of the end that the tile is laid on, or `None` for the opening.
    pub fn end(self) -> Option<u8> {
        self.end
    }

    /// The tile's halves as logs write them, with the one that matches the end first.
    #[inline]
    pub(crate) fn halves(self) -> [u8; 2] {
        [self.matching_half(), self.tile.pips() - self.matching_half()]
    }

    /// The value of the tile's half that touches the open end. For the opening, the higher half.
    #[doc(hidden)]
    pub fn matching_half(self) -> u8 {
        self.end.unwrap_or(self.tile.high())
    }

    /// The open ends after this move, lower first.
    #[doc(hidden)]
    #[inline]
    pub fn ends_after(self, before: Option<[u8; 2]>) -> [u8; 2] {
        let [matched, fresh] = self.halves();
        let kept = before.map_or(matched, |[a, b]| a + b - matched);
        [kept.min(fresh), kept.max(fresh)]
    }
}

/// One step of a seat on its turn: a tile laid, a draw or a pass.
///
/// ```
/// use simstats::domino::Action;
///
/// let action = Action::Lay { tile: "5/3".parse()?, end: 3 };
/// assert_eq!(action.to_string(), "lay 5/3 on the 3");
/// # Ok::<(), simstats::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Lay the first tile of the game.
    Open(Tile),
    /// Lay a later tile.
    Lay {
        /// The tile.
        tile: Tile,
        /// The value of the open end that it goes on.
        end: u8,
    },
    /// Take the next tile of the dorme (the boneyard), since none in the hand fits.
    Draw,
    /// Lay nothing, since no tile fits.
    Pass,
}

#[doc(hidden)]
impl Action {
    /// The move, if the action lays a tile.
    pub fn laid(self) -> Option<Move> {
        match self {
            Action::Open(tile) => Some(Move { tile, end: None }),
            Action::Lay { tile, end } => Some(Move { tile, end: Some(end) }),
            Action::Draw | Action::Pass => None,
        }
    }

    /// The action as logs and the bot protocol write it, in every locale: `6x5`, `draw` or `pass`.
    /// The `x` keeps a spreadsheet from reading a tile as a date.
    pub fn spelled(self) -> String {
        match self.laid().map(Move::halves) {
            Some([a, b]) => [b'0' + a, b'x', b'0' + b].map(char::from).iter().collect(),
            None if self == Action::Draw => "draw".into(),
            None => "pass".into(),
        }
    }
}

impl From<Move> for Action {
    fn from(Move { tile, end }: Move) -> Action {
        end.map_or(Action::Open(tile), |end| Action::Lay { tile, end })
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Action::Open(tile) => f.write_str(&tr!("open with {tile}")),
            Action::Lay { tile, end } => f.write_str(&tr!("lay {tile} on the {end}")),
            Action::Draw => f.write_str(translated("draw")),
            Action::Pass => f.write_str(translated("pass")),
        }
    }
}

/// The reason why an [`Action`] is not legal.
///
/// ```
/// use simstats::domino::{Action, PlayError, Position, Rules};
///
/// let mut position = Position::new(&Rules::new(2, 2), &["3/3 6/5".parse()?, "2/2 3/1".parse()?])?;
/// let refused = position.play(Action::Open("6/5".parse()?));
/// assert_eq!(refused, Err(PlayError::MustOpenWith("3/3".parse()?)));
/// # Ok::<(), simstats::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// A player has run out of tiles, or the game is blocked.
    #[error("{}", tr!("the game is over"))]
    GameOver,
    /// The seat whose turn it is does not hold this tile.
    #[error("{}", tr!("the player does not hold {tile}", tile = .0))]
    NotHeld(Tile),
    /// The game must open with this tile: the highest double, or else the heaviest tile.
    #[error("{}", tr!("the game must open with {tile}", tile = .0))]
    MustOpenWith(Tile),
    /// The opener may choose any tile, but has not laid one yet.
    #[error("{}", tr!("the game must be opened first"))]
    MustOpen,
    /// The game already has its first tile, so this one must be laid on an end.
    #[error("{}", tr!("the game is already open, so a tile must go on an end"))]
    AlreadyOpen,
    /// Neither open end has this value.
    #[error("{}", tr!("there is no open end of {end}", end = .0))]
    NoSuchEnd(u8),
    /// The tile has no half that matches the end.
    #[error("{}", tr!("{tile} does not fit the {end}"))]
    #[non_exhaustive]
    DoesNotFit {
        /// The tile.
        tile: Tile,
        /// The value of the open end.
        end: u8,
    },
    /// A seat may draw or pass only when no tile fits.
    #[error("{}", tr!("the player holds a tile that fits, and must lay one"))]
    MustLay,
    /// A seat with no tile that fits may not pass while it can still draw.
    #[error("{}", tr!("the player must draw before passing"))]
    MustDraw,
    /// The seat may not draw: the rules have no drawing, or only reserved tiles are left, or it has
    /// drawn the one tile that a turn allows.
    #[error("{}", tr!("the player may draw no tile now, and must pass"))]
    MustPass,
}

/// One seat's move or pass, with any draws before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The seat that took the turn.
    pub seat: Seat,
    /// The open ends before the turn, lower first, or `None` for the opening.
    pub ends: Option<[u8; 2]>,
    /// The move, or `None` for a pass.
    pub laid: Option<Move>,
    /// The number of tiles drawn before the move or pass.
    pub drawn: u8,
}

#[doc(hidden)]
impl Turn {
    /// The turn's draws, and then its move or pass.
    pub fn actions(&self) -> impl Iterator<Item = Action> + use<> {
        let last = self.laid.map_or(Action::Pass, Action::from);
        std::iter::repeat_n(Action::Draw, self.drawn.into()).chain([last])
    }
}

/// The public record of a game so far.
#[derive(Clone, Debug)]
pub struct History {
    /// Whether the opening tile is forced or chosen.
    pub opening: Opening,
    /// The table before the first of `turns`, if the moves that led to it are not known.
    pub layout: Option<Box<Layout>>,
    /// The turns from the opening on. The capacity is enough because each tile is drawn and laid
    /// once at most, and no more than three passes without a draw come between two tiles.
    pub turns: ArrayVec<Turn, { TILES * (MAX_PLAYERS + 1) }>,
}

/// The line of tiles from left to right, with matching halves side by side. The opening has its
/// higher half on the left. When both ends are equal, a tile goes on the right.
pub fn laid_out(view: &View) -> VecDeque<[u8; 2]> {
    let mut line = VecDeque::from_iter(view.layout().iter().flat_map(|it| it.line.iter().copied()));
    for [matched, fresh] in view.turns().iter().filter_map(|turn| turn.laid).map(Move::halves) {
        match line.back() {
            Some(&[_, right]) if right != matched => line.push_front([fresh, matched]),
            _ => line.push_back([matched, fresh]),
        }
    }
    line
}

/// The most legal moves on a turn: seven on each end, or an opening for each tile of the largest
/// hand.
pub(crate) const MAX_MOVES: usize = 2 * VALUES as usize;

/// The number of different *rows*. A row is a 7-bit mask of a hand's tiles that show one value (a
/// suit), with each tile's bit at its [`place`].
const ROWS: usize = 1 << VALUES;
const FILLER: Move = Move { tile: Tile::at(0), end: None };

/// The bit index, 0 to 6, of the tile `a`/`b` among the seven tiles that show `a`, or that show
/// `b`.
///
/// The index is the same in both sets, which lets the SIMD kernel keep a hand in four bytes.
pub(crate) const fn place(a: u8, b: u8) -> u8 {
    (a + b) % VALUES
}

/// A reusable buffer for the legal moves of a turn.
pub struct MoveList([Move; MAX_MOVES]);

impl MoveList {
    pub fn empty() -> MoveList {
        MoveList([FILLER; MAX_MOVES])
    }

    /// Lists the legal moves of `hand`, by end and then by `place`. Openings are in the order of
    /// the deal.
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

/// For each value from 0 to 6, a byte with the bitmask of the hand's tiles that show that value.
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
    let bytes = hand.bits().to_le_bytes();
    OF_BYTE.iter().zip(bytes).fold(0, |rows, (table, byte)| rows | table[usize::from(byte)])
}

/// A lookup table of legal moves, by an end's value and by the bitmask of the held tiles that show
/// it. Each entry has the moves, padded to seven, and their count.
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
