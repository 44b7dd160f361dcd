//! A network that learns, by Adam (Kingma and Ba, 2015). It plays by its rounded weights, so it learns
//! to live with the rounding.
//!
//! Units never mix and nothing is fused, so every CPU gives the same digits.

use arrayvec::ArrayVec;

use crate::Dice;
use crate::network::{Inputs, Network, PlainSums, ROWS, UNITS};

/// A whole weight of this size stands for 1.
const ONE: f32 = 64.0;
const LARGEST: f32 = i8::MAX as f32 / ONE;
/// A slope this small moves a weight at only half the rate, or rare inputs would learn mostly noise.
const FAINT_SLOPE: f32 = 0.02;
/// Pulls back the weights that nothing holds, as a share of the rate.
const DECAY: f32 = 0.01;

type Units = [f32; UNITS];

/// The rows that some inputs pick.
#[derive(Clone, Default)]
pub(super) struct Rows(ArrayVec<u16, 48>);

impl Inputs for Rows {
    #[inline(always)]
    fn add(&mut self, row: usize) {
        self.0.push(row as u16);
    }
}

#[derive(Clone)]
#[repr(align(64))]
struct Slopes(Units);

#[derive(Clone)]
#[repr(align(64))]
struct Row {
    weights: Units,
    /// The weights' recent mean, which is what is kept.
    average: Units,
    /// The recent mean of the slope, and of its square.
    momentum: Units,
    power: Units,
}

pub(super) struct Learner {
    pub network: Network,
    rows: Vec<Row>,
    slopes: Vec<Slopes>,
    is_used: Vec<bool>,
}

impl Learner {
    /// Starts from small random weights, in the rows that `start` lacks.
    pub fn new(start: &Network, dice: &mut Dice) -> Learner {
        let mut network = start.clone();
        let is_used = Vec::from_iter((0..ROWS).map(|row| *start.row(row) != [0; UNITS]));
        for row in (0..ROWS).filter(|&row| !is_used[row]) {
            network.set(row, std::array::from_fn(|_| dice.below(17) as i8 - 8));
        }
        let row = |row: usize| {
            let weights = network.row(row).map(|weight| f32::from(weight) / ONE);
            Row { weights, average: weights, momentum: [0.0; UNITS], power: [1.0; UNITS] }
        };
        let rows = (0..ROWS).map(row).collect();
        Learner { network, rows, slopes: vec![Slopes([0.0; UNITS]); ROWS], is_used }
    }

    /// Asks for the score of each output row to go up by so much, for these `inputs`.
    #[inline(always)]
    pub fn push(&mut self, inputs: &Rows, outputs: &[(usize, f32)]) {
        let mut sums = PlainSums::new(&self.network);
        for &row in &inputs.0 {
            sums.add(row.into());
        }
        let mut back = [0.0; UNITS];
        for &(output, push) in outputs {
            let push = push / ONE;
            let weights = self.network.row(output);
            for (unit, slope) in self.slopes[output].0.iter_mut().enumerate() {
                *slope += push * f32::from(sums.units[unit].max(0));
                back[unit] += push * f32::from(weights[unit] * i16::from(sums.units[unit] > 0));
            }
            self.is_used[output] = true;
        }
        for &row in &inputs.0 {
            for (slope, back) in self.slopes[usize::from(row)].0.iter_mut().zip(&back) {
                *slope += back;
            }
            self.is_used[usize::from(row)] = true;
        }
    }

    /// Follows all that was pushed. The average moves by the share `blend` toward the new weights.
    #[inline(always)]
    pub fn step(&mut self, rate: f32, blend: f32) {
        for (index, row) in self.rows.iter_mut().enumerate() {
            if !self.is_used[index] {
                continue;
            }
            let slopes = std::mem::replace(&mut self.slopes[index].0, [0.0; UNITS]);
            for (unit, slope) in slopes.into_iter().enumerate() {
                // The tiny terms keep an idle unit's numbers from going subnormal, which is slow.
                row.momentum[unit] += 0.1 * (slope + 1e-15 - row.momentum[unit]);
                row.power[unit] += 0.005 * (slope * slope + 1e-12 - row.power[unit]);
                let step = row.momentum[unit] / (row.power[unit].sqrt() + FAINT_SLOPE);
                let weight = row.weights[unit] + rate * (step - DECAY * row.weights[unit]);
                row.weights[unit] = weight.clamp(-LARGEST, LARGEST);
                row.average[unit] += blend * (row.weights[unit] - row.average[unit]);
            }
            self.network.set(index, rounded(&row.weights));
        }
    }

    /// The averaged network, without the rows that no game has picked.
    pub fn result(&self) -> Network {
        let mut network = Network::read(&[]);
        for (index, row) in self.rows.iter().enumerate().filter(|(index, _)| self.is_used[*index]) {
            network.set(index, rounded(&row.average));
        }
        network
    }
}

#[inline(always)]
fn rounded(weights: &Units) -> [i8; UNITS] {
    let mut whole = [0; UNITS];
    for (whole, weight) in whole.iter_mut().zip(weights) {
        // Adding 1.5 × 2^23 leaves the nearest whole number in the low bits.
        *whole = (weight * ONE + 12_582_912.0).to_bits() as i8;
    }
    whole
}
