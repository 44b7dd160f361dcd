//! The rules of domino: tiles, options, the deal, and a game or a match under way.
//!
//! These modules are the definition of the game. Only the vector kernel repeats the rules.

mod deal;
mod ending;
mod moves;
mod notation;
mod observed;
mod options;
mod pieces;
mod position;

pub(crate) use deal::{
    DEAL_WORDS, Deal, Hands, Pile, binomial, deal, dorme, pile_of, room_up_to_each_seat,
    share_that_stands,
};
pub use ending::{Ending, Verdict};
pub(crate) use ending::{
    LastTile, Match, Pay, Record, Standing, counted, is_one_side, usual_pay, winners,
};
pub use moves::{Action, Move, PlayError, Turn};
pub(crate) use moves::{MOST_MOVES, MoveList, laid_out, place};
pub(crate) use notation::{TypedMove, tiles_in_order, typed_moves};
pub(crate) use observed::{Determinization, HiddenTiles, Impossible, Observed, ObservedEnd};
pub use options::{Blocked, Draw, Opening, Rules, Scoring, Tie};
pub(crate) use options::{NAME, Terms};
pub use pieces::{Hand, Tile};
pub(crate) use pieces::{TILES, VALUES};
pub(crate) use position::State;
pub use position::{Position, View};
#[cfg(test)]
pub(crate) use {deal::is_void, ending::settle, moves::History};
