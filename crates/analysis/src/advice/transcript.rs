//! The transcript: one game, or one hand of a match, as the list of its events.
//!
//! Typed text, logs and the page's taps are each parsed into a transcript. The parser checks an
//! event before adding it, and words its own errors. Advice reads the transcript's last position,
//! and a review reads all of its positions.

use simstats_core::{Block, Seat};

use crate::advice::ActionName;

/// Something that happened at the table. `P` is the game's piece, and `A` its action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event<P, A> {
    /// The seat that opens or leads.
    Opener(Seat),
    /// Truco's turned-up card.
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
pub struct Move<A> {
    /// The move's place in the input, from 1. An implied move, which nobody wrote, has 0.
    pub number: usize,
    pub seat: Seat,
    pub action: A,
}

/// A game so far, as one seat saw it. Each game's `Observed` implements this trait.
pub trait Observer: Clone + Send + Sync {
    type Piece: Copy + PartialEq;
    type Action: Copy + PartialEq + Send;

    /// Applies the part of `event` that the seat can see. The event must be possible.
    fn see(&mut self, event: EventOf<Self>);

    /// This game with its opener as seat 1, which is how a search numbers the seats.
    fn renumbered(&self) -> Self;

    fn seat(&self) -> Seat;

    fn to_play(&self) -> Option<Seat>;

    /// The actions that the seat to play may have, as far as the observing seat knows.
    fn actions(&self) -> Vec<Self::Action>;

    /// The names of the next `action`, without what is hidden from the observing seat.
    fn named(&self, action: Self::Action) -> ActionName;

    /// Whether the seat plays without looking at its pieces.
    fn is_blind(&self) -> bool {
        false
    }

    /// Whether the observing seat is to play and can see its pieces.
    fn is_own_turn(&self) -> bool {
        self.to_play() == Some(self.seat()) && !self.is_blind()
    }

    /// Whether the next move is an opening that the deal forces, and so luck and not a choice.
    fn awaits_forced_opening(&self) -> bool {
        false
    }

    /// A table of the score and of the hands of these `seats`, before the first move.
    fn deal(seats: &[Self]) -> Block;

    /// The result in words, once the seat can tell that the game is over.
    fn result(&self) -> Option<String>;
}

/// The events of one game or hand, with the seats that observe them.
#[derive(Clone)]
pub struct Transcript<O: Observer> {
    /// The view of each observing seat before any event.
    start: Vec<O>,
    pub(super) events: Vec<EventOf<O>>,
    /// The current position, as the first observing seat sees it.
    pub(super) observed: O,
    /// The result in words, where a log has it and the observing seats cannot work it out.
    pub result: Option<String>,
}

impl<O: Observer> Transcript<O> {
    /// Starts a transcript for the observing seats in `start`. There must be at least one.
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

    /// Adds a legal `action` of the seat to play. `number` is its place in the input.
    pub fn play(&mut self, number: usize, action: O::Action) {
        self.push(Event::Move(Move { number, ..self.next_move(action) }));
    }

    /// The move that `action` would be if it were played now.
    pub fn next_move(&self, action: O::Action) -> Move<O::Action> {
        let seat = self.observed.to_play().expect("no move follows the end");
        Move { number: self.moves().count() + 1, seat, action }
    }

    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move<O::Action>> {
        self.events.iter().filter_map(|event| match *event {
            Event::Move(played) => Some(played),
            _ => None,
        })
    }

    /// The opener, if an event names one. Typed text has no such event, since its seat 1 always
    /// opens.
    pub fn opener(&self) -> Option<Seat> {
        self.events.iter().find_map(|event| match *event {
            Event::Opener(seat) => Some(seat),
            _ => None,
        })
    }

    /// The position before each move and after the last one, each as every observing seat saw it.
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
