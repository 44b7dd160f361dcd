//! Whether one deal, with all its tiles open and none left to draw, is won by force.

use crate::Seat;
use crate::domino::ending::Ending;
use crate::domino::position::State;
use crate::domino::rules::Terms;
use crate::domino::table::Move;
use crate::game::seat::Seats;

pub(super) struct Exact<'a> {
    pub terms: &'a Terms,
    pub seat: Seat,
    /// The seats that play for `seat`. All others play against it.
    pub allies: Seats,
    /// The moves that may still be tried. Once they run out, no answer counts.
    pub budget: u32,
}

impl Exact<'_> {
    pub fn wins_after(&mut self, mut state: State, laid: Move) -> bool {
        if self.budget == 0 {
            return false;
        }
        self.budget -= 1;
        let ends @ [low, high] = state.lay(laid);
        if state.is_over() {
            let verdict = state.settle(self.terms);
            return verdict.ending != Ending::Shared && verdict.winners.contains(self.seat);
        }
        while state.hand().fitting(ends).is_empty() {
            state.pass();
        }
        // Doubles and heavy tiles come first, since they most often settle the matter.
        let (is_ally, mut tiles) = (self.allies.contains(state.seat()), state.hand().fitting(ends));
        while let Some(tile) = tiles.best_opening() {
            tiles = tiles.without(tile);
            let end = if tile.high() == high || tile.low() == high { high } else { low };
            if self.wins_after(state, Move { tile, end: Some(end) }) == is_ally {
                return is_ally;
            }
            let fits_both = low != high && [tile.low(), tile.high()] == ends;
            if fits_both && self.wins_after(state, Move { tile, end: Some(low) }) == is_ally {
                return is_ally;
            }
        }
        !is_ally
    }
}
