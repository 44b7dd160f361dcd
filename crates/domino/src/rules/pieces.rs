//! The 28 tiles, and sets of them as bitmasks.

use std::fmt;

use simstats_core::{Bits, join};

pub const TILES: usize = 28;
/// The number of values that a half can show: 0 to 6 pips.
pub const VALUES: u8 = 7;

/// The higher half of each tile, by its index. A tile with a higher index has priority to open the
/// game: non-doubles come first, by pip sum and then by higher half, and doubles last.
const HIGH: [u8; TILES] =
    [1, 2, 2, 3, 3, 4, 3, 4, 5, 4, 5, 6, 4, 5, 6, 5, 6, 5, 6, 6, 6, 0, 1, 2, 3, 4, 5, 6];
/// The lower half of each tile, by its index.
const LOW: [u8; TILES] =
    [0, 0, 1, 0, 1, 0, 2, 1, 0, 2, 1, 0, 3, 2, 1, 3, 2, 4, 3, 4, 5, 0, 1, 2, 3, 4, 5, 6];
const FIRST_DOUBLE: usize = TILES - VALUES as usize;

/// Two lookup tables: the tile for each pair of halves, and the set of tiles that show each value.
const BY_HALVES: ([[Tile; 8]; 8], [Hand; 8]) = {
    let mut tiles = [[Tile(0); 8]; 8];
    let mut suits = [Hand(0); 8];
    let mut index = 0;
    while index < TILES {
        let (high, low) = (HIGH[index] as usize, LOW[index] as usize);
        (tiles[high][low], tiles[low][high]) = (Tile(index as u8), Tile(index as u8));
        suits[high].0 |= 1 << index;
        suits[low].0 |= 1 << index;
        index += 1;
    }
    (tiles, suits)
};

/// One of the 28 tiles.
///
/// ```
/// let tile: simstats::domino::Tile = "5-6".parse()?;
/// assert_eq!((tile.high(), tile.low(), tile.pips()), (6, 5, 11));
/// assert_eq!(tile.to_string(), "6/5");
/// # Ok::<(), simstats::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tile(u8);

impl Tile {
    /// The higher half.
    #[inline]
    pub const fn high(self) -> u8 {
        HIGH[self.index()]
    }

    /// The lower half.
    #[inline]
    pub const fn low(self) -> u8 {
        LOW[self.index()]
    }

    /// The sum of both halves.
    #[inline]
    pub const fn pips(self) -> u8 {
        self.high() + self.low()
    }

    /// Whether both halves are equal.
    #[inline]
    pub const fn is_double(self) -> bool {
        self.index() >= FIRST_DOUBLE
    }
}

#[doc(hidden)]
impl Tile {
    /// The tile with these halves, in either order. Both must be below [`VALUES`].
    #[inline]
    pub const fn of(a: u8, b: u8) -> Tile {
        let tiles = &BY_HALVES.0;
        tiles[a as usize % 8][b as usize % 8]
    }

    /// Every tile, in the order of the deal: from the lowest priority to open (1/0) to the highest
    /// (6/6).
    #[inline]
    pub fn all() -> impl DoubleEndedIterator<Item = Tile> {
        (0..TILES).map(Tile::at)
    }

    #[inline]
    pub const fn at(index: usize) -> Tile {
        Tile(index as u8)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.high(), self.low())
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A set of tiles.
///
/// ```
/// let hand: simstats::domino::Hand = "1x0 [6|6], 5-6".parse()?;
/// assert_eq!(hand.to_string(), "6/6 6/5 1/0");
/// assert_eq!((hand.len(), hand.pips(), hand.showing(6).len()), (3, 24, 2));
/// # Ok::<(), simstats::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Hand(u32);

impl Hand {
    /// The number of tiles.
    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are no tiles.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set holds `tile`.
    #[inline]
    pub fn contains(self, tile: Tile) -> bool {
        self.0 >> tile.0 & 1 == 1
    }

    /// The set with `tile` removed.
    #[must_use]
    pub fn without(self, tile: Tile) -> Hand {
        Hand(self.0 & !(1 << tile.0))
    }

    /// The tiles that have a half of `value`.
    #[must_use]
    pub fn showing(self, value: u8) -> Hand {
        let suits = &BY_HALVES.1;
        self.common(suits[usize::from(value.min(VALUES))])
    }

    /// The sum of the pips of all the tiles.
    #[inline(always)]
    pub fn pips(self) -> u32 {
        // A table for each byte of the set avoids a loop whose length the CPU cannot predict.
        static OF_BYTE: [[u8; 256]; 4] = {
            let mut pips = [[0; 256]; 4];
            let mut entry = 0;
            while entry < TILES * 256 {
                let (tile, byte) = (entry / 256, entry % 256);
                pips[tile / 8][byte] += (byte >> (tile % 8) & 1) as u8 * Tile::at(tile).pips();
                entry += 1;
            }
            pips
        };
        let mut pips = 0;
        for (table, byte) in OF_BYTE.iter().zip(self.0.to_le_bytes()) {
            pips += u32::from(table[usize::from(byte)]);
        }
        pips
    }

    /// The tiles by their higher half and then by their lower one, from 6/6 down.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Tile> + Clone {
        // Each tile's bit moves to the index whose two octal digits are its halves, inverted.
        let bit = |tile: Tile| 1u64 << (8 * (7 - tile.high()) + 7 - tile.low());
        let places = Bits(self.ascending().map(bit).sum());
        places.map(|place| Tile::of(7 - place as u8 / 8, 7 - place as u8 % 8))
    }
}

#[doc(hidden)]
impl Hand {
    pub const ALL: Hand = Hand((1 << TILES) - 1);

    /// The tiles by ascending index, which is the order of the deal.
    #[inline]
    pub fn ascending(self) -> impl Iterator<Item = Tile> + Clone {
        Bits(self.0.into()).map(Tile::at)
    }

    /// The set as a bitmask, with each tile's bit at its index.
    pub fn bits(self) -> u32 {
        self.0
    }

    #[inline]
    pub fn of_bits(bits: u32) -> Hand {
        Hand(bits)
    }

    #[inline]
    pub fn only(tile: Tile) -> Hand {
        Hand(1 << tile.0)
    }

    #[inline]
    pub fn with(self, tile: Tile) -> Hand {
        Hand(self.0 | 1 << tile.0)
    }

    #[inline]
    pub fn union(self, other: Hand) -> Hand {
        Hand(self.0 | other.0)
    }

    /// The intersection of the two sets.
    #[inline]
    pub fn common(self, other: Hand) -> Hand {
        Hand(self.0 & other.0)
    }

    /// The tiles of this set that are not in `other`.
    #[inline]
    pub fn minus(self, other: Hand) -> Hand {
        Hand(self.0 & !other.0)
    }

    /// The union of all the `hands`.
    #[inline]
    pub fn pooled(hands: &[Hand]) -> Hand {
        hands.iter().copied().fold(Hand::default(), Hand::union)
    }

    /// The tiles that match either end.
    #[inline]
    pub fn fitting(self, [a, b]: [u8; 2]) -> Hand {
        self.showing(a).union(self.showing(b))
    }

    /// The number of different values on the tiles.
    #[inline]
    pub(crate) fn suits(self) -> u8 {
        (0..VALUES).map(|value| u8::from(!self.showing(value).is_empty())).sum()
    }

    /// The tiles of this set that have priority over `tile` to open the game.
    #[inline]
    pub fn outranking(self, tile: Tile) -> Hand {
        Hand(self.0 & !1 << tile.0)
    }

    /// The highest double or, with no double, the heaviest tile.
    #[inline]
    pub fn best_opening(self) -> Option<Tile> {
        self.0.checked_ilog2().map(|index| Tile(index as u8))
    }

    #[inline]
    pub fn doubles(self) -> Hand {
        Hand(self.0 >> FIRST_DOUBLE << FIRST_DOUBLE)
    }

    #[inline]
    pub(crate) fn lowest_double(self) -> Option<Tile> {
        self.doubles().ascending().next()
    }
}

impl FromIterator<Tile> for Hand {
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> Hand {
        tiles.into_iter().fold(Hand::default(), Hand::with)
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&join(self.iter(), " "))
    }
}

impl fmt::Debug for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
