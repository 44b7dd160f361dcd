//! The arithmetic of a network: plainly, which defines it, and on vectors.

use fearless_simd::i16x32;
use fearless_simd::prelude::*;

use super::weights::{Network, UNITS};

/// Takes the rows that the inputs pick. A clone shares all that was added so far.
pub(crate) trait Inputs: Clone {
    fn add(&mut self, row: usize);
}

/// Adds those rows up, unit by unit.
pub(crate) trait Sums: Inputs + Copy {
    /// The units above zero, each times its weight in the row `output`.
    fn score(&self, output: usize) -> i32;
}

#[derive(Clone, Copy)]
pub(crate) struct PlainSums<'a> {
    network: &'a Network,
    pub units: [i16; UNITS],
}

impl PlainSums<'_> {
    #[inline(always)]
    pub fn new(network: &Network) -> PlainSums<'_> {
        PlainSums { network, units: [0; UNITS] }
    }
}

impl Inputs for PlainSums<'_> {
    #[inline(always)]
    fn add(&mut self, row: usize) {
        for (unit, weight) in self.units.iter_mut().zip(self.network.row(row)) {
            *unit = unit.wrapping_add(*weight);
        }
    }
}

impl Sums for PlainSums<'_> {
    #[inline(always)]
    fn score(&self, output: usize) -> i32 {
        let mut score = 0i32;
        for (&unit, &weight) in self.units.iter().zip(self.network.row(output)) {
            score = score.wrapping_add(i32::from(unit.max(0)) * i32::from(weight));
        }
        score
    }
}

#[derive(Clone, Copy)]
pub(crate) struct VectorSums<'a, S: Simd> {
    network: &'a Network,
    units: [i16x32<S>; 2],
}

impl<'a, S: Simd> VectorSums<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, network: &'a Network) -> Self {
        VectorSums { network, units: [i16x32::splat(simd, 0); 2] }
    }

    #[inline(always)]
    fn weights(&self, row: usize) -> [i16x32<S>; 2] {
        let simd = self.units[0].simd;
        let (low, high) = self.network.row(row).split_at(UNITS / 2);
        [i16x32::from_slice(simd, low), i16x32::from_slice(simd, high)]
    }
}

impl<S: Simd> Inputs for VectorSums<'_, S> {
    #[inline(always)]
    fn add(&mut self, row: usize) {
        let [low, high] = self.weights(row);
        self.units = [self.units[0] + low, self.units[1] + high];
    }
}

impl<S: Simd> Sums for VectorSums<'_, S> {
    #[inline(always)]
    fn score(&self, output: usize) -> i32 {
        let [low, high] = self.weights(output);
        let low = self.units[0].max(0).pairwise_dot_product(low);
        let high = self.units[1].max(0).pairwise_dot_product(high);
        (low + high).reduce_sum()
    }
}
