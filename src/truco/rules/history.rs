//! What has been played and called in a hand.

use arrayvec::ArrayVec;

use super::pieces::{Card, HAND_SIZE};
use super::position::Action;
use crate::Seat;
use crate::game::seat::MAX_PLAYERS;

/// A card that was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// Who played it.
    pub seat: Seat,
    /// The card.
    pub card: Card,
}

/// A card that was played face down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Covered {
    /// How many cards had been played before it, open or covered.
    pub after_cards: usize,
    /// Who played it.
    pub seat: Seat,
    /// The card, for its own player alone.
    pub card: Option<Card>,
}

impl Covered {
    /// The action, as far as it is seen.
    pub(crate) fn action(self) -> Action {
        self.card.map_or(Action::CoverUnseen, Action::Cover)
    }
}

/// What a seat says in a [`Bet`]. To raise back is two calls: it accepts, and then raises.
///
/// ```
/// use simstats::truco::{Action, Call, Position, Rules};
///
/// let mut position = Position::deal(&Rules::of_match(2), 42, 1)?;
/// position.play(Action::Raise)?;
/// position.play(Action::Raise)?;
///
/// let view = position.view(position.to_play().unwrap()).unwrap();
/// assert!(view.bets().iter().map(|bet| bet.call).eq([Call::Raise, Call::Accept, Call::Raise]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Call {
    /// It offers the next stake.
    Raise,
    /// It plays on for the stake that was offered.
    Accept,
    /// It gives up the hand rather than accept a raise.
    Refuse,
    /// It gives up a *mão de onze* or *de dez*.
    Concede,
}

impl Call {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Call::Raise => "raise",
            Call::Accept => "accept",
            Call::Refuse => "refuse",
            Call::Concede => "concede",
        }
    }
}

/// A raise, an answer or a concession.
///
/// ```
/// use simstats::truco::{Action, Position, Rules};
///
/// let mut position = Position::deal(&Rules::of_match(2), 42, 1)?;
/// position.play(Action::Raise)?;
///
/// let bet = position.view(position.to_play().unwrap()).unwrap().bets()[0];
/// assert_eq!((bet.seat.number(), bet.stake, bet.after_cards), (1, 3, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bet {
    /// How many cards had been played, open or covered.
    pub after_cards: usize,
    /// Who made it.
    pub seat: Seat,
    /// What they said.
    pub call: Call,
    /// The stake that was offered, accepted, refused or not played for.
    pub stake: u32,
}

#[derive(Clone)]
pub(crate) struct History {
    /// The open cards. The board says how many have been played, with the covered ones.
    pub turns: [Turn; HAND_SIZE * MAX_PLAYERS],
    /// Each covered card: how many came before it, its seat, and the card if it is known.
    pub covered: ArrayVec<(u8, Seat, Option<Card>), { (HAND_SIZE - 1) * MAX_PLAYERS }>,
    /// At most four raises, each with its answer.
    pub bets: ArrayVec<Bet, 8>,
}

impl History {
    #[inline(always)]
    pub fn new() -> History {
        let unplayed = Turn { seat: Seat::FIRST, card: Card(0) };
        History {
            turns: [unplayed; HAND_SIZE * MAX_PLAYERS],
            covered: ArrayVec::new(),
            bets: ArrayVec::new(),
        }
    }
}
