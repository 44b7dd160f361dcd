//! Finds one game of a run, and tells it.

use super::run::RunOptions;
use super::values::Which;
use crate::counts::tally::{ALL, KEPT};
use crate::document::Document;
use crate::error::{failed, invalid, require};
use crate::facts::WHERE;
use crate::game::bot::unless_failed;
use crate::game::{Selected, Written};
use crate::language::tr;
use crate::present::heading;
use crate::report::span::seed_text;
use crate::runner::first_game_counted;
use crate::runner::pool::Pool;
use crate::text::list;
use crate::{Engine, Error, Game, Games, Tally, Watch, catalog};

pub(super) fn tell(
    game: &Selected<impl Written>,
    which: &Which,
    run: &RunOptions,
    watch: &Watch,
) -> Result<Document, Error> {
    let seed = run.seed.ok_or_else(|| {
        invalid!("{--replay} needs {--seed}; the report's heading shows the seed of its games")
    })?;
    let planned = run.planned_games(run.confidence.unwrap_or_default(), None)?;
    let description = catalog::describe(&game.setup(), &Tally::new());
    let number = match which {
        Which::Game(number) => *number,
        Which::Row { metric, level } => {
            let games =
                Games { seed, numbers: 1..planned + 1, engine: run.engine.unwrap_or_default() };
            check_row(game, &games, metric, level)?;
            let threads = Pool::new(run.threads)?.watched(watch);
            first_game_counted(&threads, game, &games, (metric, level))?.ok_or_else(|| {
                let games = description.unit.counted(planned);
                failed!("{metric}={level} does not occur in the first {games} of seed {seed}; if it can happen, try more {--games}", seed = seed_text(seed))
            })?
        }
    };
    let mut document = heading::of_game(&game.setup(), &description, seed, number);
    if matches!(which, Which::Game(_)) && game.setup().has(WHERE) {
        let alone = Games { seed, numbers: number..number + 1, engine: Engine::SCALAR };
        if unless_failed(game.tally(&alone))?.count(KEPT, ALL) == 0 {
            document.say(tr!(
                "This one does not meet the condition; {--replay kept} finds the first that does."
            ));
        }
    }
    document.extend(unless_failed(game.table.replay(seed, number))?);
    Ok(document)
}

fn check_row(game: &dyn Game, games: &Games, metric: &str, level: &str) -> Result<(), Error> {
    let blank = game.tally(&games.part(1..1))?;
    let metrics = blank.metrics.iter().map(|metric| &metric.name);
    let levels: Vec<&str> = blank.levels(metric).iter().map(|level| level.name.as_str()).collect();
    require!(
        !levels.is_empty(),
        "{--replay} {metric}: there is no such metric; choose {metrics}",
        metrics = list(metrics, "or")
    );
    if blank.is_histogram(metric) {
        require!(
            level.parse::<u64>().is_ok(),
            "{--replay} {metric} needs a whole number, as in {metric}=3"
        );
    } else {
        require!(
            levels.contains(&level),
            "{--replay} {metric}={level}: there is no such level; choose {levels}",
            levels = list(levels, "or")
        );
    }
    Ok(())
}
