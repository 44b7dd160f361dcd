//! The settings of a run.

use crate::Engine;
use crate::report::Confidence;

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
    pub(super) games: u64,
    pub(super) seed: u64,
    pub(super) threads: Option<usize>,
    pub(super) engine: Engine,
    pub(super) confidence: f64,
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
}
