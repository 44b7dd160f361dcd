//! What a way of choosing moves must do.

use crate::Dice;
use crate::domino::rules::{Move, View};

/// A way of playing domino. examples/own_bot.rs has a whole one.
///
/// It must keep no state between calls and take all chance from `dice`, or threads would change
/// the results. The history of the game is in the view.
pub trait Strategy: Send + Sync {
    /// The name in reports.
    fn name(&self) -> &str;

    /// Picks one of `moves`, which is never empty. Any other move fails the run with
    /// [`Error::IllegalMove`](crate::Error::IllegalMove).
    fn choose(&self, view: &View, moves: &[Move], dice: &mut Dice) -> Move;
}
