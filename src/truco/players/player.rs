//! Whoever takes a seat: a built-in strategy by its name, or any other.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::frozen::expert::{self, Expert};
use super::frozen::search::{self, Search};
use super::sharp::{self, Sharp};
use super::simple::Simple;
use super::strategy::{Answer, Strategy};
use crate::game::seat::check_bot_name;
use crate::truco::rules::{Action, Card, View};
use crate::{Dice, Error, text};

/// A built-in strategy, parsed from its name, or your own.
///
/// ```
/// use simstats::truco::{Player, Strategy};
///
/// assert_eq!("search".parse::<Player>()?.name(), "search-1");
/// # Ok::<(), simstats::Error>(())
/// ```
#[derive(Clone)]
pub struct Player(PlayerKind);

#[derive(Clone)]
enum PlayerKind {
    Simple(Simple),
    Sharp,
    Searching(Arc<dyn Strategy>),
    Other(Arc<dyn Strategy>),
}

impl Player {
    /// Seats your own strategy.
    pub fn new(strategy: impl Strategy + 'static) -> Player {
        Player(PlayerKind::Other(Arc::new(strategy)))
    }

    #[inline]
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
}

impl Strategy for Player {
    fn name(&self) -> &str {
        match &self.0 {
            PlayerKind::Simple(simple) => simple.name(),
            PlayerKind::Sharp => Sharp.name(),
            PlayerKind::Searching(strategy) | PlayerKind::Other(strategy) => strategy.name(),
        }
    }

    fn choose(&self, view: &View, cards: &[Card], dice: &mut Dice) -> Card {
        match &self.0 {
            PlayerKind::Simple(simple) => {
                cards[simple.choose(view.board, cards, |n| dice.below(n))]
            }
            PlayerKind::Sharp => Sharp.choose(view, cards, dice),
            PlayerKind::Searching(strategy) | PlayerKind::Other(strategy) => {
                strategy.choose(view, cards, dice)
            }
        }
    }

    fn plays_or_covers(&self, view: &View, cards: &[Card], dice: &mut Dice) -> Action {
        match &self.0 {
            PlayerKind::Simple(_) => Action::Play(self.choose(view, cards, dice)),
            PlayerKind::Sharp => Sharp.plays_or_covers(view, cards, dice),
            PlayerKind::Searching(strategy) | PlayerKind::Other(strategy) => {
                strategy.plays_or_covers(view, cards, dice)
            }
        }
    }

    #[inline]
    fn raises(&self, view: &View, dice: &mut Dice) -> bool {
        match &self.0 {
            PlayerKind::Simple(simple) => *simple == Simple::Reckless,
            PlayerKind::Sharp => Sharp.raises(view, dice),
            PlayerKind::Searching(strategy) | PlayerKind::Other(strategy) => {
                strategy.raises(view, dice)
            }
        }
    }

    fn answers(&self, view: &View, offered: u32, dice: &mut Dice) -> Answer {
        match &self.0 {
            PlayerKind::Simple(Simple::Reckless) => Answer::Raise,
            PlayerKind::Simple(_) => Answer::Accept,
            PlayerKind::Sharp => Sharp.answers(view, offered, dice),
            PlayerKind::Searching(strategy) | PlayerKind::Other(strategy) => {
                strategy.answers(view, offered, dice)
            }
        }
    }

    fn concedes(&self, view: &View, partner_cards: &[Card], dice: &mut Dice) -> bool {
        match &self.0 {
            PlayerKind::Simple(_) => false,
            PlayerKind::Sharp => Sharp.concedes(view, partner_cards, dice),
            PlayerKind::Searching(strategy) | PlayerKind::Other(strategy) => {
                strategy.concedes(view, partner_cards, dice)
            }
        }
    }
}

impl From<Simple> for Player {
    fn from(simple: Simple) -> Player {
        Player(PlayerKind::Simple(simple))
    }
}

impl FromStr for Player {
    type Err = Error;

    /// Reads `dealt`, `random`, `strongest`, `thrifty`, `reckless`, `sharp`, `search` or `expert`;
    /// the last three also with their number, as in `search-1`.
    fn from_str(name: &str) -> Result<Player, Error> {
        let mut choices = Simple::ALL.map(|simple| (simple.name(), Player::from(simple))).to_vec();
        choices.extend(["sharp", sharp::NAME].map(|name| (name, Player(PlayerKind::Sharp))));
        choices.extend(
            ["search", search::NAME]
                .map(|name| (name, Player(PlayerKind::Searching(Arc::new(Search))))),
        );
        choices.extend(
            ["expert", expert::NAME]
                .map(|name| (name, Player(PlayerKind::Searching(Arc::new(Expert))))),
        );
        text::choose("truco strategy", name, &choices)
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
