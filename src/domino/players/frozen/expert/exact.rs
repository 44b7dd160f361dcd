//! Whether one deal, with all its tiles open and none left to draw, is won by force.

use arrayvec::ArrayVec;

use crate::Seat;
use crate::domino::rules::{Ending, MOST_MOVES, Move, State, Terms};
use crate::game::seat::Seats;

const FEW_TILES: usize = 4;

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
        let (is_ally, mut tiles) = (self.allies.contains(state.seat()), state.hand().fitting(ends));
        let (own, next) =
            (state.hand(), state.hands()[state.seat().next(self.terms.players).index()]);
        let mut moves = ArrayVec::<_, MOST_MOVES>::new();
        while let Some(tile) = tiles.best_opening() {
            tiles = tiles.without(tile);
            let end = if tile.high() == high || tile.low() == high { high } else { low };
            moves.push((Move { tile, end: Some(end) }, 0));
            if low != high && [tile.low(), tile.high()] == ends {
                moves.push((Move { tile, end: Some(low) }, 0));
            }
        }
        // Far from the end, it pays to try first what leaves the next seat the fewest replies.
        if own.len() > FEW_TILES {
            for (laid, cost) in &mut moves {
                let open = laid.ends_after(Some(ends));
                let (replies, own_moves) = (next.fitting(open).len(), own.fitting(open).len());
                *cost = 4 * replies as i8 - own_moves as i8 - 3 * i8::from(laid.tile.is_double());
            }
            moves.sort_by_key(|&(_, cost)| cost);
        }
        moves.into_iter().any(|(laid, _)| self.wins_after(state, laid) == is_ally) == is_ally
    }
}
