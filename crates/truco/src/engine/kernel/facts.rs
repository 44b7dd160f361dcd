//! The kernels that output more of a single hand than its outcome: the facts that `--where` and
//! `--by` name, or the cards for the log.

use fearless_simd::Simd;
use simstats_core::{Batch, Batches, Bytes, ColumnWriter, Kernel, Seat, stream, table};

use crate::engine::facts::Key;
use crate::engine::kernel::{LaneHand, LaneRecord, TrucoKernel, count_manilhas, pack, take};
use crate::rules::{AllTied, Decision, MAX_SLOTS, Tricks, slots};

/// A kernel that outputs each hand's outcome byte, and then the value of each fact in `keys`.
pub(crate) struct FactKernel<'a> {
    hands: &'a TrucoKernel,
    keys: &'a [Key],
    /// A lookup table for each of the `keys`, used if the fact depends only on who took the tricks.
    /// It is indexed by the third trick's result, and then by those of the first two.
    by_tricks: Vec<[[u8; 16]; 4]>,
}

impl<'a> FactKernel<'a> {
    pub fn new(hands: &'a TrucoKernel, all_tied: AllTied, keys: &'a [Key]) -> FactKernel<'a> {
        let value = |key: Key, tricks: Tricks| match (key, tricks.decision(all_tied, Seat::FIRST)) {
            (Key::Won(seat), Some(Decision { side, .. })) => (side == Some(seat % 2)).into(),
            (Key::Ending, Some(Decision { ending, .. })) => ending as u8,
            _ => 0,
        };
        let row = |key: Key, third: u8| table!(two => value(key, Tricks(two as u8 | third << 4)));
        let rows = |&key: &Key| [0, 1, 2, 3].map(|third| row(key, third));
        FactKernel { hands, keys, by_tricks: keys.iter().map(rows).collect() }
    }

    #[inline(always)]
    fn play_table<S: Simd, const PLAYERS: usize, const SLOTS: usize>(
        &self,
        batch: Batch<S>,
        columns: &mut ColumnWriter,
    ) {
        let (cards, hands, outcome);
        if self.hands.sharp.is_some() {
            LaneRecord { cards, hands, outcome, .. } = self.hands.record(batch);
        } else {
            let dice = &mut batch.dice(stream::Key::of_games(batch.seed));
            (cards, hands) = self.hands.dealer.deal::<S, PLAYERS, SLOTS>(dice);
            outcome = pack(hands[0], self.hands.play_tricks(&hands, Seat::FIRST, dice));
        }
        for (index, (&key, by_tricks)) in self.keys.iter().zip(&self.by_tricks).enumerate() {
            columns.put(1 + index, value(key, &hands, cards[0], outcome, by_tricks));
        }
        columns.end_batch(&[outcome]);
    }
}

impl Kernel for FactKernel<'_> {
    #[inline(always)]
    fn play<S: Simd>(&self, batches: Batches<S>, columns: &mut ColumnWriter) {
        for batch in batches {
            match self.hands.players {
                2 => self.play_table::<S, 2, { slots(2) }>(batch, columns),
                _ => self.play_table::<S, 4, { slots(4) }>(batch, columns),
            }
        }
    }
}

/// The value of the fact `key` for the hand in each lane.
#[inline(always)]
fn value<S: Simd>(
    key: Key,
    hands: &[LaneHand<S>],
    vira: Bytes<S>,
    outcome: Bytes<S>,
    by_tricks: &[[u8; 16]; 4],
) -> Bytes<S> {
    let third = outcome >> 4 & 3;
    let mut value = Bytes::splat(outcome.simd(), 0);
    match key {
        Key::Manilhas(seat) => count_manilhas(hands[seat]),
        Key::Card { seat, above } => match (above, hands[seat]) {
            (0, [a, b, c]) => a.min(b).min(c) - 1,
            (1, [a, b, c]) => a.min(b).max(a.max(b).min(c)) - 1,
            (_, [a, b, c]) => a.max(b).max(c) - 1,
        },
        Key::Holder(strength) => {
            for (seat, [a, b, c]) in (1..).zip(hands) {
                let holds = a.equals(strength) | b.equals(strength) | c.equals(strength);
                value = holds.select(seat, value);
            }
            value
        }
        Key::Vira => vira >> 2,
        Key::Won(_) | Key::Ending => {
            for (result, table) in (0..).zip(by_tricks) {
                value = third.equals(result).select((outcome & 15).look_up(table), value);
            }
            value
        }
        Key::TricksPlayed => third.min(1) + 2,
        Key::Trick(trick) => ((outcome >> (2 * trick as u32)) + 3) & 3,
    }
}

/// The most bytes that a [`LogKernel`] outputs for a hand: the outcome, the vira and the dealt
/// cards, and the cards in the order played.
const BYTES: usize = 2 * MAX_SLOTS;

/// A kernel that outputs what the log needs of each hand: the outcome byte, the vira and the dealt
/// cards, and the cards in the order played, for all three tricks.
pub(crate) struct LogKernel<'a>(pub &'a TrucoKernel);

impl Kernel for LogKernel<'_> {
    #[inline(always)]
    fn play<S: Simd>(&self, batches: Batches<S>, columns: &mut ColumnWriter) {
        for batch in batches {
            columns.end_batch(&match self.0.players {
                2 => self.play_table::<S, 2, { slots(2) }>(batch),
                _ => self.play_table::<S, 4, { slots(4) }>(batch),
            });
        }
    }
}

impl LogKernel<'_> {
    #[inline(always)]
    fn play_table<S: Simd, const PLAYERS: usize, const SLOTS: usize>(
        &self,
        batch: Batch<S>,
    ) -> [Bytes<S>; BYTES] {
        let LaneRecord { mut cards, turns, outcome, .. } =
            self.0.record::<S, PLAYERS, SLOTS>(batch);
        let mut bytes = [Bytes::splat(batch.simd, 0); BYTES];
        bytes[0] = outcome;
        bytes[1..][..SLOTS].copy_from_slice(&cards);
        for (played, &[seat, index]) in bytes[1 + SLOTS..].iter_mut().zip(&turns[..SLOTS - 1]) {
            for (holder, hand) in cards[1..].as_chunks_mut().0.iter_mut().enumerate() {
                let plays = seat.equals(holder as u8);
                let mut after = *hand;
                *played = plays.select(take(&mut after, index), *played);
                for (card, left) in hand.iter_mut().zip(after) {
                    *card = plays.select(left, *card);
                }
            }
        }
        bytes
    }
}
