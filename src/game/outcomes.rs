//! Games packed into a few bytes each, by either engine. Counting them is a step apart.

use fearless_simd::Simd;

use super::batches::{ColumnKernel, Columns};
use super::counter::Counter;
use crate::stream::Batch;
use crate::vector::Bytes;
use crate::{Dice, Error, Games};

/// Plays a batch of games or matches, and packs each into `N` bytes.
pub(crate) trait Kernel<const N: usize>: Sized {
    fn play<S: Simd>(&self, batch: Batch<S>) -> [Bytes<S>; N];

    /// The first `used` bytes of each of `games`, unless their engine is the scalar one.
    fn outcomes(&self, games: &Games, used: usize) -> Option<Outcomes<N>> {
        let mut columns = Packing(self).columns(games, used)?.into_iter();
        Some(Outcomes(std::array::from_fn(|_| columns.next().unwrap_or_default())))
    }
}

struct Packing<'a, K, const N: usize>(&'a K);

impl<K: Kernel<N>, const N: usize> ColumnKernel for Packing<'_, K, N> {
    type Scratch<S: Simd> = ();

    fn scratch<S: Simd>(&self, _: S) {}

    #[inline(always)]
    fn fill<S: Simd>(&self, batch: Batch<S>, (): &mut (), columns: &mut Columns) {
        for lanes in self.0.play(batch) {
            columns.put(lanes);
        }
    }
}

/// A game whose every metric follows from the separate histograms of `N` outcome bytes.
pub(crate) trait Packed<const N: usize> {
    /// The scalar engine, which defines the result.
    fn play_packed(&self, dice: &mut Dice) -> Result<[u8; N], Error>;

    /// The kernel for this setup, if it has one.
    fn kernel(&self) -> Option<&impl Kernel<N>>;

    /// How many of the bytes this setup needs. The others are neither kept nor counted.
    fn bytes_used(&self) -> usize {
        N
    }

    fn outcomes(&self, games: &Games) -> Result<Outcomes<N>, Error> {
        let used = self.bytes_used();
        if let Some(outcomes) = self.kernel().and_then(|kernel| kernel.outcomes(games, used)) {
            return Ok(outcomes);
        }
        let mut bytes = columns(used, games.count() as usize);
        for (index, mut dice) in games.dice().enumerate() {
            for (column, byte) in bytes[..used].iter_mut().zip(self.play_packed(&mut dice)?) {
                column[index] = byte;
            }
        }
        Ok(Outcomes(bytes))
    }

    /// How many games gave each value of each outcome byte.
    fn histograms(&self, games: &Games) -> Result<[[u64; 256]; N], Error> {
        let mut histograms = [[0; 256]; N];
        let mut counters: Vec<Counter> =
            (0..self.bytes_used()).map(|_| Counter::new(games.count())).collect();
        for (done, block) in (1..).zip(games.blocks()) {
            let columns = self.outcomes(&block)?.0;
            for ((counter, column), histogram) in
                counters.iter_mut().zip(columns).zip(&mut histograms)
            {
                counter.add(&column, histogram);
                if done % Counter::MOST_BLOCKS == 0 {
                    counter.empty_into(histogram);
                }
            }
        }
        counters
            .into_iter()
            .zip(&mut histograms)
            .for_each(|(counter, histogram)| counter.finish(histogram));
        Ok(histograms)
    }
}

/// Each outcome byte of a block of games, in the order of the games.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Outcomes<const N: usize>(pub [Vec<u8>; N]);

fn columns<const N: usize>(used: usize, games: usize) -> [Vec<u8>; N] {
    std::array::from_fn(|byte| if byte < used { vec![0; games] } else { Vec::new() })
}
