//! What the players of both games share: what kind each is, and how it is found by its name.

use crate::Error;
use crate::error::require;
use crate::text::{choose, unnumbered};

/// The names that earlier releases played, and that reports may still hold.
const RETIRED: [&str; 2] = ["search-1", "expert-1"];

/// How the engines may treat a player. `S` is a game's rules of thumb.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PlayerKind<S> {
    Simple(S),
    Sharp,
    /// Another built-in one that takes no time to think.
    Quick,
    Searching,
    /// A user's own.
    Bot,
}

/// Finds a built-in player by its name, with or without its number.
pub(crate) fn find<P: Clone>(what: &str, name: &str, ladder: &[(&str, P)]) -> Result<P, Error> {
    check_playable(name.trim())?;
    let numbered = ladder.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
    let bare = Vec::from_iter(ladder.iter().map(|(known, player)| (unnumbered(known), player)));
    numbered.map_or_else(|| choose(what, name, &bare), |(_, player)| Ok(player)).cloned()
}

/// Refuses a strategy that only an earlier release plays.
pub(crate) fn check_playable(name: &str) -> Result<(), Error> {
    require!(
        !RETIRED.contains(&&*name.to_lowercase()),
        "strategy"; "{name} no longer plays, since {newer} has a stronger version; to extend or replay its runs, use simstats 0.3.0",
        newer = unnumbered(name)
    );
    Ok(())
}

/// Refuses a bot's name if a report would take its games for those of a built-in strategy.
pub(crate) fn check_bot_name(name: &str, is_built_in: bool) -> Result<(), Error> {
    require!(!is_built_in, "strategy"; "{name} is the name of a built-in strategy; give the bot another");
    Ok(())
}
