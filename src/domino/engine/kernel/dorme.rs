//! The dorme and drawing from it, for a batch.
//!
//! A turn may draw many tiles, and a loop over them would make every lane wait for the unluckiest.
//! So each tile's *rank* in the order of drawing is kept as bit planes, each of them a hand. One
//! pass down the planes finds the first tile that fits, along with all the tiles before it.

use fearless_simd::Simd;

use super::hand::LaneHand;
use crate::domino::rules::{Draw, TILES, Terms, Tile};
use crate::vector::{Bytes, Mask};

/// The place of a tile that is not in the dorme. It moves no other tile, and stays below 128.
pub(super) const AWAKE: u8 = 64;
const MOST_PLANES: usize = TILES.ilog2() as usize + 1;

pub(super) struct LaneDorme<S: Simd> {
    /// The tiles that can still be drawn.
    stock: LaneHand<S>,
    /// For each bit of the rank, from the lowest: the tiles that have it.
    planes: [LaneHand<S>; MOST_PLANES],
    planes_used: usize,
    draws_one: bool,
}

impl<S: Simd> LaneDorme<S> {
    #[inline(always)]
    pub fn empty(simd: S, terms: &Terms) -> Self {
        let none = LaneHand::empty(simd);
        LaneDorme {
            stock: none,
            planes: [none; MOST_PLANES],
            planes_used: usize::from(terms.stock).next_power_of_two().ilog2() as usize,
            draws_one: terms.draw == Some(Draw::One),
        }
    }

    /// Gives one game these tiles to draw, in this order.
    #[inline(always)]
    pub fn set(&mut self, game: usize, stock: &[Tile]) {
        self.stock.set(game, stock.iter().copied().collect());
        for (index, plane) in self.planes[..self.planes_used].iter_mut().enumerate() {
            let ranks = (0..stock.len()).filter(|rank| rank >> index & 1 == 1);
            plane.set(game, ranks.map(|rank| stock[rank]).collect());
        }
    }

    /// `places` says which of the dorme's empty places each tile took.
    #[inline(always)]
    pub fn new(terms: &Terms, places: &[Bytes<S>; TILES]) -> Self {
        let mut dorme = LaneDorme::empty(places[0].simd(), terms);
        for tile in Tile::all() {
            // A place counts only those that were empty, so it steps over those taken before it.
            let mut rank_from_1 = places[tile.index()] + 1;
            for &taken in places[..tile.index()].iter().rev() {
                rank_from_1 = rank_from_1.plus_one_where(rank_from_1.exceeds(taken));
            }
            dorme.stock.add(tile, !rank_from_1.exceeds(terms.stock));
            for (index, plane) in dorme.planes[..dorme.planes_used].iter_mut().enumerate() {
                plane.add(tile, !((rank_from_1 - 1) & 1 << index).equals(0));
            }
        }
        dorme
    }

    #[inline(always)]
    pub fn stock(&self) -> Bytes<S> {
        self.stock.len()
    }

    /// Lets `hand` draw where it is `running` and has no tile for `ends`. Gives the games in which
    /// it drew.
    #[inline(always)]
    pub fn serve(
        &mut self,
        hand: &mut LaneHand<S>,
        ends: [Bytes<S>; 2],
        running: Mask<S>,
    ) -> Mask<S> {
        let fitting = LaneHand::showing(ends[0]).union(LaneHand::showing(ends[1]));
        let draws = running & hand.common(fitting).is_empty() & !self.stock.is_empty();
        if draws.any() {
            let wanted = if self.draws_one { self.stock } else { self.stock.common(fitting) };
            let drawn = self.up_to_first_of(wanted).only(draws);
            (*hand, self.stock) = (hand.union(drawn), self.stock.minus(drawn));
        }
        draws
    }

    /// The stock up to and including the first of the `wanted` tiles, or all of it if there is none.
    #[inline(always)]
    fn up_to_first_of(&self, wanted: LaneHand<S>) -> LaneHand<S> {
        // `level` has the tiles whose rank agrees with the first one's in the planes so far.
        let (mut level, mut earlier) = (self.stock, LaneHand::empty(wanted.0[0].simd()));
        for &plane in self.planes[..self.planes_used].iter().rev() {
            let lower = level.minus(plane);
            let passed = lower.common(wanted).is_empty();
            earlier = earlier.union(lower.only(passed));
            level = LaneHand::select(passed, level.common(plane), lower);
        }
        earlier.union(level)
    }
}
