//! Plays ranges of game numbers, on all cores or on the calling thread.
//!
//! [`Job`] is the one loop that plays games, for the library, the program and the bindings.

mod pool;

use std::fmt;
use std::ops::{ControlFlow, Range, RangeInclusive};
use std::sync::Mutex;

pub use pool::*;

use crate::*;

/// The target size of the log for one chunk of games. Smaller chunks would wake threads too often.
/// Larger ones would cost memory, since each thread has a few in flight.
const CHUNK_BYTES: u64 = 1 << 22;

/// How many games to play, from which seed. Threads and the engine never change the report.
///
/// ```
/// use simstats::{Run, truco};
///
/// let game = truco::Truco::new(truco::Rules::new(2), &["thrifty".parse()?])?;
/// let run = Run::new(10_000, 7);
/// assert_eq!(run.threads(1).play(&game)?, run.threads(3).play(&game)?);
/// # Ok::<(), simstats::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Run {
    pub(crate) games: u64,
    pub(crate) seed: u64,
    pub(crate) threads: Option<usize>,
    pub(crate) engine: Engine,
    pub(crate) confidence: f64,
}

impl Run {
    /// Games 1 to `games` of `seed`, on all cores and the fastest engine, with 95% intervals.
    pub fn new(games: u64, seed: u64) -> Run {
        let confidence = Confidence::default().level();
        Run { games, seed, threads: None, engine: Engine::default(), confidence }
    }

    /// Sets the number of threads. At most eight for each core are started.
    pub fn threads(self, threads: usize) -> Run {
        Run { threads: Some(threads), ..self }
    }

    /// Sets the engine.
    pub fn engine(self, engine: Engine) -> Run {
        Run { engine, ..self }
    }

    /// Sets the confidence of the intervals, such as 0.99.
    pub fn confidence(self, confidence: f64) -> Run {
        Run { confidence, ..self }
    }

    /// Plays the games. Of several errors, the one from the lowest game number is returned.
    pub fn play(&self, game: &dyn Game) -> Result<Report> {
        let mut job = Job::new(*self, &[game])?;
        job.play(|_| ControlFlow::Continue(()))?;
        Ok(job.reports.swap_remove(0))
    }
}

/// A run of one or more setups (games with their rules and strategies). It can report progress, and
/// be stopped, split into shards and resumed.
///
/// All its setups advance together, so at any moment their reports cover the same unbroken range of
/// games. However it is split or interrupted, it ends with the same reports.
/// examples/stop_and_resume.rs shows more.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use simstats::truco::{Rules, Truco};
/// use simstats::{Job, Run};
///
/// let alone = Truco::new(Rules::new(2), &["thrifty".parse()?])?;
/// let in_pairs = Truco::new(Rules::new(4), &["thrifty".parse()?])?;
/// let mut job = Job::new(Run::new(10_000, 7), &[&alone, &in_pairs])?.shard(1, 4)?;
/// job.play(|progress| {
///     println!("{} of {}", progress.played, progress.total);
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(job.reports()[1].row("win", "1").unwrap().trials, 2_500);
/// # Ok::<(), simstats::Error>(())
/// ```
#[must_use]
pub struct Job<'a> {
    run: Run,
    games: Vec<&'a dyn Game>,
    /// The numbers of the games that this job covers. The first `played` are already in the
    /// reports.
    numbers: Range<u64>,
    played: u64,
    serial_chunk: Option<u64>,
    reports: Vec<Report>,
}

/// The state of a [`Job`], as its observer sees it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The number of games played so far for each setup, including any from before a resume.
    pub played: u64,
    /// The games that each setup will have played in the end.
    pub total: u64,
    /// The reports so far, in the order of the setups.
    pub reports: &'a [Report],
}

impl<'a> Job<'a> {
    /// A job that plays the whole `run` once for each of the setups in `games`.
    pub fn new(run: Run, games: &[&'a dyn Game]) -> Result<Job<'a>> {
        let planned = run.games;
        require!((1..=MAX_GAMES).contains(&planned), "a run has 1 to 10^15 games, not {planned}");
        require!(!games.is_empty(), "a job needs at least one game");
        let confidence = Confidence::new(run.confidence)?;
        let blank = |setup| Report { setup, span: None, tally: Tally::new(), confidence };
        let reports = games.iter().map(|game| blank(game.setup())).collect();
        let (games, numbers) = (games.to_vec(), 1..planned + 1);
        let mut job = Job { run, games, numbers, played: 0, serial_chunk: None, reports };
        job.mark_played(0);
        Ok(job)
    }

    /// Plays only the games with these numbers, counted from 1. Their reports are partial, and
    /// `simstats merge` joins them with the others.
    pub fn range(mut self, numbers: RangeInclusive<u64>) -> Result<Job<'a>> {
        let (first, last) = numbers.into_inner();
        let planned = self.run.games;
        let is_part = 1 <= first && first <= last && last <= planned;
        require!(is_part, "games {first} to {last} are no part of a run of {planned}");
        require!(self.played == 0, "a job takes its range before it resumes or plays");
        self.numbers = first..last + 1;
        self.mark_played(0);
        Ok(self)
    }

    /// Cuts the run into `of` nearly equal parts, and plays only part `number`, counted from 1.
    pub fn shard(self, number: u64, of: u64) -> Result<Job<'a>> {
        let planned = self.run.games;
        let exists = 1 <= number && number <= of && of <= planned;
        require!(exists, "a run of {planned} games has no shard {number} of {of}");
        self.range(shard_games(planned, number, of))
    }

    /// Continues from saved `reports`. They must have the same setups and seed, and cover the first
    /// games of this job. They may come from a shorter run.
    pub fn resume(self, reports: &[Report]) -> Result<Job<'a>> {
        self.resumed_from(reports).map_err(|mismatch| invalid!("the run to resume {mismatch}"))
    }

    /// Makes the job play on the calling thread, `chunk` games at a time, without reading a clock.
    /// That suits WebAssembly in a browser, which has neither threads nor `Instant`.
    pub fn serial(self, chunk: u64) -> Job<'a> {
        Job { serial_chunk: Some(chunk.max(1)), ..self }
    }

    /// Plays the games that are left. `observer` is called on the calling thread after each chunk
    /// of games, and every 50 ms while waiting for one. It may stop the job.
    ///
    /// Of several errors, the one from the lowest game number is returned. After a stop or an
    /// error, the reports keep the chunks that were finished, and calling `play` again continues.
    pub fn play(&mut self, observer: impl FnMut(Progress) -> ControlFlow<()>) -> Result {
        let play = |game: &dyn Game, chunk: &Games| Ok((game.tally(chunk)?, ()));
        self.play_with(u64::MAX, play, |()| ControlFlow::Continue(()), observer)
    }

    /// Whether all its games have been played.
    pub fn is_finished(&self) -> bool {
        self.unplayed().count() == 0
    }

    /// The reports so far, in the order of the setups.
    pub fn reports(&self) -> &[Report] {
        &self.reports
    }
}

#[doc(hidden)]
impl<'a> Job<'a> {
    pub fn progress(&self) -> Progress<'_> {
        let total = self.numbers.end - self.numbers.start;
        Progress { played: self.played, total, reports: &self.reports }
    }

    /// Like [`Job::resume`], but the error is the end of a sentence about the saved run, such as
    /// "has the seed 1, not 2". `earlier` must have exactly the job's setups, and its first games.
    pub fn resumed_from(mut self, earlier: &[Report]) -> Result<Job<'a>, String> {
        if let Some(setup) = first_unknown(earlier, &self.reports) {
            return Err(tr!("holds another setup ({setup})"));
        }
        if let Some(setup) = first_unknown(&self.reports, earlier) {
            return Err(tr!("lacks a setup of this run ({setup})"));
        }
        let span = earlier.first().and_then(|report| report.span);
        let span = span.filter(|&span| earlier.iter().all(|report| report.span == Some(span)));
        let span = span.ok_or_else(|| tr!("does not hold one sampled run"))?;
        let [saved, asked] = [span.seed, self.run.seed].map(seed_text);
        require!(span.seed == self.run.seed, "has the seed {saved}, not {asked}");
        let is_start = span.first_game == self.numbers.start && span.last_game() < self.numbers.end;
        let [saved, asked] = [&(span.first_game..span.last_game() + 1), &self.numbers].map(spanned);
        require!(is_start, "holds games {saved}, but this run is of games {asked}");
        for report in &mut self.reports {
            if let Some(saved) = earlier.iter().find(|saved| saved.setup == report.setup) {
                report.tally = saved.tally.clone();
            }
        }
        self.mark_played(span.games);
        Ok(self)
    }

    /// Plays the games that are left. `play` returns a chunk's tally and an extra output, such as
    /// its log. That output goes to `keep`, and the chunk is counted only if `keep` continues.
    pub(crate) fn play_with<T: Send>(
        &mut self,
        largest_chunk: u64,
        play: impl Fn(&dyn Game, &Games) -> Result<(Tally, T)> + Sync,
        mut keep: impl FnMut(T) -> ControlFlow<()>,
        mut observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result {
        let games = self.games.clone();
        let (unplayed, threads) = (self.unplayed(), self.run.threads);
        // Each group of a `--by` run has a tally of its own to make and to add up.
        let overhead = if self.reports[0].setup.has(BY) { 20 } else { 1 };
        let largest = self.serial_chunk.unwrap_or(largest_chunk);
        let first = games.iter().map(|game| game.first_chunk()).min();
        let first = first.filter(|_| self.run.engine != Engine::SCALAR).unwrap_or(1).min(largest);
        let chunking = Chunking { setups: games.len(), overhead, first, largest };
        let pool = if self.serial_chunk.is_some() { Pool::serial() } else { Pool::new(threads)? };
        let play_chunk = |setup: usize, chunk: &Games| unless_failed(play(games[setup], chunk));
        let mut take = |step: PoolEvent<(Tally, T)>| {
            if let PoolEvent::Played(chunk, results) = step {
                let (tallies, by_products): (Vec<Tally>, Vec<T>) = results.into_iter().unzip();
                by_products.into_iter().try_for_each(&mut keep)?;
                for (report, tally) in self.reports.iter_mut().zip(tallies) {
                    report.tally.add(tally);
                }
                self.mark_played(self.played + chunk.count());
            }
            observer(self.progress())
        };
        pool.in_order(&unplayed, chunking, &play_chunk, &mut take)
    }

    /// Changes the run's length to `games`, which must be no fewer than were played.
    pub(crate) fn plan(&mut self, games: u64) {
        (self.run.games, self.numbers) = (games, 1..games + 1);
        self.mark_played(self.played);
    }

    fn unplayed(&self) -> Games {
        let numbers = self.numbers.start + self.played..self.numbers.end;
        Games { seed: self.run.seed, numbers, engine: self.run.engine }
    }

    fn mark_played(&mut self, games: u64) {
        self.played = games;
        let Run { seed, games: planned_games, .. } = self.run;
        for report in &mut self.reports {
            report.span = Some(Span { seed, first_game: self.numbers.start, games, planned_games });
        }
    }

    /// Like [`Job::play`], but sequential comparisons are tested after 50, 100, 200… deals, and
    /// stop as soon as all of them have a significant winner.
    pub fn play_as_needed(&mut self, mut watch: impl FnMut(Progress) -> ControlFlow<()>) -> Result {
        if !self.reports()[0].setup.has(SEQUENTIAL) {
            return self.play(watch);
        }
        let most = self.progress().total;
        loop {
            let look = next_look(self.progress().played).min(most);
            self.plan(look);
            let played = self.play(|progress| watch(Progress { total: most, ..progress }));
            if played.is_err() || !self.is_finished() {
                self.plan(most);
                return played;
            }
            let pairings = self.reports().len();
            if look == most || self.reports.iter().all(|report| report.is_decided(pairings)) {
                return Ok(());
            }
        }
    }

    /// Like [`Job::play`], with a log, for a job whose only setup is `game`. `write` gets each
    /// chunk's rows in order. A chunk is counted only after `write` accepts it, so the log and the
    /// report always hold the same games.
    pub fn play_logged(
        &mut self,
        game: &dyn Simulation,
        blank: &Log,
        mut write: impl FnMut(&mut Log) -> ControlFlow<()>,
        observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result {
        // Logs are reused, since allocating one for each chunk would take longer than playing it.
        let spare = Mutex::new(Vec::new());
        let spare = || spare.lock().expect("nothing panics while it is held");
        let play = |_: &dyn Game, chunk: &Games| {
            let mut log = spare().pop().unwrap_or_else(|| blank.clone());
            Ok((game.tally_and_log(chunk, &mut log)?, log))
        };
        let keep = |mut log: Log| {
            let flow = write(&mut log);
            log.clear();
            spare().push(log);
            flow
        };
        self.play_with(CHUNK_BYTES / game.usual_row_bytes(), play, keep, observer)
    }
}

impl fmt::Debug for Job<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Job { run, reports, .. } = self;
        f.debug_struct("Job").field("run", run).field("reports", reports).finish_non_exhaustive()
    }
}

/// The name of the first setup of `reports` that is not among those `known`.
fn first_unknown(reports: &[Report], known: &[Report]) -> Option<String> {
    let is_known = |report: &Report| known.iter().any(|other| other.setup == report.setup);
    let unknown = reports.iter().find(|report| !is_known(report))?;
    let Setup { game, players, hand_size, strategies, rules, .. } = &unknown.setup;
    Some(tr!("{game}, {players} players, hand size {hand_size}, {strategies}, {rules}"))
}

fn spanned(numbers: &Range<u64>) -> String {
    tr!("{low} to {high}", low = grouped(numbers.start), high = grouped(numbers.end - 1))
}

/// The number of the first of `games` that is counted in the report's row for `metric` and `level`,
/// such as the first blocked game.
pub fn first_game_counted(
    threads: &Pool,
    game: &dyn Game,
    games: &Games,
    (metric, level): (&str, &str),
) -> Result<Option<u64>> {
    let occurs = |games: &Games| Ok(unless_failed(game.tally(games))?.count(metric, level) > 0);
    let mut found = None;
    threads.watch.expect_steps(games.count());
    // A browser has no clock to size chunks by. Small ones keep it from playing far past the hit.
    let largest = if cfg!(target_family = "wasm") { 128 } else { u64::MAX };
    let mut take = |step: PoolEvent<bool>| {
        match step {
            PoolEvent::Played(chunk, occurs) if occurs == [true] => found = Some(chunk.numbers),
            PoolEvent::Played(chunk, _) => threads.watch.advance(chunk.count()),
            PoolEvent::Waiting => {}
        }
        let goes_on = found.is_none() && threads.ensure_running().is_ok();
        if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let chunking = Chunking::up_to(largest);
    threads.in_order(games, chunking, &|_, chunk| occurs(chunk), &mut take)?;
    threads.ensure_running()?;
    let Some(mut numbers) = found else { return Ok(None) };
    while numbers.end - numbers.start > 1 {
        let middle = numbers.start.midpoint(numbers.end);
        let is_earlier = occurs(&games.part(numbers.start..middle))?;
        numbers = if is_earlier { numbers.start..middle } else { middle..numbers.end };
    }
    Ok(Some(numbers.start))
}
