//! The inputs of a domino network, and their rows. A value counts by its part in the move, not by its
//! number.

use crate::game::MAX_PLAYERS;
use crate::network::Input;

/// What a seat did with a value: it laid a tile on it, or it chose the other end.
pub(crate) const COVERED: u8 = 1;
pub(crate) const SPARED: u8 = 2;
/// It left the value open. This counts up to two.
pub(crate) const LEFT_OPEN: u8 = 4;
/// In place of those, where it can hold no tile of the value.
pub(crate) const LACKS: u8 = 3 * LEFT_OPEN;

/// A seat's density is the number of these that it reaches, in twelfths of the tiles that it may hold.
pub(crate) const DENSITIES: [usize; 5] = [3, 4, 5, 7, 12];

pub(crate) const OTHERS: usize = MAX_PLAYERS - 1;

/// The parts that a value can have in a move.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    Covered,
    Kept,
    Opened,
}

// What all the moves of a turn share.
pub(crate) const TABLE: Input = Input::first(3 * 3 * 2 * 2);
pub(crate) const ASLEEP: Input = TABLE.then(9);
pub(crate) const STOCK: Input = ASLEEP.then(11);
pub(crate) const POINTS_NEEDED: Input = STOCK.then(2 * 2 * 8);
pub(crate) const TILES_AND_DOUBLES: Input = POINTS_NEEDED.then(10 * 4);
pub(crate) const TILES_OF_OTHER: Input = TILES_AND_DOUBLES.then(OTHERS * 7 * 3);
pub(crate) const OWN_PIPS: Input = TILES_OF_OTHER.then(13);
pub(crate) const UNSEEN_PIPS: Input = OWN_PIPS.then(14);
pub(crate) const BLOCK_MARGIN: Input = UNSEEN_PIPS.then(18);
// Of the value in each part.
pub(crate) const WHEREABOUTS: Input = BLOCK_MARGIN.then(3 * 5 * 6 * 3);
pub(crate) const HABIT: Input = WHEREABOUTS.then(3 * OTHERS * (LACKS as usize + 1));
// Of the tile, and of the ends that it leaves.
pub(crate) const TILE: Input = HABIT.then(2 * 13);
pub(crate) const SHAPE: Input = TILE.then(3 * 2 * 3);
pub(crate) const FITTING: Input = SHAPE.then(5 * 8);
pub(crate) const REPLIES: Input = FITTING.then(OTHERS * 6 * 8);
/// The rows that give the score, by the kind of match and the tiles held.
pub(crate) const OUTPUT: Input = REPLIES.then(3 * 4);

impl Part {
    /// The `value` has how many tiles of it are held and unseen, and who has its double.
    #[inline(always)]
    pub fn whereabouts(self, value: u8) -> usize {
        WHEREABOUTS.row(5 * 6 * 3 * self as usize + usize::from(value))
    }

    /// For the other seat at `place`.
    #[inline(always)]
    pub fn habit(self, place: usize, habit: u8) -> usize {
        HABIT.row((usize::from(LACKS) + 1) * (OTHERS * self as usize + place) + usize::from(habit))
    }
}
