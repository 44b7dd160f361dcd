//! Runs a kernel (a SIMD engine) over a range of games, one batch at a time, and collects its
//! output as columns with a byte for each game.

use std::ops::Range;

use fearless_simd::Simd;

use crate::{Batch, Bytes, GAMES_PER_GENERATOR, Games, Vectorized};

/// Columns of bytes, each with one byte for every game of a range.
pub type ByteColumns = Vec<Vec<u8>>;

/// The SIMD engine of domino or truco. It plays a batch of games at once, one in each byte lane.
pub trait Kernel: Sized {
    /// Plays the `batches` in order, and writes each game's output to `columns`, one byte in each.
    fn play<S: Simd>(&self, batches: Batches<S>, columns: &mut ColumnWriter);

    /// Plays `games` and returns the first `used` columns of output, or `None` if `games` asks for
    /// the scalar engine.
    fn columns(&self, games: &Games, used: usize) -> Option<ByteColumns> {
        games.engine.run(KernelRun { kernel: self, games, used })
    }
}

/// An iterator over the SIMD batches that cover a range of games. The first and the last batch may
/// include games outside the range.
pub struct Batches<S: Simd> {
    pub simd: S,
    pub seed: u64,
    /// The numbers of the games left to play, starting with the first game of the next batch.
    pub numbers: Range<u64>,
}

impl<S: Simd> Batches<S> {
    #[inline(always)]
    pub fn new(simd: S, Games { seed, numbers, .. }: &Games) -> Self {
        let first = numbers.start - (numbers.start - 1) % GAMES_PER_GENERATOR;
        Batches { simd, seed: *seed, numbers: first..numbers.end }
    }
}

impl<S: Simd> Iterator for Batches<S> {
    type Item = Batch<S>;

    #[inline(always)]
    fn next(&mut self) -> Option<Batch<S>> {
        let first = self.numbers.next()?;
        self.numbers.start = first + Bytes::<S>::GAMES as u64;
        Some(Batch::consecutive(self.simd, self.seed, first))
    }
}

/// The columns that a kernel fills, batch by batch.
pub struct ColumnWriter {
    columns: ByteColumns,
    first_game: usize,
}

impl ColumnWriter {
    /// Writes the current batch's part of one column, unless the caller does not want that column.
    #[inline(always)]
    pub fn put<S: Simd>(&mut self, column: usize, lanes: Bytes<S>) {
        if let Some(column) = self.columns.get_mut(column) {
            lanes.store(&mut column[self.first_game..]);
        }
    }

    /// Writes the current batch's values for the leading columns, `first[i]` to column `i`, and
    /// moves on to the next batch.
    #[inline(always)]
    pub fn end_batch<S: Simd>(&mut self, first: &[Bytes<S>]) {
        for (column, &lanes) in first.iter().enumerate() {
            self.put(column, lanes);
        }
        self.first_game += Bytes::<S>::GAMES;
    }
}

struct KernelRun<'a, K> {
    kernel: &'a K,
    games: &'a Games,
    used: usize,
}

impl<K: Kernel> Vectorized for KernelRun<'_, K> {
    type Output = ByteColumns;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> ByteColumns {
        let batches = Batches::new(simd, self.games);
        let surplus = (self.games.numbers.start - batches.numbers.start) as usize;
        let end = surplus + self.games.count() as usize;
        let columns = blank_columns(self.used, end.next_multiple_of(Bytes::<S>::GAMES));
        let mut writer = ColumnWriter { columns, first_game: 0 };
        self.kernel.play(batches, &mut writer);
        trimmed_columns(writer.columns, surplus..end)
    }
}

fn blank_columns(columns: usize, games: usize) -> ByteColumns {
    (0..columns).map(|_| vec![0; games]).collect()
}

fn trimmed_columns(mut columns: ByteColumns, games: Range<usize>) -> ByteColumns {
    for column in &mut columns {
        column.truncate(games.end);
        column.drain(..games.start);
    }
    columns
}
