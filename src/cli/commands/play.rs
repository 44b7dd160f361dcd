//! `simstats domino` and `simstats truco`.

use super::replay;
use crate::cli::failure::Outcome;
use crate::cli::files::output;
use crate::cli::flags::{DominoFlags, GameFlags, TrucoFlags};
use crate::cli::sample::Sample;
use crate::cli::sweep::Seated;
use crate::cli::tables;
use crate::error::require;
use crate::game::Recorded;
use crate::truco::{Strategy, Truco};
use crate::{Game, Report};

pub(in crate::cli) fn domino(flags: &DominoFlags) -> Outcome {
    play(&possible(tables::domino(flags)?, &flags.game)?, &flags.game)
}

pub(in crate::cli) fn truco(flags: &TrucoFlags) -> Outcome {
    let (games, run) = (possible(tables::truco(flags)?, &flags.game)?, &flags.game.run);
    let given = flags.hand.iter().filter(|hand| is_given(hand));
    tables::doubt_about_suits(&flags.table, given).into_iter().for_each(|note| run.note(note));
    let mut seats = flags.hand.iter().zip(flags.strategy.iter().cycle());
    if seats.any(|(hand, player)| is_given(hand) && player.name() == "dealt") {
        run.note("Note: the strategy dealt plays the cards in the order given. For sensible play, add --strategy thrifty.");
    }
    if flags.exact {
        output::check(&run.output, &[], &[])?;
        let reports: Vec<Report> = games.iter().map(Truco::exact).collect::<Result<_, _>>()?;
        return output::deliver(&reports, &run.output, true);
    }
    play(&games, &flags.game)
}

fn is_given(hand: &str) -> bool {
    !hand.trim().eq_ignore_ascii_case("any")
}

/// The games of a sweep, after a note on those that it skips.
fn possible<G>(seated: Seated<G>, flags: &GameFlags) -> Outcome<Vec<G>> {
    for (flag, is_given) in [("--log", flags.log.is_some()), ("--replay", flags.replay.is_some())] {
        require!(
            !(seated.is_sweep() && is_given),
            "{flag} cannot be used with a sweep; give --players and --hand-size one value each"
        );
    }
    seated.skipped.iter().for_each(|sentence| flags.run.note(sentence));
    Ok(seated.games)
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
