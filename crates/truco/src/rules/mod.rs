//! The rules of truco: cards, house rules, the deal, and a hand or a match under way. Only the SIMD
//! kernel implements them a second time.

mod deal;
mod notation;
mod observed;
mod options;
mod pieces;
mod position;
mod tricks;
mod view;

pub use deal::*;
pub use notation::*;
pub use observed::*;
pub use options::*;
pub use pieces::*;
pub use position::*;
pub use tricks::*;
pub use view::*;

/// The game's name in commands and reports.
pub const NAME: &str = "truco";
