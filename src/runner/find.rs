//! Finds the game behind a row of a report.

use std::ops::ControlFlow;

use super::pipeline::Step;
use super::threads::Threads;
use crate::game::bot::unless_failed;
use crate::{Error, Game, Games};

/// The first of `games` that adds to the count of the row.
pub(crate) fn first_game_counted(
    threads: &Threads,
    game: &dyn Game,
    games: &Games,
    (metric, level): (&str, &str),
) -> Result<Option<u64>, Error> {
    let occurs = |games: &Games| Ok(unless_failed(game.tally(games))?.count(metric, level) > 0);
    let mut found = None;
    threads.watch.expect_steps(games.count());
    threads.in_order(games, occurs, |step| {
        match step {
            Step::Played(chunk, true) => found = Some(chunk.numbers),
            Step::Played(chunk, false) => threads.watch.advance(chunk.count()),
            Step::Waiting => {}
        }
        if found.is_none() && threads.go_on().is_ok() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    })?;
    threads.go_on()?;
    let Some(mut numbers) = found else { return Ok(None) };
    while numbers.end - numbers.start > 1 {
        let middle = numbers.start.midpoint(numbers.end);
        if occurs(&games.part(numbers.start..middle))? {
            numbers.end = middle;
        } else {
            numbers.start = middle;
        }
    }
    Ok(Some(numbers.start))
}
