//! A hand in four bytes.
//!
//! Put the values 0 to 6 on a circle. A tile's *class* is the distance between its halves, 0 to 3,
//! and its *place* is their sum modulo 7. Class and place name each of the 28 tiles once: they are
//! its byte and its bit. The seven tiles of one value all have different places, so masking each
//! byte and joining the four gives that value's *row*: the moves on one end, in a single byte.

use fearless_simd::Simd;
use simstats_core::{Bytes, MAX_PLAYERS, Mask, table, unrolled};

use crate::rules::{Hand, TILES, Tile, VALUES, place};

pub(crate) const CLASSES: usize = 4;

/// The lookup table from an index `i` to the bit `1 << i`.
pub(crate) const BIT: [u8; 16] = table!(place => 1u32 << place);
const MODULO_7: [u8; 16] = table!(sum => sum % 7);

#[inline(always)]
pub(crate) const fn class_and_bit(tile: Tile) -> (usize, u8) {
    const OF_TILE: [(u8, u8); TILES] = {
        let mut all = [(0, 0); TILES];
        let mut index = 0;
        while index < TILES {
            let (high, low) = (Tile::at(index).high(), Tile::at(index).low());
            let class = if high - low > VALUES / 2 { VALUES - (high - low) } else { high - low };
            all[index] = (class, 1 << place(high, low));
            index += 1;
        }
        all
    };
    let (class, bit) = OF_TILE[tile.index()];
    (class as usize, bit)
}

/// A hand as four bitmasks, one for each class of tile. The module's comment defines the classes.
#[inline]
pub(crate) fn classes_of(hand: Hand) -> [u8; CLASSES] {
    let mut classes = [0; CLASSES];
    for (class, bit) in hand.ascending().map(class_and_bit) {
        classes[class] |= bit;
    }
    classes
}

/// The hand with these bytes: the inverse of [`classes_of`].
#[inline]
fn hand_of(classes: [u8; CLASSES]) -> Hand {
    let is_held = |(class, bit): (usize, u8)| u32::from(classes[class] & bit != 0);
    Hand::of_bits(Tile::all().map(|tile| is_held(class_and_bit(tile)) << tile.index()).sum())
}

struct LookUps {
    /// The bits of the tiles that show each value, by class and value.
    showing: [[u8; 16]; CLASSES],
    /// The pips of a set of tiles, by which byte of a hand they are in, by that byte's low or high
    /// nibble, and by the nibble's bits.
    pips: [[[u8; 16]; 2]; CLASSES],
    /// The lowest double in the low and the high nibble of a hand's byte of doubles, or 7 for none.
    lowest_double: [[u8; 16]; 2],
    /// The values that show on any of a set of tiles, and on several. The indices are as in `pips`.
    values: [[[[u8; 16]; 2]; 2]; CLASSES],
}

const TABLES: LookUps = {
    let mut tables = LookUps {
        showing: [[0; 16]; CLASSES],
        pips: [[[0; 16]; 2]; CLASSES],
        lowest_double: [[VALUES; 16]; 2],
        values: [[[[0; 16]; 2]; 2]; CLASSES],
    };
    let mut entry = 0;
    while entry < TILES * 32 {
        let tile = Tile::at(entry / 32);
        let half = entry / 16 % 2;
        let nibble = entry % 16;
        let (class, bit) = class_and_bit(tile);
        tables.showing[class][tile.high() as usize] |= bit;
        tables.showing[class][tile.low() as usize] |= bit;
        if (nibble as u8) << (4 * half) & bit != 0 {
            tables.pips[class][half][nibble] += tile.pips();
            let [any, several] = &mut tables.values[class][half];
            several[nibble] |= any[nibble] & (1 << tile.high() | 1 << tile.low());
            any[nibble] |= 1 << tile.high() | 1 << tile.low();
            if tile.is_double() && tile.high() < tables.lowest_double[half][nibble] {
                tables.lowest_double[half][nibble] = tile.high();
            }
        }
        entry += 1;
    }
    tables
};

/// A hand in each lane.
#[derive(Clone, Copy)]
pub(crate) struct LaneHand<S: Simd>(pub [Bytes<S>; CLASSES]);

pub(crate) type LaneHands<S> = [LaneHand<S>; MAX_PLAYERS];

/// Builds a hand by evaluating the expression for each of its four bytes. This is a macro because a
/// closure might not be inlined.
macro_rules! each_class {
    ($class:ident => $value:expr) => {
        LaneHand(unrolled!($class => $value; 0, 1, 2, 3))
    };
}

/// Runs the statements for each tile in ascending order, unrolled, so that the tile's byte and bit
/// in a hand are constants.
macro_rules! for_each_tile {
    ($tile:ident => $statements:block) => {
        #[allow(unused_assignments, reason = "the last tile is treated like the others")]
        let _ = simstats_core::unrolled!(index => {
            let $tile = $crate::rules::Tile::at(index);
            $statements
        }; 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27);
    };
}
pub(crate) use for_each_tile;

impl<S: Simd> LaneHand<S> {
    #[inline(always)]
    pub fn empty(simd: S) -> Self {
        LaneHand([Bytes::splat(simd, 0); CLASSES])
    }

    /// A batch with this one hand in every game.
    #[inline(always)]
    pub fn splat(simd: S, classes: [u8; CLASSES]) -> Self {
        each_class!(class => Bytes::splat(simd, classes[class]))
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Hand {
        hand_of(unrolled!(class => self.0[class].lane(lane); 0, 1, 2, 3))
    }

    /// All the tiles of the double-six set that show `value`.
    #[inline(always)]
    pub fn showing(value: Bytes<S>) -> Self {
        each_class!(class => value.look_up(&TABLES.showing[class]))
    }

    #[inline(always)]
    pub fn select(mask: Mask<S>, if_set: Self, if_clear: Self) -> Self {
        each_class!(class => mask.select(if_set.0[class], if_clear.0[class]))
    }

    #[inline(always)]
    pub fn only(self, mask: Mask<S>) -> Self {
        each_class!(class => self.0[class].only(mask))
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        each_class!(class => self.0[class] | other.0[class])
    }

    #[inline(always)]
    pub fn common(self, other: Self) -> Self {
        each_class!(class => self.0[class] & other.0[class])
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        each_class!(class => self.0[class] & (other.0[class] ^ u8::MAX))
    }

    #[inline(always)]
    pub fn len(self) -> Bytes<S> {
        let [a, b, c, d] = self.0;
        a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()
    }

    /// The *row* of `value`: a 7-bit mask of this hand's tiles that show it.
    #[inline(always)]
    pub fn row(&self, value: Bytes<S>) -> Bytes<S> {
        let mut row = Bytes::splat(value.simd(), 0);
        for class in 0..CLASSES {
            row = row | self.0[class] & value.look_up(&TABLES.showing[class]);
        }
        row
    }

    /// Removes one tile, in the games of `mask`: the one at bit `place` among those that show
    /// `value`.
    #[inline(always)]
    pub fn remove(&mut self, value: Bytes<S>, place: Bytes<S>, mask: Mask<S>) {
        let bit = place.look_up(&BIT).only(mask);
        for class in 0..CLASSES {
            self.0[class] = self.0[class] ^ bit & value.look_up(&TABLES.showing[class]);
        }
    }

    /// Adds `tile` in the games of `mask`, where the hand must lack it.
    #[inline(always)]
    pub fn add(&mut self, tile: Tile, mask: Mask<S>) {
        let (class, bit) = class_and_bit(tile);
        self.0[class] = self.0[class] + mask.select(bit, 0);
    }

    #[inline(always)]
    pub fn holds(&self, tile: Tile) -> Mask<S> {
        let (class, bit) = class_and_bit(tile);
        (self.0[class] & bit).equals(bit)
    }

    #[inline(always)]
    pub fn is_empty(&self) -> Mask<S> {
        (self.0[0] | self.0[1] | self.0[2] | self.0[3]).equals(0)
    }

    #[inline(always)]
    pub fn doubles(&self) -> Bytes<S> {
        self.0[0]
    }

    /// The sum of the pips. The whole set has 168, which fits a byte but is too large for
    /// [`Bytes::exceeds`].
    #[inline(always)]
    pub fn pips(&self) -> Bytes<S> {
        let mut pips = Bytes::splat(self.0[0].simd(), 0);
        for (&tiles, [low, high]) in self.0.iter().zip(&TABLES.pips) {
            pips = pips + (tiles & 15).look_up(low) + (tiles >> 4).look_up(high);
        }
        pips
    }

    /// The value of the lowest double, or 7 where there is none.
    #[inline(always)]
    pub fn lowest_double(&self) -> Bytes<S> {
        let [low, high] = &TABLES.lowest_double;
        (self.doubles() & 15).look_up(low).min((self.doubles() >> 4).look_up(high))
    }

    /// A bitmask of the values, 0 to 6, that show on exactly one tile of the hand.
    #[inline(always)]
    pub fn lone_values(&self) -> Bytes<S> {
        let [mut any, mut several] = [Bytes::splat(self.0[0].simd(), 0); 2];
        for (&tiles, tables) in self.0.iter().zip(&TABLES.values) {
            for (nibble, [on_any, on_several]) in [tiles & 15, tiles >> 4].into_iter().zip(tables) {
                let values = nibble.look_up(on_any);
                (any, several) =
                    (any | values, several | any & values | nibble.look_up(on_several));
            }
        }
        any ^ several
    }
}

/// The tiles of all the `hands`.
#[inline(always)]
pub(crate) fn pooled<S: Simd>([a, b, c, d]: &LaneHands<S>) -> LaneHand<S> {
    a.union(*b).union(c.union(*d))
}

#[inline(always)]
pub(crate) fn place_of<S: Simd>(a: Bytes<S>, b: Bytes<S>) -> Bytes<S> {
    (a + b).look_up(&MODULO_7)
}

/// The tiles with `end` on one half and any of `values` (a bitmask) on the other, as a 7-bit mask
/// among the tiles that show `end`.
#[inline(always)]
pub(crate) fn places_of<S: Simd>(mut values: Bytes<S>, end: Bytes<S>) -> Bytes<S> {
    for step in [1, 2, 4] {
        let rotated = (values << step | values >> (7 - step)) & 0x7f;
        values = (end & step as u8).equals(0).select(values, rotated);
    }
    values
}

/// The other half of the tile at bit `place` among the tiles that show `end`.
#[inline(always)]
pub(crate) fn other_half<S: Simd>(end: Bytes<S>, place: Bytes<S>) -> Bytes<S> {
    (place + VALUES - end).look_up(&MODULO_7)
}
