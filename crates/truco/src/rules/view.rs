//! A seat's view of a hand, which is all that a strategy is shown, and the events in it.

use std::fmt;

use arrayvec::ArrayVec;
use simstats_core::{MAX_PLAYERS, Score, Seat};

use crate::rules::*;

/// The part of a hand that one seat may know. It holds no card that the seat has not seen.
#[derive(Clone, Copy)]
pub struct View<'a> {
    #[doc(hidden)]
    pub board: &'a Board,
    pub(crate) history: &'a History,
    #[doc(hidden)]
    pub betting: &'a Betting,
    pub(crate) score: Score,
    #[doc(hidden)]
    pub seat: Seat,
    #[doc(hidden)]
    pub hand: Hand,
    pub(crate) partner_cards: Hand,
    /// The strengths of [`View::signals`], filled up with zeros.
    #[doc(hidden)]
    pub signal: [u8; HAND_SIZE],
    /// Whether every face-down card is revealed, as in a log or a replay.
    pub(crate) sees_covered: bool,
}

impl View<'_> {
    /// The seat whose view this is.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The number of players: 2, or 4 in pairs.
    pub fn players(&self) -> usize {
        self.board.players
    }

    /// The cards that this seat still holds, in the order in which they were dealt. Empty in a *mão
    /// de ferro* that is played without looking at the cards.
    #[inline]
    pub fn hand(&self) -> &[Card] {
        &self.hand
    }

    /// The partner's unplayed cards, if this seat saw them to choose whether to play a *mão de
    /// onze* or *de dez*; otherwise empty. Any that the partner played face down stay among them.
    pub fn partner_cards(&self) -> &[Card] {
        &self.partner_cards
    }

    /// The strengths of the manilhas, 3s and 2s that the partner has signalled and not yet shown,
    /// strongest first. Empty unless [`Rules::signals`](super::Rules::signals) is set, and in a *mão
    /// de ferro* that is played blind.
    pub fn signals(&self) -> &[u8] {
        &self.signal[..self.signal.partition_point(|&strength| strength > 0)]
    }

    /// The variant that is played.
    pub fn variant(&self) -> Variant {
        if self.board.vira.is_some() { Variant::Paulista } else { Variant::Mineiro }
    }

    /// The deck that is played with.
    pub fn deck(&self) -> Deck {
        self.board.house.deck
    }

    /// The rule for the cards that may follow a tied first trick.
    pub fn after_tie(&self) -> AfterTie {
        self.board.house.after_tie
    }

    /// The rule for who wins three tied tricks.
    pub fn all_tied(&self) -> AllTied {
        self.board.house.all_tied
    }

    /// Whether players see their cards in the *mão de ferro*, when both sides are one win from the
    /// match.
    pub fn iron(&self) -> Iron {
        self.board.house.iron
    }

    /// Whether the house rules let a card be played face down.
    pub fn face_down(&self) -> bool {
        self.board.house.face_down
    }

    /// The turned card, which sets the manilhas (the trumps). Mineiro has none.
    pub fn vira(&self) -> Option<Card> {
        self.board.vira
    }

    /// How strong `card` is in this deal: 1 to 10 by rank, and 11 to 14 for the manilhas (the
    /// trumps).
    pub fn strength(&self, card: Card) -> u8 {
        self.board.ranking.strength(card)
    }

    /// Every card played face up in this hand, in order. Face-down cards are left out, so a trick
    /// may have fewer entries than players.
    pub fn turns(&self) -> &[Turn] {
        &self.history.turns
    }

    /// The face-up cards of the trick under way.
    pub fn trick(&self) -> &[Turn] {
        let first = self.board.trick * self.board.players;
        let covered = self.covered().filter(|covered| covered.after_cards < first).count();
        &self.turns()[first - covered..]
    }

    /// Every card played face down in this hand, in order.
    pub fn covered(&self) -> impl Iterator<Item = Covered> {
        events(self).filter_map(|event| if let Event::Cover(it) = event { Some(it) } else { None })
    }

    /// The cards of the deck that this seat has not seen, including those that others played face
    /// down.
    pub fn unseen(&self) -> impl Iterator<Item = Card> + use<> {
        let open = self.turns().iter().map(|turn| turn.card);
        let played = open.chain(self.covered().filter_map(|covered| covered.card));
        let seen = played.chain(self.hand.iter().copied()).chain(self.vira());
        let seen: u64 = seen.fold(0, |seen, card| seen | 1 << card.0);
        self.deck().cards().filter(move |card| seen >> card.0 & 1 == 0)
    }

    /// The match points of this seat's side, then of the other. Both are 0 in a single hand.
    pub fn score(&self) -> [u32; 2] {
        [self.score[self.seat.side()], self.score[1 - self.seat.side()]]
    }

    /// The points that the hand is worth now, before any raise that awaits an answer.
    pub fn stake(&self) -> u32 {
        self.betting.stake
    }

    /// Every raise, answer and concession of this hand, in order.
    pub fn bets(&self) -> &[Bet] {
        &self.history.bets
    }
}

#[doc(hidden)]
impl View<'_> {
    /// A card of each of these `strengths`, from those that are `free`. Plain cards of one rank play
    /// alike, so any of them can stand for one that was signalled. It is shorter if they run out.
    pub fn stand_ins(&self, strengths: &[u8], free: &mut Vec<Card>) -> Vec<Card> {
        let take = |&strength| free.extract_if(.., |card| self.strength(*card) == strength).next();
        strengths.iter().filter_map(take).collect()
    }

    pub fn is_to_play(&self) -> bool {
        self.betting.seat_to_act(self.board) == Some(self.seat)
    }

    pub fn is_blind(&self) -> bool {
        self.betting.is_blind(self.board)
    }

    /// The seat that leads the first trick.
    pub fn leader(&self) -> Seat {
        self.turns().first().map_or(self.board.to_play, |turn| turn.seat)
    }
}

impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("View")
            .field("seat", &self.seat)
            .field("hand", &self.hand)
            .field("vira", &self.vira())
            .field("events", &Vec::from_iter(events(self)))
            .finish_non_exhaustive()
    }
}

const MAX_CARDS: usize = HAND_SIZE * MAX_PLAYERS;
/// The most bets in a hand: four raises, each with its answer, and then giving up.
const MAX_BETS: usize = 9;

/// A card that was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The seat that played the card.
    pub seat: Seat,
    /// The card that was played.
    pub card: Card,
}

/// A card that was played face down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Covered {
    /// How many cards had been played before it, face up or down.
    pub after_cards: usize,
    /// The seat that played the card.
    pub seat: Seat,
    /// The card, or `None` in the view of any seat but its player.
    pub card: Option<Card>,
}

impl Covered {
    /// The action that played this card face down. It includes the card only if that is known.
    pub(crate) fn action(self) -> Action {
        self.card.map_or(Action::CoverUnseen, Action::Cover)
    }
}

/// The word that a seat says in a [`Bet`]. To raise back is two calls: it accepts, and then raises.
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
    /// The seat offers the next stake.
    Raise,
    /// The seat plays on for the stake that was offered.
    Accept,
    /// The seat gives up the hand rather than accept a raise.
    Refuse,
    /// The seat gives up a *mão de onze* or *de dez*: a hand in which its side is one win from the
    /// match.
    Concede,
}

impl Call {
    pub(crate) fn action(self) -> Action {
        [Action::Raise, Action::Accept, Action::Refuse, Action::Concede][self as usize]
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
    /// How many cards had been played before this call, face up or down.
    pub after_cards: usize,
    /// The seat that made the call.
    pub seat: Seat,
    /// The call that was made.
    pub call: Call,
    /// The stake that the call is about: the one that a raise offers, or that a conceded hand would
    /// have been played for.
    pub stake: u32,
}

/// A card or a bet.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// A face-up card. The number is how many cards were played before it.
    Card(usize, Turn),
    Cover(Covered),
    Bet(Bet),
}

/// The cards and the bets of a hand so far.
#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    /// Every card and bet, in order.
    pub events: ArrayVec<Event, { MAX_CARDS + MAX_BETS }>,
    /// The face-up cards of `events` again, so that a view can return them as a slice.
    pub turns: ArrayVec<Turn, MAX_CARDS>,
    /// The bets of `events` again, so that a view can return them as a slice.
    pub bets: ArrayVec<Bet, MAX_BETS>,
}

/// Every card and bet of the hand in order, as far as the seat of `view` saw them.
pub fn events<'a>(view: &'a View) -> impl Iterator<Item = Event> + 'a {
    view.history.events.iter().map(|&event| match event {
        Event::Cover(covered) if covered.seat != view.seat && !view.sees_covered => {
            Event::Cover(Covered { card: None, ..covered })
        }
        event => event,
    })
}

/// The actions of the hand so far, as the seat of `view` saw them.
pub(crate) fn actions_so_far(view: &View) -> Vec<Action> {
    let (Betting { decider, phase, .. }, players) = (*view.betting, view.players());
    let is_deferred = decider.is_some_and(|seat| seat.turns_after(view.leader(), players) > 1);
    let has_played_on = decider.is_some() && view.bets().is_empty() && phase == Phase::Cards;
    let mut actions = Vec::from_iter(is_deferred.then_some(Action::Defer));
    actions.extend(has_played_on.then_some(Action::PlayOn));
    // The seat that was first asked to answer the pending raise, and the seats that last raised and
    // that have just accepted.
    let (mut asked, mut raiser, mut accepter) = (None, None, None);
    for event in events(view) {
        let just_accepted = accepter.take();
        if let Event::Bet(Bet { seat, call, .. }) = event {
            actions.extend(asked.take().filter(|&asked| asked != seat).map(|_| Action::Defer));
            accepter = (call == Call::Accept).then_some(seat);
            if call == Call::Raise {
                // To raise back is one action, but two calls.
                let is_back = actions.pop_if(|_| just_accepted == Some(seat)).is_some();
                asked = raiser.replace(seat).filter(|_| is_back).or(Some(seat.next(players)));
            }
        }
        actions.push(match event {
            Event::Card(_, turn) => Action::Play(turn.card),
            Event::Cover(covered) => covered.action(),
            Event::Bet(bet) => bet.call.action(),
        });
    }
    let answerer = view.betting.seat_to_act(view.board);
    actions.extend(asked.filter(|&asked| Some(asked) != answerer).map(|_| Action::Defer));
    actions
}
