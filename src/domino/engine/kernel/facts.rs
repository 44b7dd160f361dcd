//! The facts of a batch of games. Only those that are asked are worked out.

use fearless_simd::Simd;

use super::batch::DominoKernel;
use super::hand::LaneHand;
use super::trace::Trace;
use crate::domino::engine::facts::{Key, SeatFact};
use crate::domino::engine::kernel::ending::LaneRecord;
use crate::domino::engine::log::PASS;
use crate::domino::rules::VALUES;
use crate::facts::Subject;
use crate::game::{Columns, Kernel};
use crate::stream::Batch;
use crate::vector::{Bytes, Mask};

/// Gives so many outcome `bytes`, and then the facts of the `keys`.
pub(crate) struct FactKernel<'a> {
    pub games: &'a DominoKernel,
    pub bytes: usize,
    pub keys: &'a [Key],
}

impl Kernel for FactKernel<'_> {
    #[inline(always)]
    fn play<S: Simd>(&self, batch: Batch<S>, columns: &mut Columns) {
        let needs_steps = |key: &Key| matches!(key, Key::FirstPass | Key::Of(_, SeatFact::Passes));
        let trace = &mut Trace::new(batch.simd, self.keys.iter().any(needs_steps));
        let record = self.games.play_singles(batch, Some(trace));
        columns.put_all(&record.pack()[..self.bytes]);
        let games = Finished { players: self.games.rules.players, record: &record, trace };
        for &key in self.keys {
            columns.put(games.value(key));
        }
    }
}

struct Finished<'a, S: Simd> {
    players: usize,
    record: &'a LaneRecord<S>,
    trace: &'a Trace<S>,
}

impl<S: Simd> Finished<'_, S> {
    #[inline(always)]
    fn value(&self, key: Key) -> Bytes<S> {
        let LaneRecord { first, line, verdict, .. } = self.record;
        let mut value = Bytes::splat(first.opener.simd(), 0);
        match key {
            Key::Of(subject, fact) => {
                let (seats, index) = match subject {
                    Subject::Seat(index) => (index..index + 1, value + index as u8),
                    Subject::First => (0..self.players, first.opener),
                    Subject::Last => (0..self.players, line.last_seat(self.players)),
                };
                for seat in seats {
                    value = index.equals(seat as u8).select(self.of_seat(seat, fact), value);
                }
                value
            }
            Key::Holder(tile) => {
                for (seat, hand) in (1..).zip(&self.trace.dealt) {
                    value = hand.holds(tile).select(seat, value);
                }
                value
            }
            Key::Opener => first.opener + 1,
            Key::Opening => {
                first.high.equals(first.low).select(value + (VALUES - 1) - first.high, VALUES)
            }
            Key::Blocked => verdict.ending.min(1),
            Key::Ending => verdict.ending,
            Key::LastTile => self.record.last_tile(),
            Key::TilesPlayed => line.tiles_played,
            Key::Passes => self.record.passes(),
            Key::TilesDrawn => self.record.tiles_drawn,
            Key::Last => line.last_seat(self.players) + 1,
            Key::FirstPass => {
                for step in (1..self.trace.words.len()).rev() {
                    value = self.is_pass(step).select(step as u8, value);
                }
                (value + 1 - first.opener).only(!value.equals(0))
            }
        }
    }

    #[inline(always)]
    fn of_seat(&self, seat: usize, fact: SeatFact) -> Bytes<S> {
        let dealt: &LaneHand<S> = &self.trace.dealt[seat];
        let zero = Bytes::splat(dealt.doubles().simd(), 0);
        let mut value = zero;
        match fact {
            SeatFact::Doubles => dealt.doubles().count_ones(),
            SeatFact::Pips => dealt.pips(),
            SeatFact::Suits => {
                for suit in 0..VALUES {
                    value = value + dealt.row(zero + suit).min(1);
                }
                value
            }
            SeatFact::LongestSuit => {
                for suit in 0..VALUES {
                    value = value.max(dealt.row(zero + suit).count_ones());
                }
                value
            }
            SeatFact::Won => (self.record.verdict.winners & 1 << seat).min(1),
            SeatFact::Passes => {
                for step in (seat..self.trace.words.len()).step_by(self.players) {
                    value = value.plus_one_where(self.is_pass(step));
                }
                value
            }
            SeatFact::TilesLeft => self.trace.left[seat].len(),
            SeatFact::PipsLeft => self.trace.left[seat].pips(),
        }
    }

    /// Only a turn between the opening and the last tile counts.
    #[inline(always)]
    fn is_pass(&self, step: usize) -> Mask<S> {
        let LaneRecord { first, line, .. } = self.record;
        let number = Bytes::splat(first.opener.simd(), step as u8);
        self.trace.words[step].equals(PASS)
            & number.exceeds(first.opener)
            & line.last_step.exceeds(number)
    }
}
