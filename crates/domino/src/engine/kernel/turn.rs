//! A turn of a batch: the line of tiles, the moves on its ends, and the simple strategies that pick
//! one. Each strategy takes one random word, as it does on the scalar engine.

use fearless_simd::Simd;
use simstats_core::{Bytes, Mask, table};

use crate::engine::kernel::{
    BIT, FirstTile, LAP, LaneGame, LaneHand, other_half, place_of, places_of,
};
use crate::players::{BONUS, Simple};
use crate::rules::{TILES, Tile, place};

/// The line of tiles in each game of a batch.
#[derive(Clone, Copy)]
pub(crate) struct LaneLine<S: Simd> {
    /// The half of the last tile that matched the end it was laid on.
    pub matched: Bytes<S>,
    /// The other half of the last tile, which is now an end.
    pub fresh: Bytes<S>,
    /// The open end that the last tile was not laid on.
    pub kept: Bytes<S>,
    pub tiles_played: Bytes<S>,
    /// The number of the turn on which the last tile was laid, where seat 1's first turn is 0.
    pub last_step: Bytes<S>,
    /// The games that have been opened, and in which nobody has run out. A blocked game stays among
    /// them, and its seats keep passing.
    pub running: Mask<S>,
}

impl<S: Simd> LaneLine<S> {
    /// The open ends, lower first.
    #[inline(always)]
    pub fn ends(&self) -> [Bytes<S>; 2] {
        [self.fresh.min(self.kept), self.fresh.max(self.kept)]
    }

    /// The line after the opening tile. Each game starts running only when the turns reach its
    /// opener.
    #[inline(always)]
    pub fn new(&FirstTile { opener, high, low }: &FirstTile<S>) -> Self {
        let (tiles_played, running) =
            (Bytes::splat(high.simd(), 1), Mask::splat(high.simd(), false));
        LaneLine { matched: high, fresh: low, kept: high, tiles_played, last_step: opener, running }
    }

    /// Makes the move of `turn`, in the games that have one.
    #[inline(always)]
    pub fn lay(&mut self, hand: &mut LaneHand<S>, turn: &LaneTurn<S>, step: Bytes<S>) {
        let LaneTurn { ends: [low, high], choice: (end, place), .. } = *turn;
        let laid = turn.has_move();
        hand.remove(end, place, laid);

        self.matched = laid.select(end, self.matched);
        self.fresh = laid.select(other_half(end, place), self.fresh);
        self.kept = laid.select(low + high - end, self.kept);
        self.tiles_played = self.tiles_played.plus_one_where(laid);
        self.last_step = self.last_step.max(step.only(laid));
        self.running = self.running & !hand.is_empty();
    }

    /// The index of the seat that laid the last tile. The remainder is found by subtraction, since
    /// no instruction divides bytes.
    #[inline(always)]
    pub fn last_seat(&self, players: usize) -> Bytes<S> {
        let mut step = self.last_step;
        for rounds in [32, 16, 8, 4, 2, 1] {
            // A subtraction below 0 wraps round to a large number, so `min` ignores it.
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

/// A value for the lower end, and one for the higher end.
pub(crate) type PerEnd<S> = [Bytes<S>; 2];
/// A move in each game: the value of the end that it plays on, and the tile's bit index among those
/// that show that value. In a game with no move it is meaningless, but the index is still below 8.
pub(crate) type LaneMove<S> = (Bytes<S>, Bytes<S>);

/// A seat's turn in each game. Each stage of the turn fills in some fields for the next stage.
pub(crate) struct LaneTurn<S: Simd> {
    /// The number of tiles drawn on this turn. It is set only if `sharp` or the trace needs it.
    pub drawn: Bytes<S>,
    pub ends: PerEnd<S>,
    /// A bitmask of the held tiles that fit each end. The second is empty where the ends are equal.
    pub rows: PerEnd<S>,
    /// The number of moves on the lower end.
    on_low: Bytes<S>,
    /// The random number that picks a move.
    draw: Bytes<S>,
    pub choice: LaneMove<S>,
}

impl<S: Simd> LaneTurn<S> {
    #[inline(always)]
    pub fn new(zero: Bytes<S>) -> Self {
        let (both, choice) = ([zero; 2], (zero, zero));
        LaneTurn { drawn: zero, ends: both, rows: both, on_low: zero, draw: zero, choice }
    }

    #[inline(always)]
    pub fn list_moves(&mut self, line: &LaneLine<S>, hand: &LaneHand<S>) {
        let (ends @ [low, high], running) = (line.ends(), line.running);
        self.ends = ends;
        self.rows = [hand.row(low).only(running), hand.row(high).only(running & !low.equals(high))];
    }

    /// Returns the number of legal moves, and stores how many of them are on the lower end.
    #[inline(always)]
    pub fn count_moves(&mut self) -> Bytes<S> {
        self.on_low = self.rows[0].count_ones();
        self.on_low + self.rows[1].count_ones()
    }

    #[inline(always)]
    pub fn has_move(&self) -> Mask<S> {
        (self.rows[0] | self.rows[1]).exceeds(0)
    }

    /// The legal move with index `n`, which must be 0 or below what [`LaneTurn::count_moves`] gave.
    #[inline(always)]
    pub fn nth(&self, n: Bytes<S>) -> LaneMove<S> {
        let on_low = self.on_low.exceeds(n);
        let row = on_low.select(self.rows[0], self.rows[1]);
        // A subtraction below 0 wraps round to a large number, so `min` ignores it.
        (on_low.select(self.ends[0], self.ends[1]), nth_bit(row, n.min(n - self.on_low)))
    }

    /// The number of equally likely choices of the `random-tile` strategy: two for each tile. A tile
    /// that fits both ends has the same bit in both rows, and is left only in that of the lower end.
    #[inline(always)]
    fn count_tile_choices(&mut self) -> Bytes<S> {
        self.rows[1] = self.rows[1] & (self.link() ^ u8::MAX);
        let tiles = self.count_moves();
        tiles + tiles
    }

    /// The move of the `random-tile` strategy. The lowest bit of the draw may move a tile that fits
    /// both ends to the higher.
    #[inline(always)]
    fn drawn_tile(&self) -> LaneMove<S> {
        let (end, place) = self.nth(self.draw >> 1);
        let moves_over = place.look_up(&BIT).equals(self.link()) & (self.draw & 1).equals(1);
        (moves_over.select(self.ends[1], end), place)
    }

    /// The bit of the tile that shows both ends, which is the same in both rows.
    #[inline(always)]
    fn link(&self) -> Bytes<S> {
        place_of(self.ends[0], self.ends[1]).look_up(&BIT)
    }
}

/// The position of set bit `n` in `bits`, both counted from 0.
#[inline(always)]
fn nth_bit<S: Simd>(bits: Bytes<S>, n: Bytes<S>) -> Bytes<S> {
    /// A list of bit positions that holds the set bits of every nibble as a contiguous run.
    const BITS: [u8; 16] = [0, 1, 2, 3, 0, 1, 3, 0, 2, 3, 0, 3, 0, 0, 0, 0];
    /// The index in `BITS` at which each nibble's run starts.
    const STARTS: [u8; 16] = [0, 0, 1, 0, 2, 7, 1, 0, 3, 10, 5, 4, 2, 7, 1, 0];
    let (low, high) = (bits & 15, bits >> 4);
    let in_low = low.look_up(&const { table!(nibble => nibble.count_ones()) });
    let is_low = in_low.exceeds(n);
    let index = is_low.select(low, high).look_up(&STARTS) + n.min(n - in_low);
    index.look_up(&BITS) + is_low.select(0, 4)
}

/// The stages of a turn in which `strategy` picks a move for the seat with this `index`, in each
/// batch. `word` is the place of the turn's random word in the lap.
#[inline(always)]
pub(crate) fn choose<S: Simd>(
    strategy: Simple,
    block: &mut [LaneGame<S>],
    index: usize,
    word: usize,
) {
    match strategy {
        Simple::Random => {
            draw_choices(block, word, false);
            for LaneGame { turn, .. } in block {
                turn.choice = turn.nth(turn.draw);
            }
        }
        Simple::RandomTile => {
            draw_choices(block, word, true);
            for LaneGame { turn, .. } in block {
                turn.choice = turn.drawn_tile();
            }
        }
        _ => {
            for LaneGame { hands, turn, words, .. } in block {
                let coin = words[word].coin();
                turn.choice = match strategy {
                    Simple::Heaviest => Scorer::Heaviest.top_move(turn, coin),
                    Simple::Doubles => Scorer::Doubles.top_move(turn, coin),
                    _ => Scorer::Variety(hands[index].lone_values()).top_move(turn, coin),
                };
            }
        }
    }
}

/// The stage that draws one of the legal moves, or else one of the choices of `random-tile`.
#[inline(always)]
fn draw_choices<S: Simd>(block: &mut [LaneGame<S>], word: usize, by_tile: bool) {
    let mut doubts = block[0].dice.splat(0);
    for LaneGame { turn, words, .. } in &mut *block {
        let choices = if by_tile { turn.count_tile_choices() } else { turn.count_moves() };
        turn.draw = words[word].hastily_below(choices, &mut doubts);
    }
    if doubts.exceeds(0).any() {
        for LaneGame { turn, words, dice, .. } in block {
            let choices = if by_tile { turn.count_tile_choices() } else { turn.count_moves() };
            turn.draw = dice.below_each(words[word], LAP - 1 - word, choices);
        }
    }
}

/// The tiles of `hand` that `strategy` likes best as an opening. It picks one of them at random.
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
    /// The `variety` strategy, which keeps as many different values in hand as it can. The field is
    /// a bitmask of the values that show on only one held tile.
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

    /// The tiles of `row`, a bitmask of those that fit `end`, that the strategy prefers. Pips then
    /// decide among them.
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
    fn top_move(self, &LaneTurn { ends, rows, .. }: &LaneTurn<S>, coin: Bytes<S>) -> LaneMove<S> {
        let (low_score, low_place) = self.best_on_end(ends[0], rows[0]);
        let (high_score, high_place) = self.best_on_end(ends[1], rows[1]);
        // The coin adds at most 1, so it decides only a tie.
        let on_low = (low_score + (coin ^ 1)).exceeds(high_score);
        (on_low.select(ends[0], ends[1]), on_low.select(low_place, high_place))
    }

    /// The score and the bit index of the best tile in `row` for this `end`. The score is 0 if
    /// `row` is empty.
    #[inline(always)]
    fn best_on_end(self, end: Bytes<S>, row: Bytes<S>) -> (Bytes<S>, Bytes<S>) {
        const BELOW: [u8; 16] = table!(place => (1u32 << place) - 1);
        const HIGHEST: [u8; 16] = table!(nibble => (nibble | 1usize).ilog2());
        const HIGHEST_OF_UPPER: [u8; 16] = table!(nibble => (nibble << 4 | 1usize).ilog2());
        // The tile `end`/`x` is at bit `(end + x) % 7`, so heavier tiles climb from bit `end` and
        // wrap round. The heaviest is the highest bit below `end`, or else the highest of all.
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
