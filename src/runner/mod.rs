//! Plays ranges of game numbers on all cores.

mod find;
mod pipeline;

use std::ops::ControlFlow;

pub(crate) use find::first_game_counted;
pub(crate) use pipeline::Workers;

use crate::error::require;
use crate::report::{Confidence, Span};
use crate::{Engine, Error, Game, Games, Report, Tally};

/// More games than this could overflow the sums behind the means.
pub(crate) const MAX_GAMES: u64 = 1_000_000_000_000_000;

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
    games: u64,
    seed: u64,
    threads: Option<usize>,
    engine: Engine,
    confidence: f64,
}

impl Run {
    /// Games 1 to `games` of `seed`, on all cores and the fastest engine, with 95% intervals.
    pub fn new(games: u64, seed: u64) -> Run {
        let confidence = Confidence::default().level();
        Run { games, seed, threads: None, engine: Engine::default(), confidence }
    }

    /// Sets the number of threads.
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
    pub fn play(&self, game: &(impl Game + ?Sized)) -> Result<Report, Error> {
        let Run { games: count, seed, engine, .. } = *self;
        require!((1..=MAX_GAMES).contains(&count), "a run has 1 to 10^15 games, not {count}");
        let confidence = Confidence::new(self.confidence)?;
        let mut tally = Tally::new();
        Workers::new(self.threads)?.in_order(
            &Games { seed, numbers: 1..count + 1, engine },
            |games| game.tally(games),
            |_, part| {
                tally.add(part);
                ControlFlow::Continue(())
            },
        )?;
        let span = Some(Span { seed, first_game: 1, games: count, planned_games: count });
        Ok(Report { setup: game.setup(), span, tally, confidence })
    }
}
