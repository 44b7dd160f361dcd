//! A window on work that another thread does.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::job::Progress;
use crate::Error;

/// Shows how far a [`Request`](crate::Request) has come, and can stop it from any thread.
#[derive(Clone, Debug)]
pub struct Watch {
    pub(crate) stopped: Arc<AtomicBool>,
    games: Arc<[AtomicU64; 2]>,
    /// The same for work that is no run, in steps of its own.
    steps: Arc<[AtomicU64; 2]>,
}

impl Watch {
    /// Makes the request fail with [`Error::Stopped`], within a fraction of a second.
    pub fn stop(&self) {
        self.stopped.store(true, Ordering::SeqCst);
    }

    /// The games played, and all that will be. Both are 0 for work that is no run.
    pub fn progress(&self) -> [u64; 2] {
        self.games.each_ref().map(|games| games.load(Ordering::Relaxed))
    }

    /// As [`Watch::progress`], for work that is no run.
    #[doc(hidden)]
    pub fn steps(&self) -> [u64; 2] {
        self.steps.each_ref().map(|steps| steps.load(Ordering::Relaxed))
    }

    /// Adds to the steps that the work will take.
    pub(crate) fn expect_steps(&self, steps: u64) {
        self.steps[1].fetch_add(steps, Ordering::Relaxed);
    }

    pub(crate) fn advance(&self, steps: u64) {
        self.steps[0].fetch_add(steps, Ordering::Relaxed);
    }

    pub(crate) fn of(stopped: Arc<AtomicBool>) -> Watch {
        Watch { stopped, games: Arc::default(), steps: Arc::default() }
    }

    /// For a part of the work, which stops with the whole, but whose own steps are not shown.
    pub(crate) fn without_progress(&self) -> Watch {
        Watch::of(self.stopped.clone())
    }

    pub(crate) fn go_on(&self) -> Result<(), Error> {
        if self.stopped.load(Ordering::SeqCst) { Err(Error::Stopped) } else { Ok(()) }
    }

    pub(crate) fn observe(&self, progress: Progress) -> ControlFlow<()> {
        self.games[0].store(progress.played, Ordering::Relaxed);
        self.games[1].store(progress.total, Ordering::Relaxed);
        if self.go_on().is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}
