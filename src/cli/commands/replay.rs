//! `--replay`: finds one game and tells it.

use crate::cli::console;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::flags::RunFlags;
use crate::cli::flags::values::Which;
use crate::cli::sample::plan::planned_games;
use crate::cli::sample::progress::Meter;
use crate::error::require;
use crate::game::Recorded;
use crate::present::heading;
use crate::report::span::seed_text;
use crate::runner::{Workers, first_game_counted};
use crate::text::{counted, hanging, join, list};
use crate::{Games, Tally, catalog};

pub(super) fn run(game: &dyn Recorded, which: &Which, flags: &RunFlags) -> Outcome {
    let needs_seed = "--replay needs --seed; the report's heading shows the seed of its games";
    let seed = flags.seed.ok_or_else(|| Failure::Usage(needs_seed.into()))?;
    let description = catalog::describe(&game.setup(), &Tally::new());
    let number = match which {
        Which::Game(number) => *number,
        Which::Row { metric, level } => {
            let games = Games {
                seed,
                numbers: 1..planned_games(
                    flags,
                    flags.output.confidence.unwrap_or_default(),
                    None,
                )? + 1,
                engine: flags.engine,
            };
            find(game, &games, (metric, level), description.unit, flags)?
        }
    };
    let heading = heading::of_game(&game.setup(), &description, seed, number);
    let heading = join(heading.iter().map(|line| hanging("", line)), "\n");
    console::print(format!("{heading}\n\n{}\n", game.replay(seed, number)?).as_bytes())
}

fn find(
    game: &dyn Recorded,
    games: &Games,
    row: (&str, &str),
    unit: &'static str,
    flags: &RunFlags,
) -> Outcome<u64> {
    let (metric, level) = row;
    let blank = game.tally(&games.part(1..1))?;
    let metrics = blank.metrics.iter().map(|metric| &metric.name);
    let levels: Vec<&str> = blank.levels(metric).iter().map(|level| level.name.as_str()).collect();
    require!(
        !levels.is_empty(),
        "--replay {metric}: there is no such metric; choose {}",
        list(metrics, "or")
    );
    if blank.is_histogram(metric) {
        require!(
            level.parse::<u64>().is_ok(),
            "--replay {metric} needs a whole number, as in {metric}=3"
        );
    } else {
        require!(
            levels.contains(&level),
            "--replay {metric}={level}: there is no such level; choose {}",
            list(levels, "or")
        );
    }
    let mut meter = Meter::new(games.count(), unit, flags.quiet);
    let found = first_game_counted(&Workers::new(flags.threads)?, game, games, row, |chunk| {
        meter.show(chunk.numbers.end - 1);
    })?;
    meter.finish();
    found.ok_or_else(|| {
        let (games, seed) = (counted(games.count(), unit), seed_text(games.seed));
        Failure::Failed(format!("{metric}={level} does not occur in the first {games} of seed {seed}; if it can happen, try more --games"))
    })
}
