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

pub(crate) use deal::DEAL_WORDS;
pub(crate) use deal::Deal;
pub(crate) use deal::Hands;
pub(crate) use deal::Pile;
pub(crate) use deal::binomial;
pub(crate) use deal::deal;
pub(crate) use deal::dorme;
#[cfg(test)]
pub(crate) use deal::is_void;
pub(crate) use deal::pile_of;
pub(crate) use deal::room_up_to_each_seat;
pub(crate) use deal::share_that_stands;
pub use ending::Ending;
pub(crate) use ending::LastTile;
pub(crate) use ending::Match;
pub(crate) use ending::Pay;
pub(crate) use ending::Record;
pub(crate) use ending::Standing;
pub use ending::Verdict;
pub(crate) use ending::counted;
pub(crate) use ending::is_one_side;
#[cfg(test)]
pub(crate) use ending::settle;
pub(crate) use ending::usual_pay;
pub(crate) use ending::winners;
pub use moves::Action;
#[cfg(test)]
pub(crate) use moves::History;
pub(crate) use moves::MAX_MOVES;
pub use moves::Move;
pub(crate) use moves::MoveList;
pub use moves::PlayError;
pub use moves::Turn;
pub(crate) use moves::laid_out;
pub(crate) use moves::place;
pub(crate) use notation::TypedMove;
pub(crate) use notation::tiles_in_order;
pub(crate) use notation::typed_moves;
pub(crate) use observed::Determinization;
pub(crate) use observed::HiddenTiles;
pub(crate) use observed::Impossible;
pub(crate) use observed::Observed;
pub(crate) use observed::ObservedEnd;
pub use options::Blocked;
pub use options::Draw;
pub(crate) use options::NAME;
pub use options::Opening;
pub use options::Rules;
pub use options::Scoring;
pub(crate) use options::Terms;
pub use options::Tie;
pub use pieces::Hand;
pub(crate) use pieces::TILES;
pub use pieces::Tile;
pub(crate) use pieces::VALUES;
pub use position::Position;
pub(crate) use position::State;
pub use position::View;
