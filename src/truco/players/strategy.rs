//! What a way of choosing cards and bets must do.

use crate::Dice;
use crate::truco::rules::{Action, Card, View};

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

/// A way of playing truco. One that only picks cards never raises or covers, and accepts every raise.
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
    /// with [`Error::IllegalMove`](crate::Error::IllegalMove).
    fn choose(&self, view: &View, cards: &[Card], dice: &mut Dice) -> Card;

    /// Asked in place of [`Strategy::choose`] when the card may be played face down. It gives
    /// [`Action::Play`] or [`Action::Cover`] of one of `cards`.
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

    /// Whether to give up a *mão de onze* or *de dez*. Alone, there are no `partner_cards`.
    fn concedes(&self, _view: &View, _partner_cards: &[Card], _dice: &mut Dice) -> bool {
        false
    }
}
