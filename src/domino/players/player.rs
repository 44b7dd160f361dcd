//! Whoever takes a seat: a built-in strategy by its name, or any other.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::frozen::expert::{self, Expert};
use super::frozen::search::{self, Search};
use super::sharp::{self, Sharp};
use super::simple::Simple;
use super::strategy::Strategy;
use crate::domino::rules::{Move, Rules, View};
use crate::error::require;
use crate::game::seat::check_bot_name;
use crate::{Dice, Error, text};

/// A built-in strategy, parsed from its name, or your own.
///
/// ```
/// use simstats::domino::{Player, Strategy};
///
/// assert_eq!("heaviest".parse::<Player>()?.name(), "heaviest");
/// assert!("cheat".parse::<Player>().is_err());
/// # Ok::<(), simstats::Error>(())
/// ```
#[derive(Clone)]
pub struct Player(PlayerKind);

#[derive(Clone)]
enum PlayerKind {
    Simple(Simple),
    Sharp,
    Search,
    Expert,
    Other(Arc<dyn Strategy>),
}

impl Player {
    /// Seats your own strategy.
    pub fn new(strategy: impl Strategy + 'static) -> Player {
        Player(PlayerKind::Other(Arc::new(strategy)))
    }

    pub(crate) fn sharp() -> Player {
        Player(PlayerKind::Sharp)
    }

    pub(crate) fn simple(&self) -> Option<Simple> {
        match self.0 {
            PlayerKind::Simple(simple) => Some(simple),
            _ => None,
        }
    }

    /// Whether a built-in strategy has this name, or may have it in another release.
    pub(crate) fn is_reserved(name: &str) -> bool {
        text::unnumbered(name).parse::<Player>().is_ok()
    }

    /// A report must not take a bot's games for those of a built-in strategy.
    pub(crate) fn check_name(&self) -> Result<(), Error> {
        let is_taken = matches!(self.0, PlayerKind::Other(_)) && Player::is_reserved(self.name());
        check_bot_name(self.name(), is_taken)
    }

    pub(crate) fn is_sharp(&self) -> bool {
        matches!(self.0, PlayerKind::Sharp)
    }

    /// `search` guesses as if nobody drew, and its choices are fixed for ever.
    pub(crate) fn check_table(&self, rules: &Rules) -> Result<(), Error> {
        require!(rules.draw.is_none() || !matches!(self.0, PlayerKind::Search), "strategy"; "search cannot play with {--draw}; use sharp or expert");
        self.check_name()
    }
}

impl Strategy for Player {
    fn name(&self) -> &str {
        match &self.0 {
            PlayerKind::Simple(simple) => simple.name(),
            PlayerKind::Sharp => Sharp.name(),
            PlayerKind::Search => Search.name(),
            PlayerKind::Expert => Expert.name(),
            PlayerKind::Other(strategy) => strategy.name(),
        }
    }

    #[inline]
    fn choose(&self, view: &View, moves: &[Move], dice: &mut Dice) -> Move {
        match &self.0 {
            PlayerKind::Simple(simple) => simple.choose(view.hand, moves, dice),
            PlayerKind::Sharp => Sharp.choose(view, moves, dice),
            PlayerKind::Search => Search.choose(view, moves, dice),
            PlayerKind::Expert => Expert.choose(view, moves, dice),
            PlayerKind::Other(strategy) => strategy.choose(view, moves, dice),
        }
    }
}

impl FromStr for Player {
    type Err = Error;

    /// Reads `random`, `random-tile`, `heaviest`, `doubles`, `variety`, `sharp`, `search` or
    /// `expert`; the last three also with their number, as in `search-1`.
    fn from_str(name: &str) -> Result<Player, Error> {
        let mut choices =
            Simple::ALL.map(|simple| (simple.name(), PlayerKind::Simple(simple))).to_vec();
        choices.extend(["sharp", sharp::NAME].map(|name| (name, PlayerKind::Sharp)));
        choices.extend(["search", search::NAME].map(|name| (name, PlayerKind::Search)));
        choices.extend(["expert", expert::NAME].map(|name| (name, PlayerKind::Expert)));
        text::choose("domino strategy", name, &choices).map(Player)
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
