//! Runs a kernel over a range of games, batch by batch, into columns.

use fearless_simd::Simd;

use crate::{Batch, Bytes, GAMES_PER_GENERATOR, Games, Vectorized};

/// Columns of bytes, each with one byte for every game of a range.
pub type ByteColumns = Vec<Vec<u8>>;

/// The vector engine of one kind of game, which plays a game in each byte lane.
pub trait Kernel: Sized {
    /// Plays a batch of games, and writes one byte of each game to each column.
    fn play<S: Simd>(&self, batch: Batch<S>, columns: &mut ColumnWriter);

    /// Plays `games` and gives their first `used` columns, or `None` on the scalar engine.
    fn columns(&self, games: &Games, used: usize) -> Option<ByteColumns> {
        games.engine.run(Batches { kernel: self, games, used })
    }
}

/// The columns that a batch has yet to fill.
pub struct ColumnWriter<'a> {
    left: std::slice::IterMut<'a, Vec<u8>>,
    first_game: usize,
}

impl ColumnWriter<'_> {
    /// Fills the next column, unless the caller wants no more.
    #[inline(always)]
    pub fn put<S: Simd>(&mut self, lanes: Bytes<S>) {
        if let Some(column) = self.left.next() {
            lanes.store(&mut column[self.first_game..]);
        }
    }

    #[inline(always)]
    pub fn put_all<S: Simd>(&mut self, all: &[Bytes<S>]) {
        for &lanes in all {
            self.put(lanes);
        }
    }
}

struct Batches<'a, K> {
    kernel: &'a K,
    games: &'a Games,
    used: usize,
}

impl<K: Kernel> Vectorized for Batches<'_, K> {
    type Output = ByteColumns;

    /// Plays whole batches that cover the games, and drops the surplus at both ends.
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> ByteColumns {
        // A local copy lets the compiler mix the seed into its key once, and not for each batch.
        let seed = self.games.seed;
        let first = self.games.numbers.start;
        let surplus = ((first - 1) % GAMES_PER_GENERATOR) as usize;
        let end = surplus + self.games.count() as usize;
        let mut columns: ByteColumns =
            (0..self.used).map(|_| vec![0; end.next_multiple_of(Bytes::<S>::GAMES)]).collect();
        for offset in (0..end).step_by(Bytes::<S>::GAMES) {
            let batch = Batch::consecutive(simd, seed, first - surplus as u64 + offset as u64);
            self.kernel
                .play(batch, &mut ColumnWriter { left: columns.iter_mut(), first_game: offset });
        }
        for column in &mut columns {
            column.truncate(end);
            column.drain(..surplus);
        }
        columns
    }
}
