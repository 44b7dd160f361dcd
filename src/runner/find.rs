//! Finds the game behind a row of a report.

use std::ops::ControlFlow;

use super::pipeline::{Step, Workers};
use crate::game::bot::unless_failed;
use crate::{Error, Game, Games};

/// The first of `games` that adds to the count of the row. `passed` hears how many have not,
/// and can stop the search.
pub(crate) fn first_game_counted(
    workers: &Workers,
    game: &dyn Game,
    games: &Games,
    (metric, level): (&str, &str),
    mut passed: impl FnMut(u64) -> Result<(), Error>,
) -> Result<Option<u64>, Error> {
    let occurs = |games: &Games| Ok(unless_failed(game.tally(games))?.count(metric, level) > 0);
    let (mut found, mut go_on) = (None, Ok(()));
    workers.in_order(
        games,
        |chunk, _| occurs(chunk),
        |step| {
            let Step::Played(chunk, occurs) = step else { return ControlFlow::Continue(()) };
            if occurs {
                found = Some(chunk.numbers.clone());
                return ControlFlow::Break(());
            }
            go_on = passed(chunk.numbers.end - 1);
            if go_on.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        },
    )?;
    go_on?;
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
