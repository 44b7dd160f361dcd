//! What the built-in games can do beyond being counted.

use crate::{Error, Game, Games};

/// A table of a built-in game.
pub(crate) trait Playable: Game {
    fn has_kernel(&self) -> bool;

    /// What seat 1's side took from each game: 2 for a win, 1 for a shared win or a draw.
    fn half_points(&self, block: &Games) -> Result<Vec<u8>, Error>;
}
