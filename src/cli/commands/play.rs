//! `simstats domino` and `simstats truco`.

use crate::cli::failure::{Failure, Outcome};
use crate::cli::files::output;
use crate::cli::sample::Sample;
use crate::cli::sample::progress::Meter;
use crate::cli::{console, interrupt};
use crate::game::Recorded;
use crate::request::bots::Bots;
use crate::request::flags::values::Which;
use crate::request::flags::{DominoFlags, GameFlags, RunFlags, TrucoFlags};
use crate::request::sweep::Seated;
use crate::request::{plan, replay, tables};
use crate::truco::Truco;
use crate::{Game, Report, Tally, catalog};

pub(in crate::cli) fn domino(flags: &DominoFlags, bots: &Bots, notes: &[String]) -> Outcome {
    let seated = tables::domino(flags, bots)?;
    announce(&seated, &flags.game, notes)?;
    play(&seated.games, &flags.game)
}

pub(in crate::cli) fn truco(flags: &TrucoFlags, bots: &Bots, notes: &[String]) -> Outcome {
    let (seated, run) = (tables::truco(flags, bots)?, &flags.game.run);
    announce(&seated, &flags.game, notes)?;
    if flags.exact {
        output::check(&run.output, &[], &[])?;
        let reports: Vec<Report> =
            seated.games.iter().map(Truco::exact).collect::<Result<_, _>>()?;
        return output::deliver(&reports, &run.output, true);
    }
    play(&seated.games, &flags.game)
}

/// Gives the notes, and those on the tables that a sweep skips, once nothing is left to refuse.
fn announce<G>(seated: &Seated<G>, flags: &GameFlags, notes: &[String]) -> Outcome {
    for (flag, is_given) in [("--log", flags.log.is_some()), ("--replay", flags.replay.is_some())] {
        if is_given {
            seated.only(flag)?;
        }
    }
    seated
        .skipped
        .iter()
        .chain(notes)
        .for_each(|sentence| console::note(flags.run.quiet, sentence));
    Ok(())
}

fn play(games: &[impl Recorded], flags: &GameFlags) -> Outcome {
    if let Some(which) = &flags.replay {
        return show(&games[0], which, &flags.run);
    }
    let sample = Sample {
        games: games.iter().map(|game| game as &dyn Game).collect(),
        on_kernel: games.iter().any(|game| game.has_kernel()),
        log: flags.log.as_deref().map(|path| (path, &games[0] as &dyn Recorded)),
        flags: &flags.run,
    };
    sample.run()
}

fn show(game: &dyn Recorded, which: &Which, flags: &RunFlags) -> Outcome {
    let games = plan::planned_games(flags, flags.output.confidence.unwrap_or_default(), None)?;
    let mut meter =
        Meter::new(games, catalog::describe(&game.setup(), &Tally::new()).unit, flags.quiet);
    let found = replay::number(game, which, flags, |passed| {
        meter.show(passed);
        interrupt::watch().go_on()
    });
    meter.finish();
    console::print(replay::tell(game, found?.map_err(Failure::Failed)?, flags)?.as_bytes())
}
