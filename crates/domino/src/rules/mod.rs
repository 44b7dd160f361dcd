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

pub use deal::*;
pub use ending::*;
pub use moves::*;
pub use notation::*;
pub use observed::*;
pub use options::*;
pub use pieces::*;
pub use position::*;
