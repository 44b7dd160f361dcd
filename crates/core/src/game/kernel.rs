//! Runs a kernel (a SIMD engine) over a range of games, one batch at a time, and collects its
//! output as columns with a byte for each game.

use std::ops::Range;

use fearless_simd::Simd;

use crate::{
    Batch, ByteCounter, Bytes, CodedRow, GAMES_PER_GENERATOR, Games, Vectorized, WIDEST_BATCH,
};

/// Columns of bytes, each with one byte for every game of a range.
pub type ByteColumns = Vec<Vec<u8>>;

/// The SIMD engine of domino or truco. It plays a batch of games at once, one in each byte lane.
pub trait Kernel: Sized {
    /// Plays the `batches` in order, and writes each game's output to `columns`, one byte in each.
    fn play<S: Simd>(&self, batches: Batches<S>, columns: &mut ColumnWriter);

    /// Plays `games`, and keeps the first `used` columns of output, or only counts them if there are
    /// `counters`. Returns `None` if `games` asks for the scalar engine.
    fn output(
        &self,
        games: &Games,
        used: usize,
        counters: &mut [ByteCounter],
    ) -> Option<KernelOutput> {
        games.engine.run(KernelRun { kernel: self, games, used, counters })
    }
}

/// All that a kernel gives of a range of games.
pub struct KernelOutput {
    pub columns: ByteColumns,
    /// The log's rows of each batch, if they were asked for: one, or one for each hand of a match.
    rows: Vec<Vec<CodedRow>>,
    /// The number of the first batch's first game.
    first: u64,
    /// The number of games in a batch, which is a power of two.
    width: usize,
}

impl KernelOutput {
    /// The rows of the batch that played game `number`, the game's lane, and the number of lanes.
    #[inline]
    pub(crate) fn rows_of(&self, number: u64) -> (&[CodedRow], usize, usize) {
        let (index, half) = ((number - self.first) as usize, self.width / 2);
        // The even lanes hold the first half of a batch's games.
        let lane = 2 * (index & (half - 1)) + usize::from(index & half != 0);
        (&self.rows[index >> self.width.trailing_zeros()], lane, self.width)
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
pub struct ColumnWriter<'a> {
    columns: ByteColumns,
    counters: &'a mut [ByteCounter],
    /// The index of the current batch's first game, and those of the games that were asked for.
    first_game: usize,
    wanted: Range<usize>,
    /// The log's rows of each batch so far.
    pub rows: Vec<Vec<CodedRow>>,
}

impl ColumnWriter<'_> {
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
        let end = self.first_game + Bytes::<S>::GAMES;
        let is_whole = self.wanted.start <= self.first_game && end <= self.wanted.end;
        for (column, &lanes) in first.iter().enumerate() {
            match self.counters.get_mut(column) {
                Some(counter) if is_whole => counter.add_batch(lanes),
                Some(counter) => {
                    let mut games = [0; WIDEST_BATCH];
                    lanes.store(&mut games);
                    let to = self.wanted.end.min(end) - self.first_game;
                    counter.add(&games[self.wanted.start.saturating_sub(self.first_game)..to]);
                }
                None => self.put(column, lanes),
            }
        }
        self.first_game = end;
    }
}

struct KernelRun<'a, K> {
    kernel: &'a K,
    games: &'a Games,
    used: usize,
    counters: &'a mut [ByteCounter],
}

impl<K: Kernel> Vectorized for KernelRun<'_, K> {
    type Output = KernelOutput;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> KernelOutput {
        let batches = Batches::new(simd, self.games);
        let (first, width) = (batches.numbers.start, Bytes::<S>::GAMES);
        let surplus = (self.games.numbers.start - first) as usize;
        let end = surplus + self.games.count() as usize;
        let columns = blank_columns(self.used - self.counters.len(), end.next_multiple_of(width));
        let (counters, wanted) = (self.counters, surplus..end);
        let mut writer =
            ColumnWriter { columns, counters, first_game: 0, wanted, rows: Vec::new() };
        self.kernel.play(batches, &mut writer);
        let columns = trimmed_columns(writer.columns, surplus..end);
        KernelOutput { columns, rows: writer.rows, first, width }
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
