//! A finished game, as counts, logs and replays read it.

use super::deal::{Deal, Hands};
use super::ending::{LastTile, Verdict};
use super::history::{History, Turn};
use super::pieces::Hand;
use super::position::Position;
use crate::Seat;

/// All that happened in a game.
pub(crate) struct Record {
    pub deal: Deal,
    pub left: Hands,
    pub tiles_drawn: usize,
    /// From the opening to the last tile laid or drawn.
    pub history: History,
    pub verdict: Verdict,
}

impl Record {
    /// The game must be over. This takes its history, which is quicker than to move it whole.
    #[inline(always)]
    pub fn of(position: &mut Position, deal: Deal) -> Record {
        let (state, terms) = (position.state(), position.terms());
        let left = *state.hands();
        let verdict = state.settle(terms);
        let tiles_drawn = usize::from(terms.stock - state.stock());
        Record { deal, left, tiles_drawn, history: position.take_history(), verdict }
    }

    pub fn opener(&self) -> Seat {
        self.history.turns[0].seat
    }

    pub fn tiles_played(&self) -> usize {
        Hand::pooled(&self.deal.hands).len() + self.tiles_drawn - Hand::pooled(&self.left).len()
    }

    /// The turns up to the last tile laid.
    pub fn counted_turns(&self) -> &[Turn] {
        let last_laid = self.history.turns.iter().rposition(|turn| turn.laid.is_some());
        &self.history.turns[..=last_laid.expect("every game is opened")]
    }

    pub fn passes(&self) -> usize {
        self.counted_turns().len() - self.tiles_played()
    }

    /// Who laid the last tile.
    pub fn last(&self) -> Seat {
        self.counted_turns().last().expect("every game is opened").seat
    }

    pub fn last_tile(&self) -> LastTile {
        self.history.turns.last().map_or(LastTile::Plain, LastTile::of)
    }
}
