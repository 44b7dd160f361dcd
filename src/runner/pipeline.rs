//! Cuts a run into chunks, plays them in parallel and hands them back in order.
//!
//! The order gives an unbroken prefix at any moment, for logs, checkpoints and interruptions. Only
//! a few chunks are in flight, so memory is constant. Their size follows the clock, as one game may
//! take a nanosecond or a second, but no result depends on where the cuts fall.

use std::collections::VecDeque;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{failed, require};
use crate::language::Wording;
use crate::{Error, Games};

const CHUNKS_IN_FLIGHT_PER_THREAD: usize = 4;
/// A lucky short chunk must not lead to a huge one.
const MAX_GROWTH: f64 = 32.0;

/// How long the caller may go without a word.
const LONGEST_SILENCE: Duration = Duration::from_millis(50);

/// What the caller hears.
pub(crate) enum Step<T> {
    Played(Games, T),
    /// The next chunk is not ready yet.
    Waiting,
}

/// As [`Workers::in_order`], on the calling thread and in chunks of a fixed size.
pub(super) fn in_turn<T>(
    games: &Games,
    size: u64,
    play: impl Fn(&Games, &AtomicBool) -> Result<T, Error>,
    mut take: impl FnMut(Step<T>) -> ControlFlow<()>,
) -> Result<(), Error> {
    let (mut first, end) = (games.numbers.start, games.numbers.end);
    while first < end {
        let chunk = games.part(first..end.min(first.saturating_add(size)));
        first = chunk.numbers.end;
        let played = play(&chunk, &AtomicBool::new(false))?;
        if take(Step::Played(chunk, played)).is_break() {
            break;
        }
    }
    Ok(())
}

pub(crate) struct Workers {
    pub(super) pool: ThreadPool,
    /// How long a chunk should take: short enough to stop soon, long enough to hide its overhead.
    chunk_time: Duration,
    largest_chunk: u64,
}

impl Workers {
    pub const MAX_THREADS: usize = 1024;

    /// `None` is one thread for each core.
    pub fn new(threads: Option<usize>) -> Result<Workers, Error> {
        threads.map(Workers::check).transpose()?;
        let wording = Wording::current();
        let pool = ThreadPoolBuilder::new()
            .start_handler(move |_| wording.adopt())
            .num_threads(Workers::threads_for(threads))
            .build();
        let pool =
            pool.map_err(|cause| failed!("could not start the threads ({cause}); ask for fewer"))?;
        Ok(Workers { pool, chunk_time: Duration::from_millis(10), largest_chunk: u64::MAX })
    }

    /// Makes chunks longer, for as many setups as will share each.
    pub fn sharing(self, setups: usize) -> Workers {
        Workers { chunk_time: self.chunk_time * setups.min(20) as u32, ..self }
    }

    pub fn at_most(self, largest_chunk: u64) -> Workers {
        Workers { largest_chunk, ..self }
    }

    pub fn check(threads: usize) -> Result<(), Error> {
        require!(
            (1..=Workers::MAX_THREADS).contains(&threads),
            "a run has 1 to {most} threads, not {threads}",
            most = Workers::MAX_THREADS
        );
        Ok(())
    }

    /// How many threads are started when so many are asked for.
    pub fn threads_for(asked: Option<usize>) -> usize {
        // More would add nothing, and spend seconds looking for work to steal from each other.
        const MOST_FOR_EACH_CORE: usize = 8;
        let cores = Workers::cores();
        asked.unwrap_or(cores).min(MOST_FOR_EACH_CORE * cores)
    }

    pub fn cores() -> usize {
        std::thread::available_parallelism().map_or(1, NonZero::get).min(Workers::MAX_THREADS)
    }

    fn threads(&self) -> usize {
        self.pool.current_num_threads()
    }

    /// Runs `play` on chunks of `games`, and gives each result to `take` on the calling thread.
    /// `play` also gets a flag that is set once its result is not wanted any more.
    pub fn in_order<T: Send>(
        &self,
        games: &Games,
        play: impl Fn(&Games, &AtomicBool) -> Result<T, Error> + Sync,
        mut take: impl FnMut(Step<T>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let play = &play;
        let stopped = &AtomicBool::new(false);
        self.pool.in_place_scope_fifo(|scope| {
            let mut in_flight = VecDeque::new();
            let mut unplayed = games.numbers.clone();
            let mut size = 1;
            let result = loop {
                while in_flight.len() < CHUNKS_IN_FLIGHT_PER_THREAD * self.threads()
                    && !unplayed.is_empty()
                {
                    let first = unplayed.start;
                    unplayed.start += self.tapered(size, unplayed.end - first);
                    let chunk = games.part(first..unplayed.start);
                    let (sender, receiver) = mpsc::sync_channel(1);
                    in_flight.push_back(receiver);
                    scope.spawn_fifo(move |_| {
                        if !stopped.load(Ordering::Relaxed) {
                            let start = Instant::now();
                            let played = play(&chunk, stopped);
                            // Nobody listens any more if the run has stopped.
                            let _ = sender.send((chunk, played, start.elapsed()));
                        }
                    });
                }
                let Some(next) = in_flight.front() else { break Ok(()) };
                let step = match next.recv_timeout(LONGEST_SILENCE) {
                    Ok((chunk, Ok(played), elapsed)) => {
                        in_flight.pop_front();
                        size = self.next_size(chunk.count(), elapsed);
                        Step::Played(chunk, played)
                    }
                    Ok((_, Err(error), _)) => break Err(error),
                    Err(RecvTimeoutError::Timeout) => Step::Waiting,
                    // `play` has panicked, and the scope passes that on.
                    Err(RecvTimeoutError::Disconnected) => break Ok(()),
                };
                if take(step).is_break() {
                    break Ok(());
                }
            };
            stopped.store(true, Ordering::Relaxed);
            result
        })
    }

    fn next_size(&self, size: u64, elapsed: Duration) -> u64 {
        let growth = self.chunk_time.div_duration_f64(elapsed).min(MAX_GROWTH);
        ((size as f64 * growth) as u64).clamp(1, self.largest_chunk)
    }

    /// Chunks shrink near the end, so that all threads finish together.
    fn tapered(&self, size: u64, left: u64) -> u64 {
        let share = left / (2 * self.threads() as u64);
        share.clamp(size.div_ceil(16), size).min(left)
    }
}
