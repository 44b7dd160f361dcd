//! The rules: tiles, options, the deal, and a game or a match under way. They are written here, and
//! again only in the kernel.

mod deal;
mod ending;
mod history;
mod matches;
mod moves;
mod notation;
mod observed;
mod options;
mod pieces;
mod position;
mod record;
mod redeal;
mod standing;
mod table;
mod unseen;
mod view;

pub(crate) use deal::{DEAL_WORDS, Deal, Hands, Pile, deal, dorme, pile_of, room_up_to_each_seat};
#[cfg(test)]
pub(crate) use ending::settle;
pub use ending::{Ending, Verdict};
pub(crate) use ending::{LastTile, counted, is_one_side, winners};
#[cfg(test)]
pub(crate) use history::History;
pub(crate) use history::laid_out;
pub use history::{Move, Turn};
pub(crate) use matches::{Match, Pay};
pub(crate) use moves::{MOST_MOVES, MoveList, place};
pub(crate) use notation::{TypedMove, tiles_in_order, typed_moves};
pub(crate) use observed::{Impossible, Observed, SeenEnd};
pub use options::{Blocked, Draw, Opening, Scoring, Tie};
pub use pieces::{Hand, Tile};
pub(crate) use pieces::{TILES, VALUES};
pub(crate) use position::State;
pub use position::{Action, PlayError, Position};
pub(crate) use record::Record;
#[cfg(test)]
pub(crate) use redeal::is_void;
pub(crate) use redeal::{choices, share_that_stands};
pub(crate) use standing::{Standing, usual_pay};
pub use table::Rules;
pub(crate) use table::{NAME, Terms};
pub(crate) use unseen::{Guess, HiddenTiles};
pub use view::View;
