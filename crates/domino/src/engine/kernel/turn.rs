//! A turn of a batch: the line of tiles, the moves on its ends, and the simple strategies that pick
//! one. Each strategy takes one random word, as it does on the scalar engine.

use fearless_simd::Simd;
use simstats_core::{Bytes, LaneDice, Mask, table};

use crate::engine::kernel::{BIT, LaneHand, other_half, place_of, places_of};
use crate::players::{BONUS, Simple};
use crate::rules::{TILES, Tile, place};

/// The line of tiles in each game of a batch.
pub(crate) struct LaneLine<S: Simd> {
    /// The half of the last tile that went against the line.
    pub matched: Bytes<S>,
    /// The other half of the last tile, which is now an end.
    pub fresh: Bytes<S>,
    /// The end that the last tile left alone.
    pub kept: Bytes<S>,
    pub tiles_played: Bytes<S>,
    /// The step at which the last tile was laid.
    pub last_step: Bytes<S>,
    /// The games that are opened, with nobody out. A blocked game just goes on passing.
    pub running: Mask<S>,
}

impl<S: Simd> LaneLine<S> {
    /// The open ends, lower first.
    #[inline(always)]
    pub fn ends(&self) -> [Bytes<S>; 2] {
        [self.fresh.min(self.kept), self.fresh.max(self.kept)]
    }

    #[inline(always)]
    pub fn take_turn(
        &mut self,
        hand: &mut LaneHand<S>,
        strategy: Simple,
        step: Bytes<S>,
        dice: &mut LaneDice<S>,
    ) {
        let rows = self.rows(hand);
        let choice = choose(strategy, hand, self.ends(), rows, dice);
        self.lay(hand, rows, choice, step);
    }

    /// The moves of `hand` on the lower end and on the higher end. The second row is empty where
    /// the ends are equal.
    #[inline(always)]
    pub fn rows(&self, hand: &LaneHand<S>) -> [Bytes<S>; 2] {
        let ends = self.ends();
        [hand.row(ends[0]), hand.row(ends[1]).only(!self.fresh.equals(self.kept))]
    }

    /// Makes the chosen move, and returns the games that had one.
    #[inline(always)]
    pub fn lay(
        &mut self,
        hand: &mut LaneHand<S>,
        rows: [Bytes<S>; 2],
        (on_low, place): LaneMove<S>,
        step: Bytes<S>,
    ) -> Mask<S> {
        let ends = self.ends();
        let laid = self.running & !(rows[0] | rows[1]).equals(0);
        let end = on_low.select(ends[0], ends[1]);
        hand.remove(end, place, laid);

        self.matched = laid.select(end, self.matched);
        self.fresh = laid.select(other_half(end, place), self.fresh);
        self.kept = laid.select(on_low.select(ends[1], ends[0]), self.kept);
        self.tiles_played = self.tiles_played.plus_one_where(laid);
        self.last_step = laid.select(step, self.last_step);
        self.running = self.running & !hand.is_empty();
        laid
    }

    /// The index of the seat that laid the last tile. The remainder is found by subtraction, since
    /// no instruction divides bytes.
    #[inline(always)]
    pub fn last_seat(&self, players: usize) -> Bytes<S> {
        let mut step = self.last_step;
        for rounds in [32, 16, 8, 4, 2, 1] {
            // A difference below 0 wraps round, and so is not the smaller.
            step = step.min(step - rounds * players as u8);
        }
        step
    }

    /// The kind of the last tile, from 1 for a plain one to 4 for a double on both ends.
    #[inline(always)]
    pub fn last_tile(&self) -> Bytes<S> {
        let fitted_both = self.fresh.equals(self.kept) & self.tiles_played.exceeds(1);
        fitted_both.select(3, 1).plus_one_where(self.fresh.equals(self.matched))
    }
}

/// A list of bit positions that holds the set bits of every nibble as a contiguous run.
const BITS: [u8; 16] = [0, 1, 2, 3, 0, 1, 3, 0, 2, 3, 0, 3, 0, 0, 0, 0];
/// The index in [`BITS`] at which each nibble's run starts.
const STARTS: [u8; 16] = table!(nibble => {
    let mut start = 0;
    while !is_listed_at(nibble as u8, start) {
        start += 1;
    }
    start
});
const ONES: [u8; 16] = table!(nibble => (nibble as u8).count_ones());

const fn is_listed_at(mut nibble: u8, mut index: usize) -> bool {
    while nibble != 0 && BITS[index] as u32 == nibble.trailing_zeros() {
        nibble &= nibble - 1;
        index += 1;
    }
    nibble == 0
}

/// The moves on both ends, counted so that a random number can pick one.
///
/// A turn is one long dependency chain, with the random number in the middle. So as much as
/// possible is computed before it, and few steps are left between the number and the move.
pub(crate) struct LaneMoves<S: Simd> {
    pub count: Bytes<S>,
    /// The number of moves in the first one, two and three of the rows' four nibbles.
    up_to: [Bytes<S>; 3],
    /// The offset from a move's number to its index in [`BITS`], for each nibble.
    offsets: [Bytes<S>; 4],
}

impl<S: Simd> LaneMoves<S> {
    #[inline(always)]
    pub fn new([low, high]: [Bytes<S>; 2]) -> Self {
        let nibbles = [low & 15, low >> 4, high & 15, high >> 4];
        let on_low = low.count_ones();
        let up_to = [nibbles[0].look_up(&ONES), on_low, on_low + nibbles[2].look_up(&ONES)];
        let offsets = [
            nibbles[0].look_up(&STARTS),
            nibbles[1].look_up(&STARTS) - up_to[0],
            nibbles[2].look_up(&STARTS) - up_to[1],
            nibbles[3].look_up(&STARTS) - up_to[2],
        ];
        LaneMoves { count: on_low + high.count_ones(), up_to, offsets }
    }

    /// Move `n`, which must be below the count, or 0.
    #[inline(always)]
    pub fn nth(&self, n: Bytes<S>) -> LaneMove<S> {
        let in_first = self.up_to[0].exceeds(n);
        let on_low = self.up_to[1].exceeds(n);
        let before_last = self.up_to[2].exceeds(n);
        let [first, second, third, last] = self.offsets;
        let offset = on_low.select(in_first.select(first, second), before_last.select(third, last));
        // Nibbles alternate between lower and upper, so each one that is skipped flips the offset
        // of 4.
        let nibble_start = in_first.select(0, 4) ^ on_low.select(0, 4) ^ before_last.select(0, 4);
        (on_low, (offset + n).look_up(&BITS) + nibble_start)
    }
}

/// A value for the lower end, and one for the higher end.
pub(crate) type PerEnd<S> = [Bytes<S>; 2];
/// A move in each game: whether it is on the lower end, and its place in that end's row.
pub(crate) type LaneMove<S> = (Mask<S>, Bytes<S>);

/// The move that `strategy` picks. Where both rows are empty the answer means nothing, but the
/// place is still below 8.
#[inline(always)]
pub(crate) fn choose<S: Simd>(
    strategy: Simple,
    hand: &LaneHand<S>,
    ends: PerEnd<S>,
    rows: PerEnd<S>,
    dice: &mut LaneDice<S>,
) -> LaneMove<S> {
    match strategy {
        Simple::Random => {
            let moves = LaneMoves::new(rows);
            moves.nth(dice.below_each(moves.count))
        }
        Simple::RandomTile => random_tile(ends, rows, dice),
        Simple::Heaviest => Scorer::Heaviest.top_move(ends, rows, dice),
        Simple::Doubles => Scorer::Doubles.top_move(ends, rows, dice),
        Simple::Variety => Scorer::Variety(hand.lone_values()).top_move(ends, rows, dice),
    }
}

/// The tiles of `hand` among which `strategy` picks its opening at random.
#[inline(always)]
pub(crate) fn opening_favourites<S: Simd>(strategy: Simple, hand: &LaneHand<S>) -> LaneHand<S> {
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
    /// The `variety` strategy, with the values that show on only one tile, which laying that tile
    /// would lose.
    Variety(Bytes<S>),
}

impl<S: Simd> Scorer<S> {
    /// A score that orders moves as the scalar strategy does, and is never 0.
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
        let double = end.look_up(&DOUBLE);
        match self {
            Scorer::Heaviest => row,
            Scorer::Doubles => narrowed(row, double),
            Scorer::Variety(lone) => narrowed(row, places_of(lone ^ 0x7f, end) | double),
        }
    }

    /// The move with the highest score. Moves on one end differ in pips, so each end has one best
    /// move, and only those two can tie.
    #[inline(always)]
    fn top_move(self, ends: PerEnd<S>, rows: PerEnd<S>, dice: &mut LaneDice<S>) -> LaneMove<S> {
        let (low_score, low_place) = self.best_on_end(ends[0], rows[0]);
        let (high_score, high_place) = self.best_on_end(ends[1], rows[1]);
        // The coin adds at most 1, so it decides only a tie.
        let on_low = (low_score + (dice.coin() ^ 1)).exceeds(high_score);
        (on_low, on_low.select(low_place, high_place))
    }

    /// The score and the place of the best move on one end. The score is 0 where there is none.
    #[inline(always)]
    fn best_on_end(self, end: Bytes<S>, row: Bytes<S>) -> (Bytes<S>, Bytes<S>) {
        const BELOW: [u8; 16] = table!(place => (1u32 << place) - 1);
        const HIGHEST: [u8; 16] = table!(nibble => (nibble | 1usize).ilog2());
        const HIGHEST_OF_UPPER: [u8; 16] = table!(nibble => (nibble << 4 | 1usize).ilog2());
        // As tiles get heavier, their places climb from the end's own value and wrap round. So the
        // heaviest has the highest place below that value, or else the highest of all.
        let best = narrowed(self.favourites(end, row), end.look_up(&BELOW));
        let place = (best & 15).look_up(&HIGHEST).max((best >> 4).look_up(&HIGHEST_OF_UPPER));
        (self.score(end, other_half(end, place)).only(!row.equals(0)), place)
    }
}

/// The part of `row` that is in `wanted`, or all of it where that would leave nothing.
#[inline(always)]
fn narrowed<S: Simd>(row: Bytes<S>, wanted: Bytes<S>) -> Bytes<S> {
    (row & wanted).equals(0).select(row, row & wanted)
}

/// The move of `random-tile`. The one tile that can fit both ends has the same place in both rows.
/// It is listed under the lower end, and the random number's lowest bit may move it to the higher.
#[inline(always)]
fn random_tile<S: Simd>(ends: PerEnd<S>, rows: PerEnd<S>, dice: &mut LaneDice<S>) -> LaneMove<S> {
    let on_both = rows[1] & place_of(ends[0], ends[1]).look_up(&BIT);
    let tiles = LaneMoves::new([rows[0], rows[1] ^ on_both]);
    let draw = dice.below_each(tiles.count + tiles.count);
    let (listed_low, place) = tiles.nth(draw >> 1);
    let moves_over = place.look_up(&BIT).equals(on_both) & (draw & 1).equals(1);
    (listed_low & !moves_over, place)
}
