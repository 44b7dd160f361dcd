//! Cuts a run into chunks, plays them in parallel and hands them back in order.
//!
//! So the finished games always form an unbroken prefix of the run, as logs, checkpoints and
//! interruptions need. Only a few chunks are in flight, so memory is constant. A chunk's size
//! adapts to the measured speed, as one game may take a nanosecond or a second, but no result
//! depends on where the cuts fall.

use std::collections::VecDeque;
use std::num::NonZero;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::RecvTimeoutError;
use std::sync::{Arc, Mutex, OnceLock, mpsc};
use std::time::{Duration, Instant};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use crate::{Error, Games, Locale, Result, failed, require};

/// The time that a task, which plays one setup for one chunk, should take: short enough to stop soon,
/// and long enough to hide its overhead.
const TASK_TIME: Duration = Duration::from_millis(10);
/// The most time that all the tasks of a chunk should take, since only whole chunks are kept.
const CHUNK_TIME: Duration = Duration::from_secs(1);
const TASKS_IN_FLIGHT_PER_THREAD: usize = 4;
/// The largest factor by which a chunk's size may grow, so that one unusually quick chunk does not
/// lead to a huge one.
const MAX_GROWTH: f64 = 32.0;

/// The longest wait for a chunk before the caller gets a `PoolEvent::Waiting`.
const LONGEST_SILENCE: Duration = Duration::from_millis(50);

/// An event of [`Pool::in_order`].
pub enum PoolEvent<T> {
    /// A chunk, and the result of each setup for it.
    Played(Games, Vec<T>),
    /// The next chunk is not ready yet.
    Waiting,
}

/// A function that plays a chunk of games for the setup with the given index.
type Play<'a, T> = &'a (dyn Fn(usize, &Games) -> Result<T> + Sync);
/// A function that takes each event, and may stop the run.
type Take<'a, T> = &'a mut dyn FnMut(PoolEvent<T>) -> ControlFlow<()>;

/// Worker threads, or just the calling one, and the handle that stops their work.
pub struct Pool {
    threads: Option<ThreadPool>,
    /// The first error of any thread, which stops the others.
    failure: OnceLock<Error>,
    pub watch: Watch,
}

/// The limits on the size of a run's chunks.
#[derive(Clone, Copy)]
pub struct Chunking {
    /// The number of setups (variants of the game) that each chunk is played for.
    pub setups: usize,
    /// The factor on a task's usual time. It is above 1 if results are costly to make and add up.
    pub overhead: u32,
    /// The games in the first chunk.
    pub first: u64,
    /// The most games in a chunk. A pool without threads has no clock, and always takes this many.
    pub largest: u64,
}

impl Chunking {
    /// The chunks of a single setup, which grow from one game to the `largest`.
    pub fn up_to(largest: u64) -> Chunking {
        Chunking { setups: 1, overhead: 1, first: 1, largest }
    }
}

impl Pool {
    pub const MAX_THREADS: usize = 1024;

    /// A pool of `threads`, or of one for each core. In a browser, the pool is serial.
    pub fn new(threads: Option<usize>) -> Result<Pool> {
        threads.map(Pool::check).transpose()?;
        if cfg!(target_family = "wasm") {
            return Ok(Pool::serial());
        }
        let locale = Locale::current();
        let threads = ThreadPoolBuilder::new()
            .start_handler(move |_| locale.adopt())
            .num_threads(Pool::threads_for(threads))
            .build()
            .map_err(|cause| failed!("could not start the threads ({cause}); ask for fewer"))?;
        Ok(Pool { threads: Some(threads), ..Pool::serial() })
    }

    /// A pool that works on the calling thread, and never reads a clock.
    pub fn serial() -> Pool {
        Pool { threads: None, failure: OnceLock::new(), watch: Watch::default() }
    }

    pub fn watched(self, watch: &Watch) -> Pool {
        Pool { watch: watch.clone(), ..self }
    }

    /// Records `error`, so that every thread stops at its next [`Pool::ensure_running`].
    pub fn fail(&self, error: &Error) {
        self.failure.get_or_init(|| error.clone());
    }

    #[inline]
    pub fn ensure_running(&self) -> Result {
        self.failure.get().cloned().map_or(self.watch.ensure_running(), Err)
    }

    /// Runs `work` on one of the pool's threads, so that each [`Pool::map`] inside it starts
    /// without a handover from an outside thread.
    pub fn install<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        self.map(&mut [Some(work)], |work| work.take().expect("it runs once")()).remove(0)
    }

    /// Applies `f` to each item in parallel, and gives the results in the order of the items.
    pub fn map<T: Send, R: Send>(&self, items: &mut [T], f: impl Fn(&mut T) -> R + Sync) -> Vec<R> {
        let Some(threads) = &self.threads else { return items.iter_mut().map(f).collect() };
        let slots = Vec::from_iter(items.iter_mut().map(|item| Mutex::new((item, None))));
        for_each_index(threads, 0..slots.len(), &|index| {
            let (item, result) = &mut *slots[index].lock().expect("each slot is locked once");
            *result = Some(f(item));
        });
        slots.into_iter().filter_map(|slot| slot.into_inner().ok()?.1).collect()
    }

    pub fn check(threads: usize) -> Result {
        let most = Pool::MAX_THREADS;
        require!((1..=most).contains(&threads), "a run has 1 to {most} threads, not {threads}");
        Ok(())
    }

    /// The number of threads that are started when this many are asked for.
    pub fn threads_for(asked: Option<usize>) -> usize {
        // More would add nothing, and spend seconds looking for work to steal from each other.
        const MAX_FOR_EACH_CORE: usize = 8;
        let cores = Pool::cores();
        asked.unwrap_or(cores).min(MAX_FOR_EACH_CORE * cores)
    }

    pub fn cores() -> usize {
        std::thread::available_parallelism().map_or(1, NonZero::get).min(Pool::MAX_THREADS)
    }

    /// Whether more than one thread works.
    pub fn is_parallel(&self) -> bool {
        self.threads.as_ref().is_some_and(|threads| threads.current_num_threads() > 1)
    }

    /// Runs `play` on chunks of `games`, and gives their results to `take` on the calling thread.
    /// The setups of a chunk play on different threads, so a sweep needs only a few large chunks.
    pub fn in_order<T: Send>(
        &self,
        games: &Games,
        chunking: Chunking,
        play: Play<T>,
        take: Take<T>,
    ) -> Result {
        let Some(pool) = &self.threads else { return in_turn(games, chunking, play, take) };
        let mut pace = Pace::new(chunking, pool.current_num_threads());
        let stopped = &AtomicBool::new(false);
        pool.in_place_scope_fifo(|scope| {
            let (mut in_flight, mut results) = (VecDeque::new(), Vec::new());
            let mut unplayed = games.numbers.clone();
            let (mut chunk, mut setups) = (games.clone(), 0..0);
            let result = loop {
                while in_flight.len() < pace.most_in_flight {
                    if setups.is_empty() && !unplayed.is_empty() {
                        (chunk, setups) = (games.part(pace.cut(&mut unplayed)), 0..chunking.setups);
                    }
                    let Some(setup) = setups.next() else { break };
                    let (chunk, (sender, receiver)) = (chunk.clone(), mpsc::sync_channel(1));
                    in_flight.push_back(receiver);
                    scope.spawn_fifo(move |_| {
                        if !stopped.load(Ordering::Relaxed) {
                            let start = Instant::now();
                            let played = play(setup, &chunk);
                            // Nobody listens any more if the run has stopped.
                            let _ = sender.send((chunk, played, start.elapsed()));
                        }
                    });
                }
                let Some(next) = in_flight.front() else { break Ok(()) };
                let step = match next.recv_timeout(pace.silence_left()) {
                    Ok((chunk, Ok(played), elapsed)) => {
                        in_flight.pop_front();
                        results.push(played);
                        pace.times.push(elapsed);
                        if results.len() < chunking.setups {
                            if !pace.silence_left().is_zero() {
                                continue;
                            }
                            PoolEvent::Waiting
                        } else {
                            pace.adapt(chunk.count());
                            PoolEvent::Played(chunk, std::mem::take(&mut results))
                        }
                    }
                    Ok((_, Err(error), _)) => break Err(error),
                    Err(RecvTimeoutError::Timeout) => PoolEvent::Waiting,
                    // `play` has panicked, and the scope passes that on.
                    Err(RecvTimeoutError::Disconnected) => break Ok(()),
                };
                if take(step).is_break() {
                    break Ok(());
                }
                pace.last_event = Instant::now();
            };
            stopped.store(true, Ordering::Relaxed);
            result
        })
    }
}

/// The size of the next chunk and the number of tasks in flight, which follow the measured times.
struct Pace {
    chunking: Chunking,
    threads: usize,
    size: u64,
    most_in_flight: usize,
    /// The time that each finished task of the oldest chunk took.
    times: Vec<Duration>,
    last_event: Instant,
}

impl Pace {
    fn new(chunking: Chunking, threads: usize) -> Pace {
        let (size, most_in_flight) = (chunking.first, 2 * threads);
        Pace { chunking, threads, size, most_in_flight, times: vec![], last_event: Instant::now() }
    }

    /// Takes the next chunk off the `unplayed` games.
    fn cut(&self, unplayed: &mut Range<u64>) -> Range<u64> {
        let (first, left) = (unplayed.start, unplayed.end - unplayed.start);
        // Chunks shrink near the end, so that all threads finish together.
        let chunks = (self.most_in_flight / 2).div_ceil(self.chunking.setups).max(1) as u64;
        unplayed.start += (left / chunks).clamp(self.size.div_ceil(16), self.size).min(left);
        first..unplayed.start
    }

    /// Sets the next chunk's size, and the tasks in flight, from the `times` of a chunk of `games`.
    fn adapt(&mut self, games: u64) {
        let Chunking { setups, overhead, largest, .. } = self.chunking;
        let total: Duration = self.times.iter().sum();
        let slowest = self.times.drain(..).max().unwrap_or(total);
        let growth = (TASK_TIME * overhead).div_duration_f64(slowest);
        let growth = growth.min((CHUNK_TIME * self.threads as u32).div_duration_f64(total));
        self.size = ((games as f64 * growth.min(MAX_GROWTH)) as u64).clamp(1, largest);
        // Quick tasks wait in line behind a slow one, so uneven setups need more of them in flight.
        let unevenness = (setups as f64 * slowest.div_duration_f64(total)) as usize;
        self.most_in_flight = TASKS_IN_FLIGHT_PER_THREAD * self.threads * unevenness.max(1);
    }

    fn silence_left(&self) -> Duration {
        LONGEST_SILENCE.saturating_sub(self.last_event.elapsed())
    }
}

/// As [`Pool::in_order`], on the calling thread and in chunks of a fixed size.
fn in_turn<T>(games: &Games, chunking: Chunking, play: Play<T>, take: Take<T>) -> Result {
    let (mut first, end) = (games.numbers.start, games.numbers.end);
    while first < end {
        let chunk = games.part(first..end.min(first.saturating_add(chunking.largest)));
        first = chunk.numbers.end;
        let played: Result<_> = (0..chunking.setups).map(|setup| play(setup, &chunk)).collect();
        if take(PoolEvent::Played(chunk, played?)).is_break() {
            break;
        }
    }
    Ok(())
}

/// Runs `work` for each index. Taking `&dyn Fn` compiles rayon's machinery only once.
fn for_each_index(threads: &ThreadPool, indices: Range<usize>, work: &(dyn Fn(usize) + Sync)) {
    let middle = indices.start.midpoint(indices.end);
    let half = |indices| for_each_index(threads, indices, work);
    match indices.len() {
        0 => {}
        1 => threads.install(|| work(indices.start)),
        _ => drop(threads.join(|| half(indices.start..middle), || half(middle..indices.end))),
    }
}

/// A handle that shows how far some work has come, and can stop it from any thread.
#[derive(Clone, Debug, Default)]
pub struct Watch {
    stopped: Arc<AtomicBool>,
    steps: Arc<[AtomicU64; 2]>,
}

impl Watch {
    /// Makes the work fail with [`Error::Stopped`], within a fraction of a second.
    pub fn stop(&self) {
        self.stopped.store(true, Ordering::SeqCst);
    }

    /// The progress, as `[steps done, total steps]`. In a simulation, each game is a step.
    pub fn progress(&self) -> [u64; 2] {
        self.steps.each_ref().map(|steps| steps.load(Ordering::Relaxed))
    }
}

#[doc(hidden)]
impl Watch {
    /// A watch that stops when `stopped` is set.
    pub fn of(stopped: Arc<AtomicBool>) -> Watch {
        Watch { stopped, steps: Arc::default() }
    }

    /// A watch for a subtask. It shares this one's stop flag, but its steps are not counted here.
    pub fn without_progress(&self) -> Watch {
        Watch::of(self.stopped.clone())
    }

    /// Adds to the steps that the work will take.
    pub fn expect_steps(&self, steps: u64) {
        self.steps[1].fetch_add(steps, Ordering::Relaxed);
    }

    pub fn advance(&self, steps: u64) {
        self.steps[0].fetch_add(steps, Ordering::Relaxed);
    }

    /// Sets the progress of a run, and tells it whether to go on.
    pub fn observe(&self, played: u64, total: u64) -> ControlFlow<()> {
        self.steps[0].store(played, Ordering::Relaxed);
        self.steps[1].store(total, Ordering::Relaxed);
        self.ensure_running().map_or(ControlFlow::Break(()), ControlFlow::Continue)
    }

    #[inline]
    pub fn ensure_running(&self) -> Result {
        if self.stopped.load(Ordering::SeqCst) { Err(Error::Stopped) } else { Ok(()) }
    }
}
