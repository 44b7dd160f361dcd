//! A turn of a batch: the line of tiles, the moves on its ends, and the simple strategies that pick
//! one. Each strategy takes one random word, as it does on the scalar engine.

use fearless_simd::Simd;
use simstats_core::{Bytes, Mask, table};

use crate::engine::kernel::*;
use crate::players::{BONUS, Simple};
use crate::rules::{TILES, Tile, place};

/// The line of tiles in each game of a batch.
#[derive(Clone, Copy)]
pub(crate) struct LaneLine<S: Simd> {
    /// The open ends, lower first.
    pub ends: PerEnd<S>,
    /// The exclusive or of the last tile's halves, which is 0 for a double.
    pub last_halves: Bytes<S>,
    /// The number of the turn on which the last tile was laid, where seat 1's first turn is 0.
    pub last_step: Bytes<S>,
    /// The games that have been opened, and in which nobody has run out. A blocked game stays among
    /// them, and its seats keep passing.
    pub running: Mask<S>,
}

impl<S: Simd> LaneLine<S> {
    /// The line after the opening tile. Each game starts running only when the turns reach its
    /// opener.
    #[inline(always)]
    pub fn new(&FirstTile { opener, high, low }: &FirstTile<S>) -> Self {
        let running = Mask::splat(high.simd(), false);
        LaneLine { ends: [low, high], last_halves: low ^ high, last_step: opener, running }
    }

    /// The values of a move: the half that matches an end, the half that becomes an end, and the
    /// end that stays.
    #[inline(always)]
    pub fn values_of(&self, (end, place): LaneMove<S>) -> [Bytes<S>; 3] {
        [end, other_half(end, place), self.ends[0] ^ self.ends[1] ^ end]
    }

    /// Makes the move of `turn`, in the games that have one.
    #[inline(always)]
    pub fn lay(&mut self, hand: &mut LaneHand<S>, turn: &LaneTurn<S>, step: Bytes<S>) {
        let (laid, [low, high]) = (turn.has_move(), self.ends);
        let [matched, fresh, kept] = self.values_of(turn.choice);
        hand.remove(matched, turn.choice.1, laid);
        self.ends = [laid.select(fresh.min(kept), low), laid.select(fresh.max(kept), high)];
        self.last_halves = laid.select(matched ^ fresh, self.last_halves);
        self.last_step = laid.select(step, self.last_step);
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
    /// A bitmask of the held tiles that fit each end. The second is empty where the ends are equal.
    pub rows: PerEnd<S>,
    /// The number of moves on the lower end.
    on_low: Bytes<S>,
    /// The number of equally likely choices. It is set only for the strategies that draw one.
    count: Bytes<S>,
    /// The random number that picks a move.
    draw: Bytes<S>,
    pub choice: LaneMove<S>,
    /// The values that show on only one held tile. They are set only for the `variety` strategy.
    lone: Bytes<S>,
}

impl<S: Simd> LaneTurn<S> {
    #[inline(always)]
    pub fn new(zero: Bytes<S>) -> Self {
        let [drawn, on_low, count, draw, lone] = [zero; 5];
        LaneTurn { drawn, rows: [zero; 2], on_low, count, draw, choice: (zero, zero), lone }
    }

    #[inline(always)]
    pub fn list_moves(&mut self, line: &LaneLine<S>, hand: &LaneHand<S>) {
        let LaneLine { ends: [low, high], running, .. } = *line;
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
    pub fn nth(&self, ends: PerEnd<S>, n: Bytes<S>) -> LaneMove<S> {
        let on_low = self.on_low.exceeds(n);
        let row = on_low.select(self.rows[0], self.rows[1]);
        // A subtraction below 0 wraps round to a large number, so `min` ignores it.
        (on_low.select(ends[0], ends[1]), nth_bit(row, n.min(n - self.on_low)))
    }

    /// The number of equally likely choices of the `random-tile` strategy: two for each tile. A tile
    /// that fits both ends has the same bit in both rows, and is left only in that of the lower end.
    #[inline(always)]
    fn count_tile_choices(&mut self, ends: PerEnd<S>) -> Bytes<S> {
        self.rows[1] = self.rows[1] & (link(ends) ^ u8::MAX);
        let tiles = self.count_moves();
        tiles + tiles
    }

    /// The move of the `random-tile` strategy. The lowest bit of the draw may move a tile that fits
    /// both ends to the higher.
    #[inline(always)]
    fn drawn_tile(&self, ends: PerEnd<S>) -> LaneMove<S> {
        let (end, place) = self.nth(ends, self.draw >> 1);
        let moves_over = place.look_up(&BIT).equals(link(ends)) & (self.draw & 1).equals(1);
        (moves_over.select(ends[1], end), place)
    }
}

/// The bit of the tile that shows both `ends`, which is the same in both rows.
#[inline(always)]
fn link<S: Simd>(ends: PerEnd<S>) -> Bytes<S> {
    place_of(ends[0], ends[1]).look_up(&BIT)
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
            for LaneGame { hands, line, turn, .. } in &mut *block {
                turn.list_moves(line, &hands[index]);
                turn.count = turn.count_moves();
            }
            draw_choices(block, word);
            for LaneGame { line, turn, .. } in block {
                turn.choice = turn.nth(line.ends, turn.draw);
            }
        }
        Simple::RandomTile => {
            for LaneGame { hands, line, turn, .. } in &mut *block {
                turn.list_moves(line, &hands[index]);
                turn.count = turn.count_tile_choices(line.ends);
            }
            draw_choices(block, word);
            for LaneGame { line, turn, .. } in block {
                turn.choice = turn.drawn_tile(line.ends);
            }
        }
        _ => {
            for LaneGame { hands, line, turn, .. } in &mut *block {
                turn.list_moves(line, &hands[index]);
                if strategy == Simple::Variety {
                    turn.lone = hands[index].lone_values();
                }
            }
            for LaneGame { line, turn, words, .. } in block {
                let (ends, rows, coin) = (line.ends, turn.rows, words[word].coin());
                turn.choice = match strategy {
                    Simple::Heaviest => Scorer::Heaviest.top_move(ends, rows, coin),
                    Simple::Doubles => Scorer::Doubles.top_move(ends, rows, coin),
                    _ => Scorer::Variety(turn.lone).top_move(ends, rows, coin),
                };
            }
        }
    }
}

/// The stage that draws one of each turn's equally likely choices.
#[inline(always)]
fn draw_choices<S: Simd>(block: &mut [LaneGame<S>], word: usize) {
    let mut doubts = block[0].dice.splat(0);
    for LaneGame { turn, words, .. } in &mut *block {
        turn.draw = words[word].hastily_below(turn.count, &mut doubts);
    }
    if doubts.exceeds(0).any() {
        for LaneGame { turn, words, dice, .. } in block {
            turn.draw = dice.below_each(words[word], LAP - 1 - word, turn.count);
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
    fn top_move(self, ends: PerEnd<S>, rows: PerEnd<S>, coin: Bytes<S>) -> LaneMove<S> {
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
