//! Whoever takes a seat: a built-in strategy by its name, or any other.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::sharp::Sharp;
use super::simple::Simple;
use super::strategy::{Answer, Strategy};
use crate::game::ladder::{PlayerKind, check_bot_name, find};
use crate::search::Searcher;
use crate::text::unnumbered;
use crate::truco::rules::{Action, Card, View};
use crate::{Dice, Error};

/// A built-in strategy, parsed from its name, or your own.
///
/// ```
/// use simstats::truco::{Player, Strategy};
///
/// assert_eq!("search".parse::<Player>()?.name(), "search-2");
/// # Ok::<(), simstats::Error>(())
/// ```
#[derive(Clone)]
pub struct Player {
    strategy: Arc<dyn Strategy>,
    kind: PlayerKind<Simple>,
}

impl Player {
    /// Seats your own strategy.
    pub fn new(strategy: impl Strategy + 'static) -> Player {
        Player::of(strategy, PlayerKind::Bot)
    }

    fn of(strategy: impl Strategy + 'static, kind: PlayerKind<Simple>) -> Player {
        Player { strategy: Arc::new(strategy), kind }
    }

    pub(crate) fn sharp() -> Player {
        Player::of(Sharp::BEST, PlayerKind::Sharp)
    }

    #[inline]
    pub(crate) fn simple(&self) -> Option<Simple> {
        if let PlayerKind::Simple(simple) = self.kind { Some(simple) } else { None }
    }

    #[inline]
    pub(crate) fn is_sharp(&self) -> bool {
        self.kind == PlayerKind::Sharp
    }

    /// Whether it may take thousands of times as long over a move as `sharp`.
    pub(crate) fn thinks(&self) -> bool {
        matches!(self.kind, PlayerKind::Searching | PlayerKind::Bot)
    }

    /// Whether a built-in strategy has this name, or may have it in another release.
    pub(crate) fn is_reserved(name: &str) -> bool {
        unnumbered(name).parse::<Player>().is_ok()
    }

    pub(crate) fn check_name(&self) -> Result<(), Error> {
        check_bot_name(
            self.name(),
            self.kind == PlayerKind::Bot && Player::is_reserved(self.name()),
        )
    }
}

impl From<Simple> for Player {
    fn from(simple: Simple) -> Player {
        Player::of(simple, PlayerKind::Simple(simple))
    }
}

impl Strategy for Player {
    fn name(&self) -> &str {
        self.strategy.name()
    }

    fn choose(&self, view: &View, cards: &[Card], dice: &mut Dice) -> Card {
        self.strategy.choose(view, cards, dice)
    }

    fn plays_or_covers(&self, view: &View, cards: &[Card], dice: &mut Dice) -> Action {
        self.strategy.plays_or_covers(view, cards, dice)
    }

    fn raises(&self, view: &View, dice: &mut Dice) -> bool {
        self.strategy.raises(view, dice)
    }

    fn answers(&self, view: &View, offered: u32, dice: &mut Dice) -> Answer {
        self.strategy.answers(view, offered, dice)
    }

    fn concedes(&self, view: &View, partner_cards: &[Card], dice: &mut Dice) -> bool {
        self.strategy.concedes(view, partner_cards, dice)
    }
}

impl FromStr for Player {
    type Err = Error;

    /// Reads a name of docs/strategies.md, with or without its number: `sharp`, `search-2`.
    fn from_str(name: &str) -> Result<Player, Error> {
        let mut ladder = Simple::ALL.map(Player::from).to_vec();
        ladder.extend([Player::of(Sharp::CASUAL, PlayerKind::Quick), Player::sharp()]);
        ladder.extend(
            [Searcher::SEARCH, Searcher::EXPERT].map(|it| Player::of(it, PlayerKind::Searching)),
        );
        find("truco strategy", name, &Vec::from_iter(ladder.iter().map(|it| (it.name(), it))))
            .cloned()
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
