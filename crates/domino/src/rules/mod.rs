//! The rules of domino: tiles, options, the deal, and a game or a match under way.
//!
//! These modules are the definition of the game. Only the vector kernel repeats the rules.

pub mod deal;
mod ending;
mod moves;
mod notation;
mod observed;
mod options;
mod pieces;
mod position;


use crate::rules::deal::deal;

pub use position::View;
pub use moves::Action;
pub use observed::Observed;
pub use options::Rules;
pub use options::NAME;
pub use options::Blocked;
pub use options::Draw;
pub use options::Scoring;
pub use deal::DEAL_WORDS;
pub use ending::LastTile;
pub use moves::Move;
pub use moves::MoveList;
pub use options::Opening;
pub use deal::Pile;
pub use position::Position;
pub use ending::Standing;
pub use position::State;
pub use options::Terms;
pub use moves::Turn;
pub use ending::usual_pay;
pub use pieces::Hand;
pub use pieces::Tile;
pub(crate) use moves::MAX_MOVES;
pub use ending::Ending;
pub use ending::Record;
pub use options::Tie;
pub use pieces::VALUES;
pub use deal::Deal;
pub use pieces::TILES;
pub use ending::Match;
pub use ending::Pay;
pub use moves::PlayError;
pub(crate) use ending::winners;
pub(crate) use moves::place;
pub(crate) use deal::pile_of;
pub(crate) use ending::is_one_side;
pub(crate) use deal::room_up_to_each_seat;
pub(crate) use observed::HiddenTiles;
pub use observed::Determinization;
pub(crate) use ending::counted;
pub use deal::dorme;
pub use moves::History;
pub use ending::settle;
pub use deal::Hands;
pub use deal::is_void;
pub use deal::share_that_stands;
pub use observed::Impossible;
pub use observed::ObservedEnd;
pub use notation::TypedMove;
pub use ending::Verdict;
pub use deal::binomial;
pub use notation::typed_moves;
pub use moves::laid_out;
pub use notation::tiles_in_order;

