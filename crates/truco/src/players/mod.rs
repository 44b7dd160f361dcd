//! The players: the [`Strategy`] trait, the built-in strategies, and the mixed strategies that
//! searches and solvers work with.

#[cfg(feature = "requests")]
pub mod bot;
pub mod sharp;

use std::str::FromStr;
use std::sync::Arc;

use arrayvec::ArrayVec;
pub use sharp::*;
use simstats_core::{Dice, Error, PlayerKind, Result, Searcher, find, impl_player};

use crate::rules::{Action, Board, Card, FIRST_SIDE, HAND_SIZE, State, TIED, View};

/// An answer to a raise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// Play on for the raised stake.
    Accept,
    /// Give up the hand, at the stake before the raise.
    Refuse,
    /// Accept and raise again. When the raise was to 12, this only accepts.
    Raise,
}

/// A way of playing truco. Only `name` and `choose` are required: by default a strategy never
/// raises, concedes or plays face down, and accepts every raise.
///
/// A strategy must keep no state between calls and take all randomness from `dice`, or the results
/// would depend on the threads.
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

    /// Picks one of `cards` to play face up, as [`Action::Play`], or face down, as
    /// [`Action::Cover`]. It is called in place of [`Strategy::choose`] when the card may be played
    /// face down.
    fn plays_or_covers(&self, view: &View, cards: &[Card], dice: &mut Dice) -> Action {
        Action::Play(self.choose(view, cards, dice))
    }

    /// Whether to raise before playing. It is asked only when a raise is allowed.
    fn raises(&self, _view: &View, _dice: &mut Dice) -> bool {
        false
    }

    /// Answers a raise from [`View::stake`] to `offered`.
    fn answers(&self, _view: &View, _offered: u32, _dice: &mut Dice) -> Answer {
        Answer::Accept
    }

    /// Whether to give up a *mão de onze* or *de dez*: a hand in which this side is one win from
    /// the match. With two players, `partner_cards` is empty.
    fn concedes(&self, _view: &View, _partner_cards: &[Card], _dice: &mut Dice) -> bool {
        false
    }
}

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

impl_player!();

impl Player {
    #[doc(hidden)]
    pub fn sharp() -> Player {
        Player::of(Sharp::BEST, PlayerKind::Sharp)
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

    /// Parses a strategy's name from docs/strategies.md, with or without its version number:
    /// `sharp`, `search-2`.
    fn from_str(name: &str) -> Result<Player> {
        let mut ladder = Simple::ALL.map(|it| Player::of(it, PlayerKind::Simple(it))).to_vec();
        ladder.extend([Player::of(Sharp::CASUAL, PlayerKind::Quick), Player::sharp()]);
        ladder.extend(Searcher::ALL.map(|searcher| Player::of(searcher, PlayerKind::Searching)));
        let named = Vec::from_iter(ladder.iter().map(|player| (player.name(), player)));
        find([crate::rules::NAME, "truco strategy"], name, &named).cloned()
    }
}

/// The strategies that look only at their own cards and those played. The SIMD kernel implements
/// these too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Simple {
    Dealt,
    Random,
    Strongest,
    Thrifty,
    Reckless,
}

impl Simple {
    pub const ALL: [Simple; 5] =
        [Simple::Dealt, Simple::Random, Simple::Strongest, Simple::Thrifty, Simple::Reckless];
    /// The name of each strategy, in the order of the variants.
    pub const NAMES: [&str; 5] = ["dealt", "random", "strongest", "thrifty", "reckless"];

    pub fn name(self) -> &'static str {
        Simple::NAMES[self as usize]
    }

    /// The index in `cards` of the card to play; of equally strong ones, the first. `below(n)`
    /// returns a random number below `n`.
    #[inline(always)]
    pub fn pick(self, board: &Board, cards: &[Card], below: impl FnOnce(usize) -> usize) -> usize {
        match self {
            Simple::Dealt | Simple::Reckless => 0,
            Simple::Random => below(cards.len()),
            Simple::Strongest => board.strongest(cards),
            Simple::Thrifty => thrifty(board, cards),
        }
    }
}

impl Strategy for Simple {
    fn name(&self) -> &str {
        Simple::name(*self)
    }

    fn choose(&self, view: &View, cards: &[Card], dice: &mut Dice) -> Card {
        cards[self.pick(view.board, cards, |n| dice.below(n))]
    }

    fn raises(&self, _: &View, _: &mut Dice) -> bool {
        *self == Simple::Reckless
    }

    fn answers(&self, _: &View, _: u32, _: &mut Dice) -> Answer {
        if *self == Simple::Reckless { Answer::Raise } else { Answer::Accept }
    }
}

/// The index of the card that the `thrifty` strategy plays. When it starts a trick, or after a tied
/// first trick, that is its strongest. Otherwise it is the weakest card that leaves its side
/// winning the trick (a tie is enough if it won the first), or failing that the weakest of all.
pub fn thrifty(board: &Board, cards: &[Card]) -> usize {
    let own_side = FIRST_SIDE << board.to_play.side();
    let first_trick = board.tricks().result(0);
    if board.in_trick == 0 || first_trick == TIED {
        return board.strongest(cards);
    }
    let result = board.result();
    let tie_is_enough = first_trick == own_side;
    let is_winning = result == own_side || (result == TIED && tie_is_enough);
    let needed = if is_winning { 0 } else { board.top() + u8::from(!tie_is_enough) };
    board.cheapest(cards, |strength| strength + 16 * u8::from(strength < needed))
}

/// The winning side if everybody plays as `thrifty` from here on, or `None` for a draw.
pub fn play_out(mut state: State) -> Option<usize> {
    while !state.is_over() {
        state.play(thrifty(&state.board, state.hand()));
    }
    state.board.decision()?.side
}

/// A mixed strategy for one decision: each action with its probability. There are at most three
/// cards, a face-down play and a raise. Equally strong cards share one entry.
pub type Mix = ArrayVec<(Action, f64), { HAND_SIZE + 2 }>;

/// A policy: the mixed strategy of the seat that must act, as a function of its view.
pub type Policy<'a> = dyn Fn(&View) -> Mix + Sync + 'a;

/// The pure strategy that always takes `action`.
pub fn only(action: Action) -> Mix {
    Mix::from_iter([(action, 1.0)])
}

/// Samples an action from `mix`. `fraction` is a uniform random number from 0 up to 1.
pub fn drawn(mix: &Mix, fraction: f64) -> Action {
    let mut left = fraction;
    for &(action, chance) in mix {
        left -= chance;
        if left < 0.0 {
            return action;
        }
    }
    mix[mix.len() - 1].0
}

/// The probability that `mix` gives to `action`, or to the same action with an equally strong card.
pub fn frequency(mix: &Mix, view: &View, action: Action) -> f64 {
    let is_it = |own: Action| match (own, action) {
        (Action::Cover(_), Action::CoverUnseen) => true,
        _ => action_class(view, own) == action_class(view, action),
    };
    mix.iter().filter(|(own, _)| is_it(*own)).fold(0.0, |sum, (_, chance)| sum + chance)
}

/// The number of the seat's cards that are as strong as the card of `action`. It is 1 for an action
/// without a card.
pub fn equals(view: &View, action: Action) -> f64 {
    let Some(card) = action.card() else { return 1.0 };
    view.hand().iter().filter(|&&held| view.strength(held) == view.strength(card)).count() as f64
}

/// The equivalence class of `action`, as a number below 64. Two legal actions share a class only if
/// their cards are equally strong.
pub fn action_class(view: &View, action: Action) -> u8 {
    match action {
        Action::Play(card) => view.strength(card),
        Action::Cover(card) => 16 + view.strength(card),
        Action::CoverUnseen => 32,
        Action::Raise => 33,
        Action::Accept | Action::PlayOn => 34,
        Action::Refuse | Action::Concede => 35,
        Action::Defer => 36,
    }
}
