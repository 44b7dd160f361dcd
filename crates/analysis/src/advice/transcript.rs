//! The transcript: one game, or one hand of a match, as the list of its events.
//!
//! Moves that a user wrote, logs and taps on the web page are each parsed into a transcript. The
//! parser checks an event before adding it, and words its own errors. Advice reads the transcript's
//! last position, and a review reads all of its positions.

use simstats_core::{Block, ObservedGame, Seat};

use crate::advice::ActionName;

/// Something that happened in a game. `P` is the type of a tile or card, and `A` of an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event<P, A> {
    /// The seat that lays the first tile or plays the first card.
    Opener(Seat),
    /// Truco's turned-up card.
    Vira(P),
    /// A piece that a seat was dealt or drew. No other seat sees it.
    Held(Seat, P),
    /// A card that a seat knows its truco partner to hold.
    Partners(Seat, P),
    /// The strengths of cards that a seat knows its truco partner to hold, filled up with zeros.
    Signal(Seat, [u8; 3]),
    /// The truco seat that is asked for an answer leaves it to its partner.
    Defer,
    Move(Move<A>),
    /// A tile left in a seat's hand, revealed after the game so that its pips can be counted.
    Shown(Seat, P),
    /// The next deal of a match, which has a transcript of its own.
    NextHand,
}

pub(crate) type EventOf<O> = Event<<O as Observer>::Piece, <O as ObservedGame>::Action>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move<A> {
    /// The move's place in the input, from 1. An implied move, which nobody wrote, has 0.
    pub number: usize,
    pub seat: Seat,
    pub action: A,
}

/// The part of an observed game that follows a transcript's events, and puts them into words.
pub trait Observer: ObservedGame {
    type Piece: Copy + PartialEq;

    /// Applies the part of `event` that the seat can see. The event must be possible.
    fn see(&mut self, event: EventOf<Self>);

    /// The names of `action` as the next move, for programs and for people. They omit what the
    /// observing seat cannot see, such as a card played face down.
    fn named(&self, action: Self::Action) -> ActionName;

    /// This game, with `action` among [`ObservedGame::actions`] even if it is legal but never offered.
    fn offering(self, _action: Self::Action) -> Self {
        self
    }

    /// Whether the seat plays without looking at its pieces.
    fn is_blind(&self) -> bool {
        false
    }

    /// Whether the observing seat is to play and can see its pieces.
    fn is_own_turn(&self) -> bool {
        self.to_play() == Some(self.seat()) && !self.is_blind()
    }

    /// Whether the next move is a first move that the deal forces, such as the highest double.
    fn awaits_forced_opening(&self) -> bool {
        false
    }

    /// A text table of the score and of the hands of these `seats`, before the first move.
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

    /// The seat that moved first, if an event names it. Moves that a user wrote have no such event,
    /// since there seat 1 always moves first.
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
