//! The facts of a batch of hands. Only those that are asked are worked out.

use fearless_simd::Simd;

use super::batch::{LaneRecord, TrucoKernel, pack};
use super::deal::LaneHand;
use crate::Seat;
use crate::game::{ColumnKernel, Columns};
use crate::stream::{
    Batch, {self},
};
use crate::truco::engine::facts::Key;
use crate::truco::rules::{AllTied, Decision, Tricks, WEAKEST_MANILHA, slots};
use crate::vector::Bytes;

/// Gives the outcome byte, and then the facts of the `keys`.
pub(crate) struct FactKernel<'a> {
    hands: &'a TrucoKernel,
    keys: &'a [Key],
    /// For each key that follows from the tricks: its value for each result of the third trick, by
    /// those of the first two.
    by_tricks: Vec<[[u8; 16]; 4]>,
}

impl<'a> FactKernel<'a> {
    pub fn new(hands: &'a TrucoKernel, all_tied: AllTied, keys: &'a [Key]) -> FactKernel<'a> {
        let value = |key: Key, tricks: Tricks| match (key, tricks.decision(all_tied, Seat::FIRST)) {
            (Key::Won(seat), Some(Decision { side, .. })) => (side == Some(seat % 2)).into(),
            (Key::Ending, Some(Decision { ending, .. })) => ending as u8,
            _ => 0,
        };
        let table = |&key| {
            [0, 1, 2, 3]
                .map(|third| std::array::from_fn(|two| value(key, Tricks(two as u8 | third << 4))))
        };
        FactKernel { hands, keys, by_tricks: keys.iter().map(table).collect() }
    }

    #[inline(always)]
    fn play_table<S: Simd, const PLAYERS: usize, const SLOTS: usize>(
        &self,
        batch: Batch<S>,
        columns: &mut Columns,
    ) {
        let (cards, hands, outcome);
        if self.hands.has_sharp() {
            LaneRecord { cards, hands, outcome, .. } = self.hands.record(batch);
        } else {
            let dice = &mut batch.dice(stream::Key::of_games(batch.seed));
            cards = self.hands.dealer.cards::<S, SLOTS>(dice);
            hands = self.hands.dealer.strengths::<S, PLAYERS, SLOTS>(&cards);
            outcome = pack(hands[0], self.hands.play_tricks(&hands, Seat::FIRST, dice));
        }
        columns.put(outcome);
        for (&key, by_tricks) in self.keys.iter().zip(&self.by_tricks) {
            columns.put(value(key, &hands, cards[0], outcome, by_tricks));
        }
    }
}

impl ColumnKernel for FactKernel<'_> {
    type Scratch<S: Simd> = ();

    fn scratch<S: Simd>(&self, _: S) {}

    #[inline(always)]
    fn fill<S: Simd>(&self, batch: Batch<S>, (): &mut (), columns: &mut Columns) {
        match self.hands.players {
            2 => self.play_table::<S, 2, { slots(2) }>(batch, columns),
            _ => self.play_table::<S, 4, { slots(4) }>(batch, columns),
        }
    }
}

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
        Key::Manilhas(seat) => {
            for card in hands[seat] {
                value = value.plus_one_where(card.exceeds(WEAKEST_MANILHA - 1));
            }
            value
        }
        Key::Card { seat, above } => {
            let [a, b, c] = hands[seat];
            let strength = match above {
                0 => a.min(b).min(c),
                1 => a.min(b).max(a.max(b).min(c)),
                _ => a.max(b).max(c),
            };
            strength - 1
        }
        Key::Holder(strength) => {
            for (seat, [a, b, c]) in (1..).zip(hands) {
                value = (a.equals(strength) | b.equals(strength) | c.equals(strength))
                    .select(seat, value);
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
