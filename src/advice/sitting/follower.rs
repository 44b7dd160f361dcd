//! What a game gives, so that a player can follow it.

use super::scene::Scene;
use crate::advice::analyst::Analyst;
use crate::advice::answer::{Advice, Named};
use crate::advice::review::Story;
use crate::game::steppable::Steppable;
use crate::search::SearchBudget;
use crate::{Error, Seat};

/// One thing that the player has seen: a piece `P`, or an action `A`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry<P, A> {
    Opener(Seat),
    Vira(P),
    /// Dealt to the player, or drawn.
    Held(P),
    /// The partner's, which is seen at the brink.
    Partners(P),
    Move(A),
    /// Left in that seat's hand, and laid open for the count.
    Shown(Seat, P),
    /// The match goes on to its next deal.
    NextHand,
}

pub(super) type ActionOf<F> = <<F as Follower>::State as Steppable>::Action;
pub(super) type EntryOf<F> = Entry<<F as Follower>::Piece, ActionOf<F>>;
pub(super) type ObservedOf<F> = <<F as Follower>::Analyst as Analyst>::Observed;

/// A game or a whole match so far, as seat 1 saw it.
pub(crate) trait Follower: Clone {
    type Piece: Copy + PartialEq;
    /// The same with every hand known.
    type State: Steppable;
    type Analyst: Analyst<Player = <Self::State as Steppable>::Player>;

    /// Also gives the rules as [`Steppable::start`] takes them.
    fn new(
        rules: &<Self::State as Steppable>::Rules,
    ) -> Result<(Self, <Self::State as Steppable>::Rules), Error>;

    /// All that can come next. They are of one kind, and none leads to a dead end.
    fn entries(&self) -> Vec<EntryOf<Self>>;

    /// One of those, or a move that the player cannot see in full.
    fn enter(&mut self, entry: EntryOf<Self>);

    /// Whether a piece or an opener is that of `state`, which may have gone on to its next hand.
    fn is_true(&self, entry: EntryOf<Self>, state: &Self::State) -> bool;

    fn spelled(piece: Self::Piece) -> String;

    /// An action that can come next, and the piece that it plays.
    fn named(&self, action: ActionOf<Self>) -> (Named, Option<Self::Piece>);

    fn scene(&self) -> Scene;

    fn hand_number(&self) -> u64;

    fn opener(&self) -> Option<Seat>;

    /// Whether the next move is the player's, who can see what it plays.
    fn is_own_turn(&self) -> bool;

    /// The hand so far, with its seats numbered from its opener. It must be the player's turn.
    fn observed(&self) -> ObservedOf<Self>;

    fn advice(&self, analyst: &Self::Analyst, budget: &SearchBudget) -> Result<Advice, Error>;

    /// The hand, numbered in the same way, once it is over and unless it was blind.
    fn story(&self) -> Result<Option<Story<ObservedOf<Self>>>, Error>;
}
