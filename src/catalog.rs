//! The built-in games by name: the one link from a report back to a game's code.

use crate::counts::{COMPARE, Description, Layout};
use crate::facts::{BY, Facts, WHERE};
use crate::game::describe::{as_selected, split_by};
use crate::{Setup, Tally, domino, tr, truco};

/// The words for a report of `setup`. Of another crate's game, only the names in its `tally` are known.
pub(crate) fn describe(setup: &Setup, tally: &Tally) -> Description {
    let description = match setup.game.as_str() {
        domino::NAME => domino::describe(setup),
        truco::NAME => truco::describe(setup),
        _ => return Description::neutral(setup, tally),
    };
    match facts(setup) {
        Some(facts) => as_selected(setup, description, &facts),
        None => description,
    }
}

/// The facts that a built-in game's `setup` may name, if it picks its games by any.
fn facts(setup: &Setup) -> Option<Facts> {
    (setup.has(WHERE) || setup.has(BY)).then(|| all_facts(setup))
}

/// The facts of any table of a built-in game, or of its matches if `setup` plays matches.
pub(crate) fn all_facts(setup: &Setup) -> Facts {
    if setup.game == domino::NAME { domino::facts(setup) } else { truco::facts(setup) }
}

/// The rows that a saved report of `setup` must hold. Nothing is known of another crate's game.
pub(crate) fn layout(setup: &Setup) -> Result<Option<Layout>, String> {
    let layout = match setup.game.as_str() {
        domino::NAME => domino::layout(setup),
        truco::NAME => truco::layout(setup),
        _ => return Ok(None),
    };
    let Setup { game, players, hand_size, .. } = setup;
    let layout = layout
        .ok_or(tr!("{game} has no table of {players} players with {hand_size} pieces each"))?;
    if let Some(facts) = facts(setup) {
        return Ok(Some(Layout { is_selected: true, by: split_by(setup, &facts)?, ..layout }));
    }
    Ok(Some(if setup.has(COMPARE) { Layout::of_comparison() } else { layout }))
}
