//! The small integer neural networks of the strategy `sharp`, and the softmax that picks a move.
//!
//! A network has one hidden layer over one-hot inputs, as in NNUE: each active input selects a row
//! of weights, and the rows are summed. A move's score is the dot product of the rectified sums
//! with that move's output row. The hidden units come in *blocks* of 64, whose scores add up.
//! docs/strategies.md says how it plays.
//!
//! A numbered player must play the same games in every release, so none of this arithmetic may change.

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16};

use crate::Dice;

/// The number of hidden units in a block.
pub const UNITS: usize = 64;
/// The number of weight rows in a block, enough for the inputs and outputs of either game.
pub const ROWS: usize = 1024;

/// The size of a row in a weights file: its index as a little-endian `u16`, then an `i8` for each
/// unit.
const RECORD_BYTES: usize = 2 + UNITS;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct AlignedRow<const LENGTH: usize>([i16; LENGTH]);

#[derive(Clone)]
struct WeightBlock {
    rows: [AlignedRow<UNITS>; ROWS],
    /// The rows again, at half the size. Each entry has a weight of the row's second half in its high
    /// byte, and in its low byte one of the first half, plus 128.
    packed: [AlignedRow<{ UNITS / 2 }>; ROWS],
}

/// A network's weights. Each fits an `i8`, so a sum of up to 256 rows fits an `i16`. The rows are
/// numbered through all of the blocks.
#[derive(Clone)]
pub struct Network(Vec<WeightBlock>);

impl Network {
    /// Reads a weights file. The rows that it leaves out are zero.
    pub fn read(file: &[u8]) -> Network {
        let mut network = Network(Vec::new()).widened(1);
        for [low, high, weights @ ..] in file.as_chunks::<RECORD_BYTES>().0 {
            let row = usize::from(u16::from_le_bytes([*low, *high]));
            network = network.widened(row / ROWS + 1);
            network.set(row, weights.map(u8::cast_signed));
        }
        network
    }

    /// This network with at least so many `blocks`. The new ones are zero.
    pub fn widened(mut self, blocks: usize) -> Network {
        static ZERO: WeightBlock =
            WeightBlock { rows: [AlignedRow([0; _]); _], packed: [AlignedRow([0; _]); _] };
        while self.0.len() < blocks {
            self.0.extend_from_slice(std::slice::from_ref(&ZERO));
            self.0.last_mut().expect("it was just added").packed.fill(AlignedRow([128; _]));
        }
        self
    }

    #[inline]
    pub fn blocks(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub fn set(&mut self, row: usize, weights: [i8; UNITS]) {
        let (block, wide) = (&mut self.0[row / ROWS], weights.map(i16::from));
        block.rows[row % ROWS].0 = wide;
        block.packed[row % ROWS].0 =
            std::array::from_fn(|at| wide[at] + 128 + 256 * wide[at + UNITS / 2]);
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[i16; UNITS] {
        &self.0[row / ROWS].rows[row % ROWS].0
    }

    /// The network as a weights file, for [`Network::read`].
    pub fn file(&self) -> Vec<u8> {
        let mut file = Vec::new();
        for row in (0..self.blocks() * ROWS).filter(|&row| *self.row(row) != [0; UNITS]) {
            file.extend((row as u16).to_le_bytes());
            file.extend(self.row(row).map(|weight| weight as u8));
        }
        file
    }
}

/// The network with this name in weights/. Its file is embedded in the binary, and parsed on first
/// use.
#[macro_export]
macro_rules! shipped {
    ($name:literal) => {{
        const FILE: &[u8] =
            include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/weights/", $name, ".weights"));
        static NETWORK: std::sync::LazyLock<Network> =
            std::sync::LazyLock::new(|| Network::read(FILE));
        &NETWORK
    }};
}

/// A one-hot input of the network: consecutive rows of weights, one for each value it can take.
#[derive(Clone, Copy)]
pub struct Input {
    first: usize,
    values: usize,
}

impl Input {
    /// The network's first input, which has this many `values` and starts at row 0.
    pub const fn first(values: usize) -> Input {
        Input { first: 0, values }
    }

    /// The next input, which has this many `values` and whose rows follow this one's.
    pub const fn then(self, values: usize) -> Input {
        let first = self.first + self.values;
        assert!(first + values <= ROWS);
        Input { first, values }
    }

    #[inline(always)]
    pub fn row(self, value: usize) -> usize {
        #[cfg(feature = "testing")]
        assert!(value < self.values, "the input at row {} has no {value}", self.first);
        self.first + value
    }
}

/// Collects the weight rows of the network's active inputs. A clone keeps the rows added so far, so
/// the inputs that several moves share are added only once.
pub trait Inputs: Clone {
    fn add(&mut self, row: usize);
}

/// The indices of the weight rows that a position's inputs switch on.
#[derive(Clone, Default)]
pub struct ActiveRows(pub ArrayVec<u16, 48>);

impl Inputs for ActiveRows {
    #[inline(always)]
    fn add(&mut self, row: usize) {
        self.0.push(row as u16);
    }
}

/// An accumulator of one block of the hidden layer, which sums the active rows unit by unit.
pub trait Sums: Inputs + Copy {
    /// The dot product of the rectified (ReLU) units with the row `output`.
    fn score(&self, output: usize) -> i32;

    /// An empty accumulator of the network's next block, if it has one.
    fn next_block(&self) -> Option<Self>;
}

/// The accumulator of the network's hidden layer, in scalar code.
#[derive(Clone, Copy)]
pub struct PlainSums<'a> {
    block: &'a WeightBlock,
    later: &'a [WeightBlock],
    units: [i16; UNITS],
}

impl PlainSums<'_> {
    #[inline(always)]
    pub fn new(Network(blocks): &Network) -> PlainSums<'_> {
        PlainSums { block: &blocks[0], later: &blocks[1..], units: [0; UNITS] }
    }
}

impl Inputs for PlainSums<'_> {
    #[inline(always)]
    fn add(&mut self, row: usize) {
        for (unit, weight) in self.units.iter_mut().zip(&self.block.rows[row % ROWS].0) {
            *unit = unit.wrapping_add(*weight);
        }
    }
}

impl Sums for PlainSums<'_> {
    #[inline(always)]
    fn score(&self, output: usize) -> i32 {
        let mut score = 0i32;
        for (&unit, &weight) in self.units.iter().zip(&self.block.rows[output % ROWS].0) {
            score = score.wrapping_add(i32::from(unit.max(0)) * i32::from(weight));
        }
        score
    }

    #[inline(always)]
    fn next_block(&self) -> Option<Self> {
        let (block, later) = self.later.split_first()?;
        Some(PlainSums { block, later, units: [0; UNITS] })
    }
}

/// The accumulator of so many `BLOCKS` of the network's hidden layer, in SIMD registers.
#[derive(Clone, Copy)]
pub struct VectorSums<'a, S: Simd, const BLOCKS: usize = 1> {
    blocks: &'a [WeightBlock; BLOCKS],
    later: &'a [WeightBlock],
    units: [[i16x32<S>; 2]; BLOCKS],
    /// The sum of the 128s in the packed rows that were added.
    bias: i16,
}

impl<'a, S: Simd, const BLOCKS: usize> VectorSums<'a, S, BLOCKS> {
    /// Whether the packed rows are summed, whole and by their high bytes. Several blocks overflow the
    /// CPU's first cache, so with AVX2 the halved traffic gains a tenth to a fifth.
    const IS_PACKED: bool = BLOCKS > 1 && S::u8s::LEN == 32;

    #[inline(always)]
    pub fn new(simd: S, Network(all): &'a Network) -> Self {
        let (blocks, later) = all.split_first_chunk().expect("the network is that wide");
        VectorSums { blocks, later, units: [[i16x32::splat(simd, 0); 2]; BLOCKS], bias: 0 }
    }

    #[inline(always)]
    fn weights(&self, block: usize, row: usize) -> [i16x32<S>; 2] {
        let simd = self.units[0][0].simd;
        let (low, high) = self.blocks[block].rows[row % ROWS].0.split_at(UNITS / 2);
        [i16x32::from_slice(simd, low), i16x32::from_slice(simd, high)]
    }
}

impl<S: Simd, const BLOCKS: usize> Inputs for VectorSums<'_, S, BLOCKS> {
    #[inline(always)]
    fn add(&mut self, row: usize) {
        self.bias = self.bias.wrapping_add(128);
        for block in 0..BLOCKS {
            let [mut low, mut high] = self.weights(block, row);
            if Self::IS_PACKED {
                low = i16x32::from_slice(low.simd, &self.blocks[block].packed[row % ROWS].0);
                high = low >> 8;
            }
            self.units[block] = [self.units[block][0] + low, self.units[block][1] + high];
        }
    }
}

impl<S: Simd, const BLOCKS: usize> Sums for VectorSums<'_, S, BLOCKS> {
    #[inline(always)]
    fn score(&self, output: usize) -> i32 {
        let mut total = i32x16::splat(self.units[0][0].simd, 0);
        for (block, &[first, second]) in self.units.iter().enumerate() {
            let [low, high] = self.weights(block, output);
            let first = if Self::IS_PACKED { first - (second << 8) - self.bias } else { first };
            total += first.max(0).pairwise_dot_product(low);
            total += second.max(0).pairwise_dot_product(high);
        }
        total.reduce_sum()
    }

    #[inline(always)]
    fn next_block(&self) -> Option<Self> {
        let (blocks, later) = self.later.split_first_chunk()?;
        let units = [[i16x32::splat(self.units[0][0].simd, 0); 2]; BLOCKS];
        Some(VectorSums { blocks, later, units, bias: 0 })
    }
}

/// The most legal moves in any decision. Domino sets this limit.
pub const MAX_OPTIONS: usize = 14;

pub type Scores = ArrayVec<i32, MAX_OPTIONS>;

/// The difference in network score that makes one move twice as likely as another.
pub const DOUBLING: i32 = 4096;
/// A move is picked by rolling a die with this many faces, so its probability is a multiple of
/// 1/128. A move whose softmax probability is under 1/256 may never be picked.
pub const FACES: u8 = 128;

/// `65536 * 2^(-i / 16)` for each index `i`.
const HALVING: [u32; 16] = [
    65536, 62757, 60097, 57549, 55109, 52773, 50535, 48393, 46341, 44376, 42495, 40693, 38968,
    37316, 35734, 34219,
];

/// The index of the highest score. The first wins a tie.
#[inline(always)]
pub fn best(scores: &[i32]) -> usize {
    let mut best = 0;
    let mut top = i32::MIN;
    for (index, &score) in scores.iter().enumerate() {
        best = std::hint::select_unpredictable(score > top, index, best);
        top = top.max(score);
    }
    best
}

/// The unnormalised softmax weight of each score. The highest score gets 65,536.
#[inline(always)]
pub fn odds(scores: &[i32]) -> impl Iterator<Item = u32> + Clone {
    let top = scores.iter().fold(i32::MIN, |top, &score| top.max(score));
    scores.iter().map(move |&score| {
        let steps = top.abs_diff(score) / (DOUBLING as u32 / 16);
        HALVING[steps as usize % 16] >> (steps / 16).min(31)
    })
}

/// The index of the move that a die roll of `face`, from 0 to 127, picks. The faces are divided
/// among the moves in order, in proportion to their [`odds`].
#[inline(always)]
pub fn pick(scores: &[i32], face: u8) -> usize {
    let odds = odds(scores);
    let middle = (2 * u32::from(face) + 1) * odds.clone().sum::<u32>();
    let mut so_far = 0;
    let mut passed = 0;
    for odds in odds {
        so_far += odds;
        passed += usize::from(2 * u32::from(FACES) * so_far <= middle);
    }
    passed
}

/// The name of the player that uses [`pick_with_slips`].
pub const CASUAL: &str = "casual-1";

/// Samples a move at a softmax temperature of `eighths / 8`. With `eighths` above 8, worse moves
/// are taken more often than by [`pick`].
#[inline]
pub fn pick_with_slips(scores: &[i32], eighths: i32, dice: &mut Dice) -> usize {
    let tempered = |&score: &i32| (8 * i64::from(score) / i64::from(eighths)) as i32;
    let scores = Scores::from_iter(scores.iter().map(tempered));
    pick(&scores, dice.below(FACES.into()) as u8)
}

/// The probability that [`pick`] chooses each move, over a uniformly random die roll.
pub fn frequencies(scores: &[i32]) -> impl Iterator<Item = f64> {
    let total: u32 = odds(scores).sum();
    let faces_up_to = move |odds: u32| (2 * u32::from(FACES) * odds + total - 1) / (2 * total);
    let mut so_far = 0;
    odds(scores).map(move |odds| {
        so_far += odds;
        f64::from(faces_up_to(so_far) - faces_up_to(so_far - odds)) / f64::from(FACES)
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn a_doubling_makes_an_option_twice_as_likely() {
        let scores = [0, DOUBLING, -20 * DOUBLING, 0];
        assert_eq!(Vec::from_iter(frequencies(&scores)), [0.25, 0.5, 0.0, 0.25]);
        assert_eq!([0, 31, 32, 95, 96, 127].map(|face| pick(&scores, face)), [0, 0, 1, 1, 3, 3]);
        assert_eq!(best(&[3, 7, 7, -1]), 1);
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn the_frequencies_are_those_of_the_die(
            scores in prop::collection::vec(-5 * DOUBLING..5 * DOUBLING, 1..=MAX_OPTIONS),
        ) {
            let mut picked = vec![0.0; scores.len()];
            for face in 0..FACES {
                picked[pick(&scores, face)] += 1.0 / f64::from(FACES);
            }
            assert_eq!(picked, Vec::from_iter(frequencies(&scores)));
        }
    }
}
