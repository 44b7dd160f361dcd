//! The built-in games by name: the one link from a report back to a game's code.

use crate::counts::audit::Layout;
use crate::counts::deal_score::COMPARE;
use crate::counts::description::Description;
use crate::language::tr;
use crate::{Setup, Tally, domino, truco};

/// How to tell of `setup`. Of another crate's game, only the names in its `tally` are known.
pub(crate) fn describe(setup: &Setup, tally: &Tally) -> Description {
    match setup.game.as_str() {
        domino::NAME => domino::describe(setup),
        truco::NAME => truco::describe(setup),
        _ => Description::neutral(setup, tally),
    }
}

/// What a saved report of `setup` must hold. Nothing is known of another crate's game.
pub(crate) fn layout(setup: &Setup) -> Result<Option<Layout>, String> {
    let layout = match setup.game.as_str() {
        domino::NAME => domino::layout(setup),
        truco::NAME => truco::layout(setup),
        _ => return Ok(None),
    };
    let Setup { game, players, hand_size, .. } = setup;
    let layout = layout.ok_or(tr!(
        "{game} has no table of {players} players with {hand_size} pieces each",
        game,
        players,
        hand_size
    ))?;
    Ok(Some(if setup.has(COMPARE) { Layout::of_comparison() } else { layout }))
}
