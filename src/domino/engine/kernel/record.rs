//! A batch of finished games, and their packed outcomes.

use fearless_simd::Simd;

use super::ending::LaneVerdict;
use super::line::LaneLine;
use super::opening::FirstTile;
use crate::domino::engine::metrics::{
    BYTES, DOUBLES_HELD, ENDING, LAST_TILE, OPENER, OPENING, REDEALT, SEAT_1_WON, TILES_PLAYED,
    WINNERS,
};
use crate::domino::rules::VALUES;
use crate::vector::Bytes;

/// All that is counted of each game, or that its match goes on from.
pub(super) struct LaneRecord<S: Simd> {
    pub first: FirstTile<S>,
    pub line: LaneLine<S>,
    pub verdict: LaneVerdict<S>,
    pub doubles_held: Bytes<S>,
    pub is_redeal: Bytes<S>,
    pub tiles_drawn: Bytes<S>,
}

impl<S: Simd> LaneRecord<S> {
    /// 0 after a block.
    #[inline(always)]
    pub fn last_tile(&self) -> Bytes<S> {
        self.line.last_tile().only(self.verdict.ending.equals(0))
    }

    #[inline(always)]
    pub fn passes(&self) -> Bytes<S> {
        self.line.last_step - self.first.opener + 1 - self.line.tiles_played
    }

    #[inline(always)]
    pub fn pack(&self) -> [Bytes<S>; BYTES] {
        let LaneRecord { first, verdict: LaneVerdict { ending, winners, .. }, .. } = self;
        let opening = first.high.equals(first.low).select(first.high, VALUES);
        [
            WINNERS.put(*winners) | ENDING.put(*ending) | OPENER.put(first.opener),
            SEAT_1_WON.put(*winners & 1)
                | DOUBLES_HELD.put(self.doubles_held)
                | OPENING.put(opening)
                | REDEALT.put(self.is_redeal),
            TILES_PLAYED.put(self.line.tiles_played) | LAST_TILE.put(self.last_tile()),
            self.passes(),
            self.tiles_drawn,
        ]
    }
}
