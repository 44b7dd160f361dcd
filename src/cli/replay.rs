//! `--replay`: finds one game and tells it.

use super::console;
use super::failure::{Failure, Outcome};
use super::flags::RunFlags;
use super::progress::Progress;
use super::sample::planned_games;
use super::values::Which;
use crate::Games;
use crate::error::require;
use crate::game::Recorded;
use crate::present::heading::{self, unit};
use crate::report::seed_text;
use crate::runner::{Workers, first_game_counted};
use crate::text::{counted, hanging, join, list};

pub(super) fn run(game: &dyn Recorded, which: &Which, flags: &RunFlags) -> Outcome {
    let needs_seed = "--replay needs --seed; the report's heading shows the seed of its games";
    let seed = flags.seed.ok_or_else(|| Failure::Usage(needs_seed.into()))?;
    let number = match which {
        Which::Game(number) => *number,
        Which::Row { metric, level } => {
            let games =
                Games { seed, numbers: 1..planned_games(flags, None)? + 1, engine: flags.engine };
            find(game, &games, (metric, level), flags)?
        }
    };
    let heading = heading::of_game(&game.setup(), seed, number);
    let heading = join(heading.iter().map(|line| hanging("", line)), "\n");
    console::print(format!("{heading}\n\n{}\n", game.replay(seed, number)?).as_bytes())
}

fn find(game: &dyn Recorded, games: &Games, row: (&str, &str), flags: &RunFlags) -> Outcome<u64> {
    let ((metric, level), unit) = (row, unit(&game.setup()));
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
    let mut progress = Progress::new(games.count(), unit, flags.quiet);
    let found = first_game_counted(&Workers::new(flags.threads)?, game, games, row, |chunk| {
        progress.advance(chunk.count());
    })?;
    progress.finish();
    found.ok_or_else(|| {
        let (games, seed) = (counted(games.count(), unit), seed_text(games.seed));
        Failure::Failed(format!("{metric}={level} does not occur in the first {games} of seed {seed}; if it can happen, try more --games"))
    })
}
