//! The transcript: one game, or one hand of a match, as the list of its events.
//!
//! Typed text, logs and the page's taps are each parsed into one. A parser checks an event before
//! it adds it, and words its own refusals. Advice reads the transcript's last position, and a
//! review all of them.

use crate::Seat;
use crate::advice::ActionName;
use crate::document::Block;

/// One thing that was seen at the table, with a piece `P` or an action `A`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event<P, A> {
    /// The seat that opens or leads.
    Opener(Seat),
    Vira(P),
    /// A piece that a seat was dealt or drew. No other seat sees it.
    Held(Seat, P),
    /// A piece of a seat's partner, which that seat sees at the brink.
    Partners(Seat, P),
    Move(Move<A>),
    /// A piece that was left in a seat's hand, and is laid open for the count.
    Shown(Seat, P),
    /// The next deal of a match, which has a transcript of its own.
    NextHand,
}

pub(crate) type EventOf<O> = Event<<O as Observer>::Piece, <O as Observer>::Action>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move<A> {
    /// Its place among the moves as they were written, from 1. One that went without saying has 0.
    pub number: usize,
    pub seat: Seat,
    pub action: A,
}

/// A game so far, as one seat saw it. Each game's `Observed` is one.
pub(crate) trait Observer: Clone + Send + Sync {
    type Piece: Copy + PartialEq;
    type Action: Copy + PartialEq + Send;

    /// Takes in as much of a possible `event` as the seat can see.
    fn see(&mut self, event: EventOf<Self>);

    /// This game with its opener as seat 1, which is how a search numbers the seats.
    fn renumbered(&self) -> Self;

    fn seat(&self) -> Seat;

    fn to_play(&self) -> Option<Seat>;

    /// All that whoever is to play can do, for all that the seat knows.
    fn actions(&self) -> Vec<Self::Action>;

    /// The next action in words, as far as the seat sees it.
    fn named(&self, action: Self::Action) -> ActionName;

    /// Whether the seat plays without looking at its pieces.
    fn is_blind(&self) -> bool {
        false
    }

    /// Whether the next move is the seat's own, and it can see what it plays.
    fn is_own_turn(&self) -> bool {
        self.to_play() == Some(self.seat()) && !self.is_blind()
    }

    /// Whether the deal has yet to force an opening, which is luck and no choice.
    fn awaits_forced_opening(&self) -> bool {
        false
    }

    /// The score and the pieces of these `seats`, before the first move.
    fn deal(seats: &[Self]) -> Block;

    /// The result in words, once the seat can tell that the game is over.
    fn result(&self) -> Option<String>;
}

/// The events of one game or hand, and the seats that it is told for.
#[derive(Clone)]
pub(crate) struct Transcript<O: Observer> {
    /// Each of those seats before any event.
    start: Vec<O>,
    events: Vec<EventOf<O>>,
    /// The first of them after every event.
    observed: O,
    /// The result in words, where a log has it and those seats cannot tell it.
    pub result: Option<String>,
}

impl<O: Observer> Transcript<O> {
    /// `start` has at least one seat.
    pub fn new(start: impl IntoIterator<Item = O>) -> Transcript<O> {
        let start = Vec::from_iter(start);
        Transcript { observed: start[0].clone(), start, events: Vec::new(), result: None }
    }

    /// Adds an event that is known to be possible.
    pub fn push(&mut self, event: EventOf<O>) {
        self.observed.see(event);
        self.events.push(event);
    }

    pub fn extend(&mut self, events: impl IntoIterator<Item = EventOf<O>>) {
        events.into_iter().for_each(|event| self.push(event));
    }

    /// Adds a legal action of whoever is to play, under its `number` among the written moves.
    pub fn play(&mut self, number: usize, action: O::Action) {
        self.push(Event::Move(Move { number, ..self.next_move(action) }));
    }

    /// `action` as the move that follows those so far.
    pub fn next_move(&self, action: O::Action) -> Move<O::Action> {
        let seat = self.observed.to_play().expect("no move follows the end");
        Move { number: self.moves().count() + 1, seat, action }
    }

    pub fn events(&self) -> &[EventOf<O>] {
        &self.events
    }

    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move<O::Action>> {
        self.events.iter().filter_map(|event| match *event {
            Event::Move(played) => Some(played),
            _ => None,
        })
    }

    /// The opener, if an event names it. Typed text names none, since it counts the seats from there.
    pub fn opener(&self) -> Option<Seat> {
        self.events.iter().find_map(|event| match *event {
            Event::Opener(seat) => Some(seat),
            _ => None,
        })
    }

    /// The position after every event, as the first of its seats saw it.
    pub fn observed(&self) -> &O {
        &self.observed
    }

    /// The position before each move, and then the last one, each as all of its seats saw it.
    pub fn positions(&self) -> Vec<Vec<O>> {
        let mut positions = Vec::new();
        let mut seats = self.start.clone();
        for &event in &self.events {
            if matches!(event, Event::Move(_)) {
                positions.push(seats.clone());
            }
            seats.iter_mut().for_each(|seat| seat.see(event));
        }
        positions.push(seats);
        positions
    }
}
