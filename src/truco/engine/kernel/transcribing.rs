//! Single hands with their cards, for the log.

use fearless_simd::Simd;

use super::batch::{LaneRecord, MOST_TURNS, TrucoKernel};
use super::choice::take;
use crate::game::Kernel;
use crate::stream::Batch;
use crate::truco::rules::{MAX_SLOTS, slots};
use crate::vector::Bytes;

const BYTES: usize = 1 + MAX_SLOTS + MOST_TURNS;

/// Gives the outcome byte, the card of each slot, and the card of each turn of all three tricks.
pub(crate) struct TranscribingKernel<'a>(pub &'a TrucoKernel);

impl Kernel<BYTES> for TranscribingKernel<'_> {
    #[inline(always)]
    fn play<S: Simd>(&self, batch: Batch<S>) -> [Bytes<S>; BYTES] {
        match self.0.players {
            2 => self.play_table::<S, 2, { slots(2) }>(batch),
            _ => self.play_table::<S, 4, { slots(4) }>(batch),
        }
    }
}

impl TranscribingKernel<'_> {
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
