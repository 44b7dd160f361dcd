//! The actions of a seat, and the reasons why one can be illegal.

use std::fmt;

use crate::truco::Card;
use crate::{Error, invalid, tr, translated};

/// What a seat does when the hand waits for it.
///
/// ```
/// use simstats::truco::Action;
///
/// assert_eq!(Action::Play("4p".parse()?).to_string(), "play 4♣");
/// # Ok::<(), simstats::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Play a card.
    Play(Card),
    /// Raise the stake by one step. In answer to a raise, accept it and raise back.
    Raise,
    /// Accept a raise.
    Accept,
    /// Refuse a raise, and lose the stake as it stood before it.
    Refuse,
    /// Play a *mão de onze* or *de dez*, for the second stake.
    PlayOn,
    /// Give up a *mão de onze* or *de dez*, and lose the first stake.
    Concede,
    /// Play a card face down, where [`Rules::face_down`](crate::truco::Rules::face_down) allows it.
    /// It loses to every open card, and no other seat sees it.
    Cover(Card),
    /// The same as the others see it. On a whole deal, it is not legal.
    #[doc(hidden)]
    CoverUnseen,
}

impl Action {
    /// As files write it, in any language.
    pub(crate) fn spelled(self) -> String {
        match self {
            Action::Play(card) => card.letters(),
            Action::Raise => "raise".into(),
            Action::Accept => "accept".into(),
            Action::Refuse => "refuse".into(),
            Action::PlayOn => "play".into(),
            Action::Concede => "concede".into(),
            Action::Cover(card) => format!("down:{}", card.letters()),
            Action::CoverUnseen => "down".into(),
        }
    }

    /// Whether it plays a card, seen or not.
    pub(crate) fn is_card(self) -> bool {
        self.card().is_some() || self == Action::CoverUnseen
    }

    /// Whether it is the decision at the brink.
    pub(crate) fn is_decision(self) -> bool {
        matches!(self, Action::PlayOn | Action::Concede)
    }

    /// The card that it plays, open or covered.
    pub(crate) fn card(self) -> Option<Card> {
        match self {
            Action::Play(card) | Action::Cover(card) => Some(card),
            _ => None,
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Action::Play(card) => f.write_str(&tr!("play {card}")),
            Action::Raise => f.write_str(translated("raise")),
            Action::Accept => f.write_str(translated("accept")),
            Action::Refuse => f.write_str(translated("refuse")),
            Action::PlayOn => f.write_str(translated("play on")),
            Action::Concede => f.write_str(translated("concede")),
            Action::Cover(card) => f.write_str(&tr!("cover {card}")),
            Action::CoverUnseen => f.write_str(translated("cover a card")),
        }
    }
}

/// Why an [`Action`] is not legal.
///
/// ```
/// use simstats::truco::{Action, PlayError, Position, Rules};
///
/// let mut position = Position::deal(&Rules::new(2), 42, 1)?;
/// assert_eq!(position.play(Action::Raise), Err(PlayError::RaiseOutsideMatch));
/// # Ok::<(), simstats::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The tricks have decided the hand, or a side has given it up.
    #[error("{}", tr!("the hand is over"))]
    GameOver,
    /// The seat whose turn it is does not hold this card.
    #[error("{}", tr!("the player does not hold {card}", card = .0))]
    NotHeld(Card),
    /// A blind *mão de ferro* is played in dealt order, and this card is next.
    #[error("{}", tr!("the mão de ferro is played blind, so the next card is {card}", card = .0))]
    MustPlayBlind(Card),
    /// After a tied first trick, this table demands the strongest card, such as this one.
    #[error("{}", tr!("after a tied first trick the strongest card must be played, which is {card}", card = .0))]
    MustPlayHighest(Card),
    /// A raise awaits its answer.
    #[error("{}", tr!("the raise must be answered first"))]
    MustAnswer,
    /// The side at the brink has yet to play on or concede.
    #[error("{}", tr!("the side at the brink must first play on or concede"))]
    MustDecide,
    /// No raise awaits an answer.
    #[error("{}", tr!("there is no raise to answer"))]
    NothingToAnswer,
    /// Only a side that is alone at the brink plays on or concedes, once, before the first card.
    #[error("{}", tr!("no side is deciding whether to play at the brink"))]
    NothingToDecide,
    /// A single hand has no betting.
    #[error("{}", tr!("only the hands of a match can be raised"))]
    RaiseOutsideMatch,
    /// One side is at the brink, or both are.
    #[error("{}", tr!("nobody may raise while a side is at the brink"))]
    RaiseAtBrink,
    /// This side made the last raise.
    #[error("{}", tr!("a side may not raise twice running"))]
    RaiseTwice,
    /// The stake, or the raise that awaits an answer, is already 12.
    #[error("{}", tr!("the stake cannot go above 12"))]
    RaiseAboveTwelve,
    /// This table plays every card open.
    #[error("{}", tr!("a card can be played face down only with {--face-down}"))]
    NoCovering,
    /// The first trick is always played open.
    #[error("{}", tr!("no card of the first trick may be played face down"))]
    CoverInFirstTrick,
    /// The hand is blind, or the strongest card must be shown.
    #[error("{}", tr!("the rules choose this card, so it may not be played face down"))]
    CoverForced,
    /// The covered card is known to the position, so the action must name it.
    #[error("{}", tr!("the covered card must be named, as in down:4p"))]
    CoverUnnamed,
}

/// The refusal of advice on a blind *mão de ferro*.
pub(crate) fn blind_hand() -> Error {
    invalid!("hand"; "the mão de ferro is played blind, so there is nothing to choose; if your table looks at the cards, add {--iron sighted}")
}
