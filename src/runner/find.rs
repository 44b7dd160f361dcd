//! Finds the game behind a row of a report.

use std::ops::ControlFlow;

use crate::game::bot::unless_failed;
use crate::runner::pool::{Chunking, Pool, Step};
use crate::{Error, Game, Games};

/// The first of `games` that adds to the count of the row.
pub(crate) fn first_game_counted(
    threads: &Pool,
    game: &dyn Game,
    games: &Games,
    (metric, level): (&str, &str),
) -> Result<Option<u64>, Error> {
    let occurs = |games: &Games| Ok(unless_failed(game.tally(games))?.count(metric, level) > 0);
    let mut found = None;
    threads.watch.expect_steps(games.count());
    // Without a clock, small chunks keep a browser from playing far past the game.
    let largest = if cfg!(target_family = "wasm") { 128 } else { u64::MAX };
    threads.in_order(
        games,
        Chunking { setups: 1, largest },
        &|chunk, _| occurs(chunk),
        &mut |step| {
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
        },
    )?;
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
