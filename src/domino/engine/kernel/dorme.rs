//! The dorme and drawing from it, for a batch.
//!
//! A turn may draw many tiles, and a loop over them would make every lane wait for the unluckiest.
//! So each tile's *rank* in the order of drawing is kept as bit planes, each of them a hand. One
//! pass down the planes finds the rank of the first tile that fits, and one pass up all the tiles
//! before it.

use fearless_simd::Simd;

use super::hand::{LaneHand, for_each_tile};
use crate::domino::rules::{Draw, TILES, Terms};
use crate::vector::{Bytes, Mask};

/// The place of a tile that is not in the dorme. It moves no other tile, and stays below 128.
pub(super) const AWAKE: u8 = 64;
const MOST_PLANES: usize = TILES.ilog2() as usize + 1;

pub(super) struct LaneDorme<S: Simd> {
    /// The tiles that can still be drawn.
    pub stock: LaneHand<S>,
    /// For each bit of the rank, from the lowest: the tiles that lack it.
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

    /// `places` says which of the dorme's empty places each tile took.
    #[inline(always)]
    pub fn new(terms: &Terms, places: &[Bytes<S>; TILES]) -> Self {
        let mut dorme = LaneDorme::empty(places[0].simd(), terms);
        let ranks = ranks(places);
        for_each_tile!(tile => {
            dorme.stock.add(tile, !ranks[tile.index()].exceeds(terms.stock - 1));
        });
        for (index, plane) in dorme.planes[..dorme.planes_used].iter_mut().enumerate() {
            let mut tiles = *plane;
            for_each_tile!(tile => {
                tiles.add(tile, (ranks[tile.index()] & 1 << index).equals(0));
            });
            *plane = tiles;
        }
        dorme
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
            // Two players with the usual hands have four planes, and for them the passes unroll.
            let drawn = match self.planes_used {
                4 => self.up_to_first_of(wanted, &self.planes[..4]),
                used => self.up_to_first_of(wanted, &self.planes[..used]),
            }
            .only(draws);
            (*hand, self.stock) = (hand.union(drawn), self.stock.minus(drawn));
        }
        draws
    }

    /// The stock up to and including the first of the `wanted` tiles, or all of it if there is none.
    #[inline(always)]
    fn up_to_first_of(&self, mut wanted: LaneHand<S>, planes: &[LaneHand<S>]) -> LaneHand<S> {
        let mut first_has_bit = [Mask::splat(wanted.0[0].simd(), false); MOST_PLANES];
        for (&plane, has_bit) in planes.iter().zip(&mut first_has_bit).rev() {
            let lower = wanted.common(plane);
            *has_bit = lower.is_empty();
            wanted = LaneHand::select(*has_bit, wanted, lower);
        }
        // The highest bit in which two ranks differ decides, so it comes last.
        let mut drawn = self.stock;
        for (&plane, &has_bit) in planes.iter().zip(&first_has_bit) {
            drawn = LaneHand::select(has_bit, drawn.union(plane), drawn.common(plane));
        }
        drawn.common(self.stock)
    }
}

/// A place counts only those that were empty, so it steps over those taken before it. Each step waits
/// for the last, so four tiles go together.
#[inline(always)]
fn ranks<S: Simd>(places: &[Bytes<S>; TILES]) -> [Bytes<S>; TILES] {
    const TOGETHER: usize = 4;
    let mut ranks = *places;
    for (index, group) in ranks.as_chunks_mut::<TOGETHER>().0.iter_mut().enumerate() {
        let mut moving = *group;
        for earlier in (0..TOGETHER).rev() {
            for rank in &mut moving[earlier + 1..] {
                *rank = rank.plus_one_where(rank.exceeds(group[earlier] - 1));
            }
        }
        for &taken in places[..TOGETHER * index].iter().rev() {
            for rank in &mut moving {
                *rank = rank.plus_one_where(rank.exceeds(taken - 1));
            }
        }
        *group = moving;
    }
    ranks
}
