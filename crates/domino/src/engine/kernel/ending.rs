//! The verdict and the packed outcome of each game of a batch.

use fearless_simd::Simd;
use simstats_core::{Bytes, MAX_PLAYERS, Seats};

use crate::engine::facts::*;
use crate::engine::kernel::{FirstTile, LaneHands, LaneLine};
use crate::rules::{Blocked, Ending, Terms, Tie, VALUES, is_one_side, winners};

pub(crate) struct LaneVerdict<S: Simd> {
    /// The discriminant of the [`Ending`].
    pub ending: Bytes<S>,
    /// A bitmask of the seat that ran out of tiles, or of the seats with the fewest pips.
    pub best: Bytes<S>,
    /// A bitmask of the winning seats, partners included.
    pub winners: Bytes<S>,
    /// The pips that count against seats 1 and 2.
    pub pips: [Bytes<S>; 2],
}

/// Decides who won each game of a batch. Its lookup tables are indexed by a bitmask of seats.
#[derive(Clone, Debug)]
pub(crate) struct Judge {
    terms: Terms,
    /// Each set of seats with its partners added.
    winners: [u8; 16],
    /// Whether each set of seats is all on one side.
    is_one_side: [u8; 16],
}

impl Judge {
    pub fn new(terms: &Terms) -> Judge {
        let sets: [Seats; 16] = std::array::from_fn(|bits| Seats(bits as u8));
        let winners = sets.map(|seats| winners(terms, seats).0);
        let is_one_side = sets.map(|seats| is_one_side(terms, seats).into());
        Judge { terms: *terms, winners, is_one_side }
    }

    #[inline(always)]
    pub fn settle<S: Simd>(&self, hands: &LaneHands<S>, line: &LaneLine<S>) -> LaneVerdict<S> {
        let players = self.terms.players;
        let zero = Bytes::splat(hands[0].doubles().simd(), 0);
        let mut out = zero;
        let mut pips = [zero; MAX_PLAYERS];
        let mut doubles = [zero; MAX_PLAYERS];
        for (seat, hand) in hands[..players].iter().enumerate() {
            out = out | hand.is_empty().select(1 << seat, 0);
            (pips[seat], doubles[seat]) = (hand.pips(), hand.lowest_double());
        }
        if self.terms.blocked == Blocked::Team {
            for seat in 0..2 {
                pips[seat] = pips[seat] + pips[seat + 2];
                doubles[seat] = doubles[seat].min(doubles[seat + 2]);
                (pips[seat + 2], doubles[seat + 2]) = (pips[seat], doubles[seat]);
            }
        }
        let lightest = lowest(&pips[..players]);
        for (seat, double) in doubles[..players].iter_mut().enumerate() {
            *double = (lightest & 1 << seat).equals(0).select(u8::MAX, *double);
        }
        let lowest_double = lowest(&doubles[..players]);

        let blocked = out.equals(0);
        let by_pips = lightest.look_up(&self.is_one_side).equals(1);
        let (tie_break, best, deciding);
        if self.terms.tie == Tie::Blocker {
            let rivals = (line.last_seat(players) & 1).equals(0).select(0b1010, 0b0101);
            tie_break = zero + Ending::Blocker as u8;
            best = by_pips.select(lightest, lightest & rivals);
            deciding = best;
        } else if self.terms.scoring.is_some() {
            (tie_break, best, deciding) =
                (zero + Ending::Tied as u8, lightest, lightest.only(by_pips));
        } else {
            let by_double = lowest_double.look_up(&self.is_one_side).equals(1);
            tie_break = by_double.select(Ending::LowestDouble as u8, Ending::Shared as u8);
            // `lowest_double` is a subset of the seats with the fewest pips, so it gives the right
            // winners even where pips alone decide.
            (best, deciding) = (lightest, lowest_double);
        }
        let ending =
            blocked.select(by_pips.select(Ending::LowestPips as u8, tie_break), Ending::Out as u8);
        let winners = blocked.select(deciding, out).look_up(&self.winners);
        LaneVerdict { ending, best: blocked.select(best, out), winners, pips: [pips[0], pips[1]] }
    }
}

/// A bitmask of the seats with the lowest of the `values`, which has one entry for each seat.
#[inline(always)]
fn lowest<S: Simd>(values: &[Bytes<S>]) -> Bytes<S> {
    let mut least = values[0];
    for &value in values {
        least = least.min(value);
    }
    let mut seats = Bytes::splat(least.simd(), 0);
    for (seat, value) in values.iter().enumerate() {
        seats = seats | value.equals(least).select(1 << seat, 0);
    }
    seats
}

/// The finished games of a batch, with all that the statistics or a match's next game need.
pub(crate) struct LaneRecord<S: Simd> {
    pub first: FirstTile<S>,
    pub line: LaneLine<S>,
    pub verdict: LaneVerdict<S>,
    pub doubles_held: Bytes<S>,
    pub is_redeal: Bytes<S>,
    pub tiles_played: Bytes<S>,
    pub tiles_drawn: Bytes<S>,
}

impl<S: Simd> LaneRecord<S> {
    /// The kind of the last tile, from 1 (plain) to 4 (a double on both ends), or 0 if the game was
    /// blocked.
    #[inline(always)]
    pub fn last_tile(&self) -> Bytes<S> {
        let LaneLine { ends: [low, high], last_halves, .. } = self.line;
        let on_both = (low.equals(high) & self.tiles_played.exceeds(1)).select(3, 1);
        on_both.plus_one_where(last_halves.equals(0)).only(self.verdict.ending.equals(0))
    }

    #[inline(always)]
    pub fn passes(&self) -> Bytes<S> {
        self.line.last_step - self.first.opener + 1 - self.tiles_played
    }

    #[inline(always)]
    pub fn pack(&self) -> [Bytes<S>; BYTES] {
        let LaneRecord { first, verdict: LaneVerdict { ending, winners, .. }, .. } = self;
        let opening = first.high.equals(first.low).select(first.high, VALUES);
        [
            WINNERS.put(*winners)
                | ENDING.put(ending.min(Ending::Shared as u8))
                | OPENER.put(first.opener),
            SEAT_1_WON.put(*winners & 1)
                | DOUBLES_HELD.put(self.doubles_held)
                | OPENING.put(opening)
                | REDEALT.put(self.is_redeal),
            TILES_PLAYED.put(self.tiles_played) | LAST_TILE.put(self.last_tile()),
            self.passes(),
            self.tiles_drawn,
        ]
    }
}
