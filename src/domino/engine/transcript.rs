//! All that a log says of a game, from either engine.

use arrayvec::ArrayVec;

use super::metrics::{
    BYTES, {self},
};
use crate::domino::rules::{Deal, Ending, Record, TILES};
use crate::game::seat::MAX_PLAYERS;

/// A move. A tile is its matching half times eight, plus its other half.
pub(crate) type Word = u8;
pub(crate) const PASS: Word = 64;
pub(crate) const DRAW: Word = 65;

pub(crate) struct Transcript {
    pub deal: Deal,
    /// They end with the last tile laid or drawn, so a last turn that lays nothing has no pass.
    pub moves: ArrayVec<Word, { TILES * (MAX_PLAYERS + 2) }>,
    /// A match has an ending that the packed bytes have not.
    pub ending: Ending,
    pub packed: [u8; BYTES],
}

impl Transcript {
    pub(super) fn blank() -> Transcript {
        Transcript {
            deal: Deal::default(),
            moves: ArrayVec::new(),
            ending: Ending::Out,
            packed: [0; BYTES],
        }
    }

    pub fn of(record: &Record) -> Transcript {
        let mut moves = ArrayVec::new();
        for turn in &record.history.turns {
            moves.extend(std::iter::repeat_n(DRAW, turn.drawn.into()));
            moves.push(turn.laid.map_or(PASS, |laid| 7 * laid.matching_half() + laid.tile.pips()));
        }
        let mut transcript = Transcript {
            deal: record.deal.clone(),
            moves,
            ending: record.verdict.ending,
            packed: metrics::pack(record),
        };
        transcript.drop_last_passes();
        transcript
    }

    #[inline]
    pub(super) fn drop_last_passes(&mut self) {
        while self.moves.last() == Some(&PASS) {
            self.moves.pop();
        }
    }
}
