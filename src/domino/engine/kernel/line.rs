//! The line of tiles and a turn on it, for a batch.

use fearless_simd::Simd;

use super::choice;
use super::hand::{LaneHand, other_half};
use crate::domino::players::Simple;
use crate::stream::LaneDice;
use crate::vector::{Bytes, Mask};

pub(super) struct LaneLine<S: Simd> {
    /// The half of the last tile that went against the line, and its other half, now an end.
    pub matched: Bytes<S>,
    pub fresh: Bytes<S>,
    /// The end that the last tile left alone.
    pub kept: Bytes<S>,
    pub tiles_played: Bytes<S>,
    /// The step at which the last tile was laid.
    pub last_step: Bytes<S>,
    /// Opened, and nobody is out. A blocked game just goes on passing.
    pub running: Mask<S>,
}

impl<S: Simd> LaneLine<S> {
    /// Lower first.
    #[inline(always)]
    pub fn ends(&self) -> [Bytes<S>; 2] {
        [self.fresh.min(self.kept), self.fresh.max(self.kept)]
    }

    #[inline(always)]
    pub fn take_turn(
        &mut self,
        hand: &mut LaneHand<S>,
        strategy: Simple,
        step: Bytes<S>,
        dice: &mut LaneDice<S>,
    ) {
        let rows = self.rows(hand);
        let choice = choice::choose(strategy, hand, self.ends(), rows, dice);
        self.lay(hand, rows, choice, step);
    }

    /// The moves of `hand` on the lower end, and on the higher one if that is another.
    #[inline(always)]
    pub fn rows(&self, hand: &LaneHand<S>) -> [Bytes<S>; 2] {
        let ends = self.ends();
        [hand.row(ends[0]), hand.row(ends[1]).only(!self.fresh.equals(self.kept))]
    }

    /// Makes the chosen move, and gives the games that had one.
    #[inline(always)]
    pub fn lay(
        &mut self,
        hand: &mut LaneHand<S>,
        rows: [Bytes<S>; 2],
        (on_low, place): (Mask<S>, Bytes<S>),
        step: Bytes<S>,
    ) -> Mask<S> {
        let ends = self.ends();
        let laid = self.running & !(rows[0] | rows[1]).equals(0);
        let end = on_low.select(ends[0], ends[1]);
        hand.remove(end, place, laid);

        self.matched = laid.select(end, self.matched);
        self.fresh = laid.select(other_half(end, place), self.fresh);
        self.kept = laid.select(on_low.select(ends[1], ends[0]), self.kept);
        self.tiles_played = self.tiles_played.plus_one_where(laid);
        self.last_step = laid.select(step, self.last_step);
        self.running = self.running & !hand.is_empty();
        laid
    }

    /// The index of the seat that laid the last tile. There is no instruction that divides bytes.
    #[inline(always)]
    pub fn last_seat(&self, players: usize) -> Bytes<S> {
        let mut step = self.last_step;
        for rounds in [32, 16, 8, 4, 2, 1] {
            // A difference below 0 wraps round, and so is not the smaller.
            step = step.min(step - rounds * players as u8);
        }
        step
    }

    /// The number of the last tile's kind, from 1.
    #[inline(always)]
    pub fn last_tile(&self) -> Bytes<S> {
        let fitted_both = self.fresh.equals(self.kept) & self.tiles_played.exceeds(1);
        fitted_both.select(3, 1).plus_one_where(self.fresh.equals(self.matched))
    }
}
