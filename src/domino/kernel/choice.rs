//! The simple strategies, for a batch. Each takes one word, as its scalar twin does.

use fearless_simd::Simd;

use super::super::pieces::{TILES, Tile, VALUES};
use super::super::strategies::{BONUS, Simple};
use super::deal::halves;
use super::hand::{BIT, Hand, place_of};
use crate::stream::LaneDice;
use crate::vector::{Bytes, Mask, table};

/// Something for the lower end, then for the higher one.
type PerEnd<S> = [Bytes<S>; 2];

/// Whether the move is on the lower end, and its place in that end's row. Where both rows are
/// empty the answer means nothing, but the place is still below 8.
#[inline(always)]
pub(super) fn choose<S: Simd>(
    strategy: Simple,
    hand: &Hand<S>,
    ends: PerEnd<S>,
    rows: PerEnd<S>,
    dice: &mut LaneDice<S>,
) -> (Mask<S>, Bytes<S>) {
    match strategy {
        Simple::Random => {
            let on_low = rows[0].count_ones();
            nth_move(rows, on_low, dice.below_each(on_low + rows[1].count_ones()))
        }
        Simple::RandomTile => random_tile(ends, rows, dice),
        Simple::Heaviest => top_move(Scorer::Heaviest, ends, rows, dice),
        Simple::Doubles => top_move(Scorer::Doubles, ends, rows, dice),
        Simple::Variety => top_move(Scorer::Variety(hand.lone_values()), ends, rows, dice),
    }
}

/// The [`halves`] of the tile that seat 1 opens with, when it may pick any.
#[inline(always)]
pub(super) fn choose_opening<S: Simd>(
    strategy: Simple,
    hand: &Hand<S>,
    dice: &mut LaneDice<S>,
) -> Bytes<S> {
    let scorer = match strategy {
        Simple::Random | Simple::RandomTile => Scorer::AllEqual,
        Simple::Heaviest => Scorer::Heaviest,
        Simple::Doubles => Scorer::Doubles,
        Simple::Variety => Scorer::Variety(hand.lone_values()),
    };
    let zero = dice.splat(0);
    let (mut scores, mut top, mut ties) = ([zero; TILES], zero, zero);
    for (tile, score) in Tile::all().zip(&mut scores) {
        *score = scorer.score(dice.splat(tile.high()), tile.low()).only(hand.holds(tile));
        ties = score.exceeds(top).select(0, ties);
        top = top.max(*score);
        ties = ties.plus_one_where(score.equals(top));
    }
    let doubling = u32::from(strategy == Simple::RandomTile);
    let (mut to_skip, mut chosen) = (dice.below_each(ties << doubling) >> doubling, zero);
    for (tile, score) in Tile::all().zip(scores) {
        chosen = (score.equals(top) & to_skip.equals(0)).select(halves(tile), chosen);
        to_skip = to_skip.minus_one_where(score.equals(top));
    }
    chosen
}

#[derive(Clone, Copy)]
enum Scorer<S: Simd> {
    AllEqual,
    Heaviest,
    Doubles,
    /// Holds the values that show on only one tile, which laying that tile would lose.
    Variety(Bytes<S>),
}

impl<S: Simd> Scorer<S> {
    /// Orders moves as the scalar scores do, and is never 0.
    #[inline(always)]
    fn score(self, end: Bytes<S>, other: u8) -> Bytes<S> {
        let weight = end + (other + 1);
        match self {
            Scorer::AllEqual => Bytes::splat(end.simd(), 1),
            Scorer::Heaviest => weight,
            Scorer::Doubles => weight + end.equals(other).select(BONUS, 0),
            Scorer::Variety(lone) => {
                let keeps_end = (lone & end.look_up(&BIT)).equals(0);
                let keeps_other = (lone & 1 << other).equals(0) | end.equals(other);
                weight + keeps_end.select(BONUS, 0) + keeps_other.select(BONUS, 0)
            }
        }
    }
}

/// Moves on one end differ in pips, so each end has one best move, and only those two can tie.
#[inline(always)]
fn top_move<S: Simd>(
    scorer: Scorer<S>,
    ends: PerEnd<S>,
    rows: PerEnd<S>,
    dice: &mut LaneDice<S>,
) -> (Mask<S>, Bytes<S>) {
    let (low_score, low_place) = best_on_end(scorer, ends[0], rows[0]);
    let (high_score, high_place) = best_on_end(scorer, ends[1], rows[1]);
    let draw = dice.below_each(dice.splat(1).plus_one_where(low_score.equals(high_score)));
    let on_low = (low_score + 1).exceeds(high_score + draw);
    (on_low, on_low.select(low_place, high_place))
}

#[inline(always)]
fn best_on_end<S: Simd>(scorer: Scorer<S>, end: Bytes<S>, row: Bytes<S>) -> (Bytes<S>, Bytes<S>) {
    const BIT_OF_SUM: [u8; 16] = table!(sum => 1 << (sum % 7));
    let zero = Bytes::splat(end.simd(), 0);
    let (mut top, mut best_other) = (zero, zero);
    for other in 0..VALUES {
        let bit = (end + other).look_up(&BIT_OF_SUM);
        let score = scorer.score(end, other).only((row & bit).equals(bit));
        best_other = score.exceeds(top).select(other, best_other);
        top = top.max(score);
    }
    (top, place_of(end, best_other))
}

/// The one tile that can fit both ends has the same place in both rows. It is listed under the
/// lower end, and the draw's lowest bit may move it over.
#[inline(always)]
fn random_tile<S: Simd>(
    ends: PerEnd<S>,
    rows: PerEnd<S>,
    dice: &mut LaneDice<S>,
) -> (Mask<S>, Bytes<S>) {
    let on_both = rows[1] & place_of(ends[0], ends[1]).look_up(&BIT);
    let tiles = [rows[0], rows[1] ^ on_both];
    let on_low = tiles[0].count_ones();
    let draw = dice.below_each((on_low + tiles[1].count_ones()) << 1);
    let (listed_low, place) = nth_move(tiles, on_low, draw >> 1);
    let moves_over = place.look_up(&BIT).equals(on_both) & (draw & 1).equals(1);
    (listed_low & !moves_over, place)
}

#[inline(always)]
fn nth_move<S: Simd>(rows: PerEnd<S>, low_moves: Bytes<S>, n: Bytes<S>) -> (Mask<S>, Bytes<S>) {
    let on_low = low_moves.exceeds(n);
    (on_low, nth_place(on_low.select(rows[0], rows[1]), on_low.select(n, n - low_moves)))
}

/// The position of the set bit with `n` set bits below it: first its nibble, then within that.
#[inline(always)]
fn nth_place<S: Simd>(row: Bytes<S>, n: Bytes<S>) -> Bytes<S> {
    const ONES: [u8; 16] = table!(nibble => (nibble as u8).count_ones());
    /// The positions of a nibble's set bits, in fields of two bits.
    const POSITIONS: [u8; 16] = table!(nibble => {
        let (mut fields, mut position) = (0, 4);
        while position > 0 {
            position -= 1;
            if nibble >> position & 1 == 1 {
                fields = fields << 2 | position;
            }
        }
        fields
    });
    const NTH_FIELD: [u8; 16] = table!(n => 3 << (2 * (n % 4)));
    const EITHER_FIELD: [u8; 16] = table!(fields => (fields | fields >> 2) & 3);

    let ones_low = (row & 15).look_up(&ONES);
    let in_low = ones_low.exceeds(n);
    let (nibble, n) = (in_low.select(row & 15, row >> 4), in_low.select(n, n - ones_low));
    let field = nibble.look_up(&POSITIONS) & n.look_up(&NTH_FIELD);
    ((field | field >> 4) & 15).look_up(&EITHER_FIELD) + in_low.select(0, 4)
}
