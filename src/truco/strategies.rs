//! Ways to choose a card or a bet: the trait, and the built-in ones.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::ending::{FIRST_SIDE, TIED};
use super::pieces::Card;
use super::table::Table;
use super::{Answer, View, search};
use crate::{Dice, Error, text};

/// A way of playing truco. One that only picks cards never raises, and accepts every raise.
///
/// It must keep no state between calls and take all chance from `dice`, or threads would change
/// the results.
///
/// ```
/// use simstats::truco::{Card, Player, Rules, Strategy, View, compare};
/// use simstats::{Dice, Run};
///
/// struct Weakest;
///
/// impl Strategy for Weakest {
///     fn name(&self) -> &str {
///         "weakest"
///     }
///
///     fn choose(&self, view: &View, cards: &[Card], _: &mut Dice) -> Card {
///         *cards.iter().min_by_key(|&&card| view.strength(card)).unwrap()
///     }
/// }
///
/// let matches = compare(Rules::of_match(2), Player::new(Weakest), "thrifty".parse()?)?;
/// let score = Run::new(1_000, 1).play(&matches)?.row("score", "all").unwrap();
/// assert!(score.estimate < Some(0.5));
/// # Ok::<(), simstats::Error>(())
/// ```
pub trait Strategy: Send + Sync {
    /// The name in reports.
    fn name(&self) -> &str;

    /// Picks one of `cards`, the seat's hand, which is never empty. Any other card fails the run
    /// with [`Error::IllegalMove`].
    fn choose(&self, view: &View, cards: &[Card], dice: &mut Dice) -> Card;

    /// Whether to raise before playing. It is asked only when a raise is allowed.
    fn raises(&self, _view: &View, _dice: &mut Dice) -> bool {
        false
    }

    /// Answers a raise from [`View::stake`] to `offered`.
    fn answers(&self, _view: &View, _offered: u32, _dice: &mut Dice) -> Answer {
        Answer::Accept
    }

    /// Whether to give up a *mão de onze* or *de dez*. Alone, there are no `partner_cards`.
    fn concedes(&self, _view: &View, _partner_cards: &[Card], _dice: &mut Dice) -> bool {
        false
    }
}

/// A built-in strategy, parsed from its name, or your own.
///
/// ```
/// use simstats::truco::{Player, Strategy};
///
/// assert_eq!("search".parse::<Player>()?.name(), "search-1");
/// # Ok::<(), simstats::Error>(())
/// ```
#[derive(Clone)]
pub struct Player(Kind);

#[derive(Clone)]
enum Kind {
    Simple(Simple),
    Other(Arc<dyn Strategy>),
}

/// The strategies that look only at their own cards and the table. The kernel plays these too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Simple {
    Dealt,
    Random,
    Strongest,
    Thrifty,
    Reckless,
}

impl Player {
    /// Seats your own strategy.
    pub fn new(strategy: impl Strategy + 'static) -> Player {
        Player(Kind::Other(Arc::new(strategy)))
    }

    #[inline]
    pub(super) fn simple(&self) -> Option<Simple> {
        match self.0 {
            Kind::Simple(simple) => Some(simple),
            Kind::Other(_) => None,
        }
    }
}

impl Strategy for Player {
    fn name(&self) -> &str {
        match &self.0 {
            Kind::Simple(simple) => simple.name(),
            Kind::Other(strategy) => strategy.name(),
        }
    }

    fn choose(&self, view: &View, cards: &[Card], dice: &mut Dice) -> Card {
        match &self.0 {
            Kind::Simple(simple) => cards[simple.choose(view.table, cards, |n| dice.below(n))],
            Kind::Other(strategy) => strategy.choose(view, cards, dice),
        }
    }

    #[inline]
    fn raises(&self, view: &View, dice: &mut Dice) -> bool {
        match &self.0 {
            Kind::Simple(simple) => *simple == Simple::Reckless,
            Kind::Other(strategy) => strategy.raises(view, dice),
        }
    }

    fn answers(&self, view: &View, offered: u32, dice: &mut Dice) -> Answer {
        match &self.0 {
            Kind::Simple(Simple::Reckless) => Answer::Raise,
            Kind::Simple(_) => Answer::Accept,
            Kind::Other(strategy) => strategy.answers(view, offered, dice),
        }
    }

    fn concedes(&self, view: &View, partner_cards: &[Card], dice: &mut Dice) -> bool {
        match &self.0 {
            Kind::Simple(_) => false,
            Kind::Other(strategy) => strategy.concedes(view, partner_cards, dice),
        }
    }
}

impl FromStr for Player {
    type Err = Error;

    /// Reads `dealt`, `random`, `strongest`, `thrifty`, `reckless`, `search` or `search-1`.
    fn from_str(name: &str) -> Result<Player, Error> {
        let mut choices = Simple::ALL.map(|simple| (simple.name(), Some(simple))).to_vec();
        choices.extend([("search", None), (search::NAME, None)]);
        let simple = text::choose("truco strategy", name, &choices)?;
        Ok(simple.map_or_else(|| Player::new(search::Search), |it| Player(Kind::Simple(it))))
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Simple {
    pub const ALL: [Simple; 5] =
        [Simple::Dealt, Simple::Random, Simple::Strongest, Simple::Thrifty, Simple::Reckless];

    pub fn name(self) -> &'static str {
        match self {
            Simple::Dealt => "dealt",
            Simple::Random => "random",
            Simple::Strongest => "strongest",
            Simple::Thrifty => "thrifty",
            Simple::Reckless => "reckless",
        }
    }

    /// The index of the card to play. Of equal cards, that is the first.
    #[inline(always)]
    pub fn choose(
        self,
        table: &Table,
        cards: &[Card],
        below: impl FnOnce(usize) -> usize,
    ) -> usize {
        match self {
            Simple::Dealt | Simple::Reckless => 0,
            Simple::Random => below(cards.len()),
            Simple::Strongest => strongest(table, cards),
            Simple::Thrifty => thrifty(table, cards),
        }
    }
}

fn strongest(table: &Table, cards: &[Card]) -> usize {
    cheapest(table, cards, |strength| u8::MAX - strength)
}

pub(super) fn thrifty(table: &Table, cards: &[Card]) -> usize {
    let (own_side, first_trick) = (FIRST_SIDE << table.to_play.side(), table.tricks().result(0));
    if table.in_trick == 0 || first_trick == TIED {
        return strongest(table, cards);
    }
    let (result, tie_is_enough) = (table.result(), first_trick == own_side);
    let is_winning = result == own_side || (result == TIED && tie_is_enough);
    let needed = if is_winning { 0 } else { table.top() + u8::from(!tie_is_enough) };
    cheapest(table, cards, |strength| strength + 16 * u8::from(strength < needed))
}

fn cheapest(table: &Table, cards: &[Card], cost: impl Fn(u8) -> u8) -> usize {
    let costs = cards.iter().map(|&card| usize::from(cost(table.ranking.strength(card))));
    costs.enumerate().map(|(index, cost)| 4 * cost + index).min().unwrap_or_default() % 4
}
