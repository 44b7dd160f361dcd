//! The SIMD kernel for matches, one in each lane. The single-game kernel plays each of their games.

use fearless_simd::Simd;
use simstats_core::{
    Batch, Batches, Bytes, ColumnWriter, Games, Kernel, Key, MatchLanes, MatchPool, STATE_BYTES,
    Vectorized, outlined, table,
};

use crate::engine::facts;
use crate::engine::kernel::*;
use crate::rules::{Ending, Rules, Scoring};

pub(crate) struct MatchKernel<'a> {
    rules: &'a Rules,
    scoring: Scoring,
    games: &'a DominoKernel,
    /// The facts that end each row of the log, or `None` if no log is written.
    logged: Option<&'a [facts::Key]>,
}

/// A match in each lane: its score, and what one game passes on to the next.
struct LaneSeries<S: Simd> {
    batch: Batch<S>,
    race: MatchLanes<S>,
    free_opener: Bytes<S>,
    /// The factor on the next game's points. The multiplied points fit a byte until 63 games in a
    /// row are tied.
    multiplier: Bytes<S>,
}

/// The number of bytes in a match's saved state: those of `MatchLanes`, then one for who opens the
/// next game and one for the points multiplier.
const SERIES_BYTES: usize = STATE_BYTES + 2;

impl<S: Simd> LaneSeries<S> {
    #[inline(always)]
    fn state(&self) -> [Bytes<S>; SERIES_BYTES] {
        let mut state = [self.multiplier; SERIES_BYTES];
        state[..STATE_BYTES].copy_from_slice(&self.race.state());
        state[STATE_BYTES] = self.free_opener;
        state
    }
}

/// A range of matches to play. After each game, the unfinished ones are regrouped into full
/// batches, so that few lanes idle.
pub(crate) struct MatchBlock<'a>(pub &'a MatchKernel<'a>, pub &'a Games);

impl Vectorized for MatchBlock<'_> {
    type Output = MatchPool<SERIES_BYTES>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let MatchBlock(kernel, block) = self;
        let seed = block.seed;
        let first = Batch::consecutive(simd, seed, 1);
        let mut pool = MatchPool::new(block, kernel.start(first).state());
        let (mut all, mut games) = (Vec::new(), Block::new(simd, Detail::Outcome));
        for _ in 0..WAYS {
            all.push(kernel.start(first));
        }
        let mut hand = 0;
        while pool.batches::<S>() > 0 {
            hand += 1;
            let batches = pool.batches::<S>();
            for first in (0..batches).step_by(WAYS) {
                let all = &mut all[..WAYS.min(batches - first)];
                for (batch, series) in (first..).zip(&mut *all) {
                    let (games, [race @ .., opener, multiplier]) = pool.load(simd, batch);
                    (series.free_opener, series.multiplier) = (opener, multiplier);
                    series.batch.games = games;
                    series.race.restore(&race);
                }
                kernel.play_games(Key::of_match_hand(seed, hand), all, &mut games);
                for (batch, series) in (first..).zip(all) {
                    pool.store(batch, series.state());
                }
            }
            pool.regroup();
        }
        pool
    }
}

/// Plays each batch of matches from start to end in the same lanes, to record how each match went.
/// A finished match's lane idles.
impl Kernel for MatchKernel<'_> {
    #[inline(always)]
    fn play<S: Simd>(&self, mut batches: Batches<S>, columns: &mut ColumnWriter) {
        let detail = if self.logged.is_some() { Detail::Steps } else { Detail::Outcome };
        let (mut all, mut games) = (Vec::new(), Block::new(batches.simd, detail));
        // A logged batch plays alone, since the rows of several would not fit the CPU's cache.
        let ways = if self.logged.is_some() { 1 } else { WAYS };
        while !batches.numbers.is_empty() {
            for batch in batches.by_ref().take(ways) {
                let mut series = self.start(batch);
                series.race.is_followed = true;
                all.push(series);
            }
            loop {
                let mut key = None;
                for series in &mut all {
                    key = series.race.next_hand().or(key);
                }
                let Some(key) = key else { break };
                self.play_games(key, &mut all, &mut games);
            }
            for series in all.drain(..) {
                columns.log::<S>(&mut games.rows);
                columns.end_batch(&series.race.pack());
            }
        }
    }
}

impl<'a> MatchKernel<'a> {
    /// The kernel for matches, or `None` if the rules are for single games.
    pub fn new(games: &'a DominoKernel, logged: Option<&'a [facts::Key]>) -> Option<Self> {
        Some(MatchKernel { rules: &games.rules, scoring: games.rules.scoring?, games, logged })
    }

    pub fn target(&self) -> u32 {
        self.rules.target_of(self.scoring)
    }

    /// Plays the next game in each batch that has a match running. `key` selects that game's random
    /// stream.
    #[inline(always)]
    fn play_games<S: Simd>(&self, key: Key, all: &mut [LaneSeries<S>], block: &mut Block<S>) {
        let simd = all[0].batch.simd;
        outlined!(simd, {
            block.used = 0;
            for &LaneSeries { batch, ref race, free_opener, .. } in &*all {
                if race.running.any() {
                    let start = LaneStart { free_opener, wanted: race.running, score: &race.score };
                    self.games.add_batch(batch, key, start, block);
                }
            }
            self.games.play_block(simd, block);
            let mut played = block.slots.iter();
            for series in all {
                if series.race.running.any()
                    && let Some(game) = played.next()
                {
                    let record = &self.games.record(game);
                    let points = self.conclude(series, record);
                    if let Some(logged) = self.logged {
                        Finished { rules: self.rules, record, game }.code(logged, &mut block.rows);
                        series.race.code_score(points, &mut block.rows);
                    }
                }
            }
        });
    }

    #[inline(always)]
    fn start<S: Simd>(&self, batch: Batch<S>) -> LaneSeries<S> {
        let race = MatchLanes::new(batch, self.rules.first_score(), self.target());
        let free_opener = Bytes::splat(batch.simd, NOBODY);
        LaneSeries { batch, race, free_opener, multiplier: Bytes::splat(batch.simd, 1) }
    }

    /// Adds a finished game's points to each match's score, and sets up the next game. Returns
    /// those points.
    #[inline(always)]
    fn conclude<S: Simd>(&self, series: &mut LaneSeries<S>, record: &LaneRecord<S>) -> Bytes<S> {
        let (opener, line, verdict) = (record.first.opener, &record.line, &record.verdict);
        if series.race.is_followed {
            series.race.note_seats(opener, line.last_seat(self.rules.players));
        }
        let ending = verdict.ending;
        let tied = ending.equals(Ending::Tied as u8);
        let second_won = (verdict.winners & 1).equals(0);
        let points;
        match self.scoring {
            Scoring::Pernambuco => {
                let usual = record.last_tile().max(1);
                points = times(series.multiplier, usual);
                series.multiplier = tied.select(series.multiplier + 1, 1);
                series.free_opener = tied.select(NOBODY, first_from(opener, verdict.best));
            }
            Scoring::Latin => {
                points = second_won.select(verdict.pips[0], verdict.pips[1]);
                series.free_opener = (opener + 1) & (self.rules.players - 1) as u8;
            }
        }
        let blocks = ending.min(1);
        series.race.end_hand([!second_won & !tied, second_won & !tied], points, blocks);
        points.only(!tied)
    }
}

/// `value` times a `factor` of up to 4, by addition, since no instruction multiplies bytes.
#[inline(always)]
fn times<S: Simd>(value: Bytes<S>, factor: Bytes<S>) -> Bytes<S> {
    let mut product = value;
    for term in 1..4 {
        product = product + value.only(factor.exceeds(term));
    }
    product
}

/// The index of the first of the `seats` to play, counting from the opener.
#[inline(always)]
fn first_from<S: Simd>(opener: Bytes<S>, seats: Bytes<S>) -> Bytes<S> {
    const FROM: [u8; 16] = table!(seat => 15u32 << seat & 15);
    const FIRST: [u8; 16] = table!(seats => (seats as u8).trailing_zeros() % 4);
    let from_opener = seats & opener.look_up(&FROM);
    from_opener.equals(0).select(seats, from_opener).look_up(&FIRST)
}
