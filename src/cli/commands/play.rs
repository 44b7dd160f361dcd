//! `simstats domino` and `simstats truco`.

use super::{replay, tables};
use crate::cli::failure::Outcome;
use crate::cli::files::output;
use crate::cli::flags::{DominoFlags, GameFlags, TrucoFlags};
use crate::cli::sample::Sample;
use crate::domino::{self, Domino};
use crate::error::require;
use crate::game::Recorded;
use crate::truco::{self, Strategy, Truco};
use crate::{Game, Report};

pub(in crate::cli) fn domino(flags: &DominoFlags) -> Outcome {
    let tables = tables::domino(&flags.table);
    check_sweep(&flags.game, tables.is_sweep())?;
    let games = tables.seated(&flags.game.run, |rules| {
        let rules = domino::Rules { hands: flags.hand.clone(), score: flags.game.score, ..rules };
        Domino::seated(rules, &flags.strategy)
    })?;
    play(&games, &flags.game)
}

pub(in crate::cli) fn truco(flags: &TrucoFlags) -> Outcome {
    let (tables, run) = (tables::truco(&flags.table), &flags.game.run);
    check_sweep(&flags.game, tables.is_sweep())?;
    let games = tables.seated(run, |rules| {
        let rules = truco::Rules { hands: flags.hand.clone(), score: flags.game.score, ..rules };
        Truco::seated(rules, &flags.strategy)
    })?;
    let mut seats = flags.hand.iter().zip(flags.strategy.iter().cycle());
    if seats.any(|(hand, player)| !hand.is_empty() && player.name() == "dealt") {
        run.note("Note: the strategy dealt plays the cards in the order given. For sensible play, add --strategy thrifty.");
    }
    if flags.exact {
        output::check(&run.output, &[], &[])?;
        let reports: Vec<Report> = games.iter().map(Truco::exact).collect::<Result<_, _>>()?;
        return output::deliver(&reports, &run.output, true);
    }
    play(&games, &flags.game)
}

fn check_sweep(flags: &GameFlags, is_sweep: bool) -> Outcome {
    for (flag, is_given) in [("--log", flags.log.is_some()), ("--replay", flags.replay.is_some())] {
        require!(
            !(is_sweep && is_given),
            "{flag} cannot be used with a sweep; give --players and --hand-size one value each"
        );
    }
    Ok(())
}

fn play(games: &[impl Recorded], flags: &GameFlags) -> Outcome {
    if let Some(which) = &flags.replay {
        return replay::run(&games[0], which, &flags.run);
    }
    let sample = Sample {
        games: games.iter().map(|game| game as &dyn Game).collect(),
        on_kernel: games.iter().any(|game| game.has_kernel()),
        log: flags.log.as_deref().map(|path| (path, &games[0] as &dyn Recorded)),
        flags: &flags.run,
    };
    sample.run()
}
