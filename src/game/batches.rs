//! Runs a kernel over a range of games, batch by batch, into columns.

use fearless_simd::Simd;

use super::games::Games;
use crate::stream::{Batch, GAMES_PER_GENERATOR};
use crate::vector::{Bytes, Vectorized};

/// Plays a batch of games, and gives a byte of each for one column after another.
pub(crate) trait ColumnKernel: Sized {
    /// What is too large to make anew for each batch.
    type Scratch<S: Simd>;

    fn scratch<S: Simd>(&self, simd: S) -> Self::Scratch<S>;

    fn fill<S: Simd>(&self, batch: Batch<S>, scratch: &mut Self::Scratch<S>, columns: &mut Columns);

    /// The first `used` columns of `games`, unless their engine is the scalar one.
    fn columns(&self, games: &Games, used: usize) -> Option<Vec<Vec<u8>>> {
        games.engine.run(Batches { kernel: self, games, used })
    }
}

/// The columns that a batch has yet to fill.
pub(crate) struct Columns<'a> {
    left: std::slice::IterMut<'a, Vec<u8>>,
    first_game: usize,
}

impl Columns<'_> {
    /// Fills the next one, if it is wanted.
    #[inline(always)]
    pub fn put<S: Simd>(&mut self, lanes: Bytes<S>) {
        if let Some(column) = self.left.next() {
            lanes.store(&mut column[self.first_game..]);
        }
    }
}

struct Batches<'a, K> {
    kernel: &'a K,
    games: &'a Games,
    used: usize,
}

impl<K: ColumnKernel> Vectorized for Batches<'_, K> {
    type Output = Vec<Vec<u8>>;

    /// Plays whole batches that cover the games, and drops the surplus at both ends.
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Vec<Vec<u8>> {
        // As a local, the seed is mixed into its key once, and not for each batch.
        let seed = self.games.seed;
        let first = self.games.numbers.start;
        let surplus = ((first - 1) % GAMES_PER_GENERATOR) as usize;
        let end = surplus + self.games.count() as usize;
        let mut columns: Vec<Vec<u8>> =
            (0..self.used).map(|_| vec![0; end.next_multiple_of(Bytes::<S>::GAMES)]).collect();
        let mut scratch = self.kernel.scratch(simd);
        for offset in (0..end).step_by(Bytes::<S>::GAMES) {
            let batch = Batch::consecutive(simd, seed, first - surplus as u64 + offset as u64);
            self.kernel.fill(
                batch,
                &mut scratch,
                &mut Columns { left: columns.iter_mut(), first_game: offset },
            );
        }
        for column in &mut columns {
            column.truncate(end);
            column.drain(..surplus);
        }
        columns
    }
}
