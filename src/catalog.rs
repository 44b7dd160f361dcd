//! The built-in games by name: the one link from a saved report back to a game's code.

use crate::counts::audit::Layout;
use crate::game::comparison;
use crate::{Comparison, Setup, domino, truco};

/// What a saved report of `setup` must hold. Nothing is known of another crate's game.
pub(crate) fn layout(setup: &Setup) -> Result<Option<Layout>, String> {
    let layout = match setup.game.as_str() {
        domino::NAME => domino::layout(setup),
        truco::NAME => truco::layout(setup),
        _ => return Ok(None),
    };
    let Setup { game, players, hand_size, .. } = setup;
    let layout = layout
        .ok_or(format!("{game} has no table of {players} players with {hand_size} pieces each"))?;
    Ok(Some(if setup.has(comparison::RULE) { Comparison::layout() } else { layout }))
}

/// Whether the program can play this game with these strategies.
pub(crate) fn is_built_in(setup: &Setup) -> bool {
    setup.strategies.split(' ').all(|name| match setup.game.as_str() {
        domino::NAME => name.parse::<domino::Player>().is_ok(),
        truco::NAME => name.parse::<truco::Player>().is_ok(),
        _ => false,
    })
}
