//! The simple strategies, for a batch. Each takes one word, as its scalar twin does.

use fearless_simd::Simd;

use super::hand::{BIT, LaneHand, other_half, place_of, places_of};
use super::moves::Moves;
use crate::domino::players::{BONUS, Simple};
use crate::domino::rules::{TILES, Tile, place};
use crate::stream::LaneDice;
use crate::vector::{Bytes, Mask, table};

/// Something for the lower end, then for the higher one.
type PerEnd<S> = [Bytes<S>; 2];

/// Whether the move is on the lower end, and its place in that end's row. Where both rows are
/// empty the answer means nothing, but the place is still below 8.
#[inline(always)]
pub(super) fn choose<S: Simd>(
    strategy: Simple,
    hand: &LaneHand<S>,
    ends: PerEnd<S>,
    rows: PerEnd<S>,
    dice: &mut LaneDice<S>,
) -> (Mask<S>, Bytes<S>) {
    match strategy {
        Simple::Random => {
            let moves = Moves::new(rows);
            moves.nth(dice.below_each(moves.count))
        }
        Simple::RandomTile => random_tile(ends, rows, dice),
        Simple::Heaviest => top_move(Scorer::Heaviest, ends, rows, dice),
        Simple::Doubles => top_move(Scorer::Doubles, ends, rows, dice),
        Simple::Variety => top_move(Scorer::Variety(hand.lone_values()), ends, rows, dice),
    }
}

/// The tiles of `hand` among which `strategy` draws its opening.
#[inline(always)]
pub(super) fn opening_favourites<S: Simd>(strategy: Simple, hand: &LaneHand<S>) -> LaneHand<S> {
    let scorer = match strategy {
        Simple::Random | Simple::RandomTile => return *hand,
        Simple::Heaviest => Scorer::Heaviest,
        Simple::Doubles => Scorer::Doubles,
        Simple::Variety => Scorer::Variety(hand.lone_values()),
    };
    let simd = hand.doubles().simd();
    let zero = Bytes::splat(simd, 0);
    let mut scores = [zero; TILES];
    let mut top = zero;
    let mut favourites = LaneHand::empty(simd);
    for (tile, score) in Tile::all().zip(&mut scores) {
        let (high, low) = (Bytes::splat(simd, tile.high()), Bytes::splat(simd, tile.low()));
        *score = scorer.score(high, low).only(hand.holds(tile));
        top = top.max(*score);
    }
    for (tile, score) in Tile::all().zip(&scores) {
        favourites.add(tile, score.equals(top));
    }
    favourites
}

#[derive(Clone, Copy)]
enum Scorer<S: Simd> {
    Heaviest,
    Doubles,
    /// Holds the values that show on only one tile, which laying that tile would lose.
    Variety(Bytes<S>),
}

impl<S: Simd> Scorer<S> {
    /// Orders moves as the scalar scores do, and is never 0.
    #[inline(always)]
    fn score(self, end: Bytes<S>, other: Bytes<S>) -> Bytes<S> {
        let weight = end + other + 1;
        match self {
            Scorer::Heaviest => weight,
            Scorer::Doubles => weight + end.equals(other).select(BONUS, 0),
            Scorer::Variety(lone) => {
                let keeps_end = (lone & end.look_up(&BIT)).equals(0);
                let keeps_other = (lone & other.look_up(&BIT)).equals(0) | end.equals(other);
                weight + keeps_end.select(BONUS, 0) + keeps_other.select(BONUS, 0)
            }
        }
    }

    /// The moves of `row` with the largest bonus, between which weight decides.
    #[inline(always)]
    fn favourites(self, end: Bytes<S>, row: Bytes<S>) -> Bytes<S> {
        const DOUBLE: [u8; 16] = table!(value => 1 << place(value as u8, value as u8));
        match self {
            Scorer::Heaviest => row,
            Scorer::Doubles => narrowed(row, end.look_up(&DOUBLE)),
            Scorer::Variety(lone) => {
                narrowed(row, places_of(lone ^ 0x7f, end) | end.look_up(&DOUBLE))
            }
        }
    }
}

/// The part of `row` that is in `wanted`, or all of it where that would leave nothing.
#[inline(always)]
fn narrowed<S: Simd>(row: Bytes<S>, wanted: Bytes<S>) -> Bytes<S> {
    (row & wanted).equals(0).select(row, row & wanted)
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
    // Only a tie lets the coin tip the scales.
    let on_low = (low_score + (dice.coin() ^ 1)).exceeds(high_score);
    (on_low, on_low.select(low_place, high_place))
}

/// The score and the place of the best move on one end. The score is 0 where there is none.
#[inline(always)]
fn best_on_end<S: Simd>(scorer: Scorer<S>, end: Bytes<S>, row: Bytes<S>) -> (Bytes<S>, Bytes<S>) {
    const BELOW: [u8; 16] = table!(place => (1u32 << place) - 1);
    const HIGHEST: [u8; 16] = table!(nibble => (nibble | 1usize).ilog2());
    const HIGHEST_OF_UPPER: [u8; 16] = table!(nibble => (nibble << 4 | 1usize).ilog2());
    // As tiles get heavier, their places climb from the end's own value and wrap round. So the
    // heaviest has the highest place below that value, or else the highest of all.
    let best = narrowed(scorer.favourites(end, row), end.look_up(&BELOW));
    let place = (best & 15).look_up(&HIGHEST).max((best >> 4).look_up(&HIGHEST_OF_UPPER));
    (scorer.score(end, other_half(end, place)).only(!row.equals(0)), place)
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
    let tiles = Moves::new([rows[0], rows[1] ^ on_both]);
    let draw = dice.below_each(tiles.count + tiles.count);
    let (listed_low, place) = tiles.nth(draw >> 1);
    let moves_over = place.look_up(&BIT).equals(on_both) & (draw & 1).equals(1);
    (listed_low & !moves_over, place)
}
