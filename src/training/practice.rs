//! What self-play needs of a game.

use super::learner::Learner;
use crate::network::{Scores, Sums};
use crate::{Dice, Seat};

/// A game under way. It stops only where `sharp` has a choice: forced moves, and those of any simple
/// strategies at the table, play themselves. A clone meets the same luck.
pub(super) trait Practice: Clone {
    type Table;

    fn deal(table: &Self::Table, dice: Dice) -> Self;

    /// `None` once the game is over.
    fn to_choose(&self) -> Option<Seat>;

    /// One for each option.
    fn scores(&self, sums: impl Sums) -> Scores;

    /// The option that `sharp` takes.
    fn pick(&self, scores: &[i32]) -> usize;

    fn take(&mut self, option: usize);

    /// Pushes the score of each option up by so much.
    fn teach(&self, pushes: &[f32], learner: &mut Learner);

    /// What the finished game gives the side of `seat`: a share of the win, or a chance of the match.
    fn worth(&self, seat: Seat) -> f32;

    /// How much more an ordinary win is worth than an ordinary loss.
    fn spread(&self) -> f32;

    /// How much of the last heat it keeps.
    fn share_of_heat(&self) -> f32 {
        1.0
    }
}
