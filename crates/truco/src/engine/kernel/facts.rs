//! The kernel's output beyond a hand's outcome: the facts that `--where` and `--by` name, and the
//! hand's row of the log.

use fearless_simd::Simd;
use simstats_core::{
    Batches, Bytes, CodedRows, ColumnWriter, Kernel, Mask, SEATS, Seat, outlined, stream, table,
};

use crate::engine::facts::Key;
use crate::engine::kernel::{LaneHand, LaneRecord, TrucoKernel, count_manilhas, pack, take};
use crate::engine::log::{ENDINGS, NOTHING, words};
use crate::rules::{Decision, Rules, Tricks, Variant, slots};

/// A kernel of single hands. It outputs the outcome byte, and then the value of each fact in `keys`.
pub(crate) struct FactKernel<'a> {
    pub hands: &'a TrucoKernel,
    pub facts: LaneFacts<'a>,
    pub keys: &'a [Key],
    /// The facts that end each row of the log, or `None` if no log is written.
    pub logged: Option<&'a [Key]>,
}

impl FactKernel<'_> {
    #[inline(always)]
    fn play_table<S: Simd, const PLAYERS: usize, const SLOTS: usize>(
        &self,
        batches: Batches<S>,
        columns: &mut ColumnWriter,
    ) {
        let (key, all) = (stream::Key::of_games(batches.seed), Mask::splat(batches.simd, true));
        let is_recorded = self.hands.sharp.is_some() || self.logged.is_some();
        // The plain run has a function to itself, so that nothing else takes its registers.
        if !is_recorded && self.keys.is_empty() {
            return outlined!(
                batches.simd,
                for batch in batches {
                    let dice = &mut batch.dice(key);
                    let (_, hands) = self.hands.dealer.deal::<S, PLAYERS, SLOTS>(dice);
                    let is_blind = Mask::splat(batch.simd, false);
                    let tricks = self.hands.play_tricks(&hands, Seat::FIRST, is_blind, dice);
                    columns.end_batch(&[pack(hands[0], tricks)]);
                }
            );
        }
        let rows = &mut CodedRows::default();
        for batch in batches {
            let (cards, hands, outcome);
            if is_recorded {
                let record =
                    self.hands.record::<S, PLAYERS, SLOTS>(batch, key, Seat::FIRST, !all, None);
                if let Some(logged) = self.logged {
                    self.facts.code(all, &record, (&[], logged), rows);
                    columns.log::<S>(rows);
                }
                LaneRecord { cards, hands, outcome, .. } = record;
            } else {
                let dice = &mut batch.dice(key);
                (cards, hands) = self.hands.dealer.deal::<S, PLAYERS, SLOTS>(dice);
                outcome = pack(hands[0], self.hands.play_tricks(&hands, Seat::FIRST, !all, dice));
            }
            for (column, &key) in (1..).zip(self.keys) {
                columns.put(column, self.facts.value(key, &hands, cards[0], outcome));
            }
            columns.end_batch(&[outcome]);
        }
    }
}

impl Kernel for FactKernel<'_> {
    #[inline(always)]
    fn play<S: Simd>(&self, batches: Batches<S>, columns: &mut ColumnWriter) {
        match self.hands.players {
            2 => outlined!(batches.simd, self.play_table::<S, 2, { slots(2) }>(batches, columns)),
            _ => outlined!(batches.simd, self.play_table::<S, 4, { slots(4) }>(batches, columns)),
        }
    }
}

/// A lookup table of something that depends only on who took the tricks. It is indexed by the third
/// trick's result, and then by those of the first two.
pub(super) struct ByTricks([[u8; 16]; 4]);

impl ByTricks {
    #[inline(always)]
    pub fn of<S: Simd>(&self, outcome: Bytes<S>) -> Bytes<S> {
        let (two, third, mut value) = (outcome & 15, outcome >> 4 & 3, outcome);
        for (result, table) in (0..).zip(&self.0) {
            value = third.equals(result).select(two.look_up(table), value);
        }
        value
    }
}

/// Works out the facts and the log's rows of hands in which the seat `leader` plays first.
pub(crate) struct LaneFacts<'a> {
    rules: &'a Rules,
    leader: Seat,
    endings: ByTricks,
    /// The bitmask of the winning seats.
    pub(super) winners: ByTricks,
}

impl LaneFacts<'_> {
    pub fn new(rules: &Rules, leader: Seat) -> LaneFacts<'_> {
        let by_tricks = |value: &dyn Fn(Decision) -> u8| {
            let of =
                |code: u8| Tricks(code).decision(rules.house.all_tied, leader).map_or(0, value);
            ByTricks([0, 1, 2, 3].map(|third| table!(two => of(two as u8 | third << 4))))
        };
        let endings = by_tricks(&|decision| decision.ending as u8);
        let winners = by_tricks(&|decision| decision.winners(rules.players).0);
        LaneFacts { rules, leader, endings, winners }
    }

    /// The value of the fact `key` for the hand in each lane.
    #[inline(always)]
    fn value<S: Simd>(
        &self,
        key: Key,
        hands: &[LaneHand<S>],
        vira: Bytes<S>,
        outcome: Bytes<S>,
    ) -> Bytes<S> {
        match key {
            Key::Manilhas(seat) => count_manilhas(hands[seat]),
            Key::Card { seat, above } => match (above, hands[seat]) {
                (0, [a, b, c]) => a.min(b).min(c) - 1,
                (1, [a, b, c]) => a.min(b).max(a.max(b).min(c)) - 1,
                (_, [a, b, c]) => a.max(b).max(c) - 1,
            },
            Key::Holder(strength) => {
                let mut holder = Bytes::splat(outcome.simd(), 0);
                for (seat, [a, b, c]) in (1..).zip(hands) {
                    let holds = a.equals(strength) | b.equals(strength) | c.equals(strength);
                    holder = holds.select(seat, holder);
                }
                holder
            }
            Key::Vira => vira >> 2,
            Key::Won(seat) => (self.winners.of(outcome) & 1 << seat).min(1),
            Key::Ending => self.endings.of(outcome),
            Key::TricksPlayed => (outcome >> 4 & 3).min(1) + 2,
            Key::Trick(trick) => ((outcome >> (2 * trick as u32)) + 3) & 3,
        }
    }

    /// Starts a `row` of the log for the `games`, with their own fields and the `logged` facts. Each
    /// of the `bets` is the number of cards that are played before it, and a vector of codes.
    pub fn code<S: Simd, const PLAYERS: usize, const SLOTS: usize>(
        &self,
        games: Mask<S>,
        record: &LaneRecord<S, PLAYERS, SLOTS>,
        (bets, logged): (&[(usize, Bytes<S>)], &[Key]),
        row: &mut CodedRows,
    ) {
        let LaneRecord { mut cards, ref hands, ref turns, outcome, .. } = *record;
        outlined!(outcome.simd(), {
            row.start(games);
            for &key in logged {
                row.fact(self.value(key, hands, cards[0], outcome));
            }
            let words = words(self.rules.suits);
            // The vira starts a field, and so does each hand.
            let starts = 0b0100_1001_0011;
            let unused = usize::from(self.rules.variant != Variant::Paulista);
            if unused > 0 {
                row.words::<S>(words, &[]);
            }
            row.pieces(words, &cards[unused..], starts >> unused, games);
            if self.rules.is_match {
                row.number(Bytes::splat(outcome.simd(), self.leader.number() as u8));
            }
            let mut played = [outcome; SLOTS];
            for (played, &[seat, index]) in played.iter_mut().zip(&turns[..SLOTS - 1]) {
                for (holder, hand) in cards[1..].as_chunks_mut().0.iter_mut().enumerate() {
                    let (plays, mut after) = (seat.equals(holder as u8), *hand);
                    *played = plays.select(take(&mut after, index), *played);
                    for (card, left) in hand.iter_mut().zip(after) {
                        *card = plays.select(left, *card);
                    }
                }
            }
            let among_bets = bets.iter().map(|bet| bet.0 + 1).max().unwrap_or(0);
            if among_bets > 0 {
                row.words(words, &with_bets(&played[..among_bets], bets));
            }
            let (sure, third) = played[..SLOTS - 1].split_at(2 * PLAYERS);
            row.pieces(words, &sure[among_bets..], (among_bets == 0).into(), games);
            row.pieces(words, third, 0, (outcome >> 4 & 3).exceeds(0));
            row.words(&ENDINGS, &[self.endings.of(outcome)]);
            row.words(&SEATS, &[self.winners.of(outcome)]);
        });
    }
}

/// The codes of the `cards`, with each of the `bets` in its place among them.
#[inline(always)]
fn with_bets<S: Simd>(cards: &[Bytes<S>], bets: &[(usize, Bytes<S>)]) -> Vec<Bytes<S>> {
    let mut moves = Vec::with_capacity(cards.len() + bets.len());
    for (turn, &card) in cards.iter().enumerate() {
        moves.extend(bets.iter().filter(|bet| bet.0 == turn).map(|bet| bet.1));
        moves.push(card);
    }
    // The field starts with no space, so each game's first move must take the first place.
    for later in 1..moves.len() {
        let is_first = moves[0].equals(NOTHING);
        moves[0] = is_first.select(moves[later], moves[0]);
        moves[later] = is_first.select(NOTHING, moves[later]);
    }
    moves
}
