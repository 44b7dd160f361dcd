//! Threads for work that is not a range of games.

use std::ops::ControlFlow;
use std::sync::OnceLock;

use rayon::prelude::*;

use super::pipeline::{Step, Workers, in_turn};
use super::watch::Watch;
use crate::{Error, Games};

/// Two batches of the widest kernel, and a few seconds of the slowest strategy.
const CHUNK_WITHOUT_CLOCK: u64 = 128;

/// One thread is the calling one, so a browser can do the same work.
pub(crate) struct Threads {
    workers: Option<Workers>,
    failure: OnceLock<Error>,
    pub watch: Watch,
}

impl Threads {
    /// `None` is one thread for each core.
    pub fn new(count: Option<usize>) -> Result<Threads, Error> {
        let is_alone = Workers::threads_for(count) == 1;
        let workers = if is_alone { None } else { Some(Workers::new(count)?) };
        Ok(Threads { workers, failure: OnceLock::new(), watch: Watch::of(Default::default()) })
    }

    pub fn watched(self, watch: &Watch) -> Threads {
        Threads { watch: watch.clone(), ..self }
    }

    /// Stops all the work at its next [`Threads::go_on`].
    pub fn fail(&self, error: &Error) {
        self.failure.get_or_init(|| error.clone());
    }

    pub fn go_on(&self) -> Result<(), Error> {
        self.failure.get().cloned().map_or(self.watch.go_on(), Err)
    }

    /// As [`Workers::in_order`].
    pub(super) fn in_order<T: Send>(
        &self,
        games: &Games,
        play: impl Fn(&Games) -> Result<T, Error> + Sync,
        take: impl FnMut(Step<T>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        match &self.workers {
            Some(workers) => workers.in_order(games, |chunk, _| play(chunk), take),
            None => in_turn(games, CHUNK_WITHOUT_CLOCK, |chunk, _| play(chunk), take),
        }
    }

    /// Does `work` on one of the threads. Each [`Threads::map`] in it then starts without delay.
    pub fn among<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        match &self.workers {
            Some(workers) => workers.pool.install(work),
            None => work(),
        }
    }

    /// The results are in the order of the items.
    pub fn map<T: Send, R: Send>(
        &self,
        items: &mut [T],
        work: impl Fn(&mut T) -> R + Sync,
    ) -> Vec<R> {
        match &self.workers {
            Some(workers) => workers.pool.install(|| items.par_iter_mut().map(&work).collect()),
            None => items.iter_mut().map(work).collect(),
        }
    }
}
