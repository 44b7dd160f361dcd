//! The rules of domino: tiles, house rules, the deal, and a game or a match under way.
//!
//! These modules define the game. Only the SIMD kernel implements the rules a second time.

mod deal;
mod ending;
mod layout;
mod moves;
mod notation;
mod observed;
mod options;
mod pieces;
mod position;

pub use deal::*;
pub use ending::*;
pub use layout::*;
pub use moves::*;
pub use notation::*;
pub use observed::*;
pub use options::*;
pub use pieces::*;
pub use position::*;
