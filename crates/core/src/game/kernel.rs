//! Runs a kernel (a SIMD engine) over a range of games, one batch at a time, and collects its
//! output as columns with a byte for each game.

use std::ops::Range;

use fearless_simd::Simd;

use crate::*;

/// Columns of bytes, each with one byte for every game of a range.
pub type ByteColumns = Vec<Vec<u8>>;

/// The SIMD engine of domino or truco. It plays a batch of games at once, one in each byte lane.
pub trait Kernel: Sized {
    /// Plays the `batches` in order, and writes each game's output to `columns`, one byte in each.
    fn play<S: Simd>(&self, batches: Batches<S>, columns: &mut ColumnWriter);

    /// Plays `games`, and keeps the first `used` columns of output, but for those that go to the
    /// `sinks`. Returns `None` if `games` asks for the scalar engine.
    fn output(&self, games: &Games, used: usize, sinks: Sinks) -> Option<ByteColumns> {
        games.engine.run(KernelRun { kernel: self, games, used, sinks })
    }
}

/// The consumers of a kernel's output, which take each batch while it is still in the CPU's cache.
#[derive(Default)]
pub struct Sinks<'a> {
    /// A counter for each byte of a single game's outcome. A counted byte gets no column.
    pub counters: &'a mut [ByteCounter],
    pub log: Option<&'a mut dyn FnMut(CodedBatch)>,
}

/// The log's rows of a batch, and which games those are.
pub struct CodedBatch<'a> {
    pub(crate) rows: &'a CodedRows,
    /// The number of the batch's first game.
    pub(crate) first: u64,
    /// The number of games in a batch, which is a power of two.
    pub(crate) width: usize,
}

/// An iterator over the SIMD batches that cover a range of games. The first and the last batch may
/// include games outside the range.
pub struct Batches<S: Simd> {
    pub simd: S,
    pub seed: u64,
    /// The numbers of the games left to play, starting with the first game of the next batch.
    pub numbers: Range<u64>,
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
    sinks: Sinks<'a>,
    /// The number of the game at index 0.
    first_number: u64,
    /// The index of the current batch's first game, and those of the games that were asked for.
    first_game: usize,
    wanted: Range<usize>,
}

impl ColumnWriter<'_> {
    /// Passes on the current batch's `rows` of the log, and empties them.
    #[inline(always)]
    pub fn log<S: Simd>(&mut self, rows: &mut CodedRows) {
        if let Some(log) = &mut self.sinks.log {
            let first = self.first_number + self.first_game as u64;
            log(CodedBatch { rows, first, width: Bytes::<S>::GAMES });
            rows.clear();
        }
    }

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
            match self.sinks.counters.get_mut(column) {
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

struct KernelRun<'a, 'b, K> {
    kernel: &'a K,
    games: &'a Games,
    used: usize,
    sinks: Sinks<'b>,
}

impl<K: Kernel> Vectorized for KernelRun<'_, '_, K> {
    type Output = ByteColumns;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> ByteColumns {
        let (Games { seed, numbers, .. }, sinks) = (self.games, self.sinks);
        let surplus = (numbers.start - 1) % GAMES_PER_GENERATOR;
        let first_number = numbers.start - surplus;
        let wanted = surplus as usize..(surplus + self.games.count()) as usize;
        let blank = |_| vec![0; wanted.end + Bytes::<S>::GAMES];
        let columns = (sinks.counters.len()..self.used).map(blank).collect();
        let mut writer = ColumnWriter { columns, sinks, first_number, first_game: 0, wanted };
        let batches = Batches { simd, seed: *seed, numbers: first_number..numbers.end };
        self.kernel.play(batches, &mut writer);
        for column in &mut writer.columns {
            column.truncate(writer.wanted.end);
            column.drain(..writer.wanted.start);
        }
        writer.columns
    }
}
