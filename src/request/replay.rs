//! `--replay`: finds one game and tells it.

use super::flags::RunFlags;
use super::flags::values::Which;
use super::plan::planned_games;
use crate::error::require;
use crate::game::Recorded;
use crate::game::bot::unless_failed;
use crate::language::tr;
use crate::present::heading;
use crate::report::span::seed_text;
use crate::runner::{Workers, first_game_counted};
use crate::text::list;
use crate::{Error, Games, Tally, catalog};

pub(crate) fn tell(game: &dyn Recorded, number: u64, flags: &RunFlags) -> Result<String, Error> {
    let (seed, description) = (seed(flags)?, catalog::describe(&game.setup(), &Tally::new()));
    let heading = heading::of_game(&game.setup(), &description, seed, number);
    let blocks = unless_failed(game.replay(seed, number))?;
    Ok(format!("{heading}{}", crate::document::Document { blocks, precision: String::new() }))
}

/// The number of the game, or else a sentence that says that there is none. `passed` hears how many
/// games a search has gone through, and can stop it.
pub(crate) fn number(
    game: &dyn Recorded,
    which: &Which,
    flags: &RunFlags,
    passed: impl FnMut(u64) -> Result<(), Error>,
) -> Result<Result<u64, String>, Error> {
    let seed = seed(flags)?;
    let (metric, level) = match which {
        Which::Game(number) => return Ok(Ok(*number)),
        Which::Row { metric, level } => (metric.as_str(), level.as_str()),
    };
    let planned = planned_games(flags, flags.output.confidence.unwrap_or_default(), None)?;
    let games = Games { seed, numbers: 1..planned + 1, engine: flags.engine };
    check_row(game, &games, metric, level)?;
    let found =
        first_game_counted(&Workers::new(flags.threads)?, game, &games, (metric, level), passed)?;
    Ok(found.ok_or_else(|| {
        let (games, seed) = (catalog::describe(&game.setup(), &Tally::new()).unit.counted(planned), seed_text(seed));
        tr!("{metric}={level} does not occur in the first {games} of seed {seed}; if it can happen, try more {--games}", metric, level, games, seed)
    }))
}

fn seed(flags: &RunFlags) -> Result<u64, Error> {
    flags.seed.ok_or_else(|| {
        Error::Invalid(tr!(
            "{--replay} needs {--seed}; the report's heading shows the seed of its games"
        ))
    })
}

fn check_row(game: &dyn Recorded, games: &Games, metric: &str, level: &str) -> Result<(), Error> {
    let blank = game.tally(&games.part(1..1))?;
    let metrics = blank.metrics.iter().map(|metric| &metric.name);
    let levels: Vec<&str> = blank.levels(metric).iter().map(|level| level.name.as_str()).collect();
    require!(
        !levels.is_empty(),
        "{--replay} {metric}: there is no such metric; choose {metrics}",
        metrics = list(metrics, "or"),
        metric
    );
    if blank.is_histogram(metric) {
        require!(
            level.parse::<u64>().is_ok(),
            "{--replay} {metric} needs a whole number, as in {metric}=3",
            metric
        );
    } else {
        require!(
            levels.contains(&level),
            "{--replay} {metric}={level}: there is no such level; choose {levels}",
            levels = list(levels, "or"),
            metric,
            level
        );
    }
    Ok(())
}
