//! How likely `sharp` would be to have made one seat's moves, with a guessed hand.

use std::collections::HashMap;

use crate::domino::players::sharp::{Memory, TurnToScore};
use crate::domino::rules::{Hand, MoveList, Opening, Turn, View};
use crate::network::odds;
use crate::{Dice, Engine, Seat};

/// How often a person is taken to choose at random. So no legal history is impossible.
const WHIM: f64 = 0.1;
/// Nobody saw which tiles a seat drew when. So many guesses at that are kept for each hand.
const ORDERS_OF_DRAWING: usize = 8;

pub(super) struct Likelihood<'a> {
    view: View<'a>,
    pub seat: Seat,
    turns: Vec<OwnTurn>,
    orders: usize,
    engine: Engine,
    known: HashMap<(u32, usize), f64>,
}

struct OwnTurn {
    turn: Turn,
    /// As it was before the turn.
    memory: Memory,
    /// The tiles that the seat had shown itself to lack by then.
    lacked: Hand,
}

impl<'a> Likelihood<'a> {
    /// `None` if the seat has had no choice yet.
    pub fn new(view: View<'a>, seat: Seat, engine: Engine) -> Option<Likelihood<'a>> {
        let mut memory = Memory::new(view.terms);
        let mut lacked = Hand::default();
        let mut turns = Vec::new();
        for &turn in view.turns() {
            let is_forced_opening = turn.ends.is_none() && view.opening() == Opening::HighestDouble;
            if let Some(laid) = turn.laid.filter(|_| is_forced_opening) {
                lacked = Hand::ALL.outranking(laid.tile);
            } else if turn.seat == seat {
                turns.push(OwnTurn { turn, memory, lacked });
                if let Some(ends) = turn.ends.filter(|_| turn.drawn > 0 || turn.laid.is_none()) {
                    lacked = lacked.union(Hand::ALL.fitting(ends));
                }
            }
            memory.note(turn, view.opening());
        }
        let orders = if view.tiles_drawn(seat) > 0 { ORDERS_OF_DRAWING } else { 1 };
        let has_chosen = turns.iter().any(|own| own.turn.laid.is_some());
        has_chosen.then(|| Likelihood { view, seat, turns, orders, engine, known: HashMap::new() })
    }

    /// If the seat holds `hand` now.
    pub fn of(&mut self, hand: Hand, dice: &mut Dice) -> f64 {
        let key = (hand.bits(), dice.below(self.orders));
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let mut hand = hand;
        let mut likelihood = 1.0;
        for own in self.turns.iter().rev() {
            if let Some(laid) = own.turn.laid {
                hand = hand.with(laid.tile);
                likelihood *= self.of_move(own, hand);
            }
            hand = before_drawing(own, hand, dice);
        }
        self.known.insert(key, likelihood);
        likelihood
    }

    fn of_move(&self, OwnTurn { turn, memory, .. }: &OwnTurn, hand: Hand) -> f64 {
        let mut list = MoveList::new();
        let moves = list.legal(hand, turn.ends);
        if moves.len() == 1 {
            return 1.0;
        }
        let view = &View {
            seat: self.seat,
            hand,
            ends: turn.ends,
            drawing: (self.seat, turn.drawn),
            ..self.view
        };
        let scores = TurnToScore { view, memory, moves }.on(self.engine);
        let made = odds(&scores).zip(moves).find(|&(_, &laid)| Some(laid) == turn.laid);
        let share =
            f64::from(made.expect("the move was legal").0) / f64::from(odds(&scores).sum::<u32>());
        (1.0 - WHIM) * share + WHIM / moves.len() as f64
    }
}

/// Takes the tiles that the turn drew out of `hand`: first those that it cannot have held before.
fn before_drawing(OwnTurn { turn, lacked, .. }: &OwnTurn, mut hand: Hand, dice: &mut Dice) -> Hand {
    for _ in 0..turn.drawn {
        let fitting = hand.fitting(turn.ends.expect("nobody draws before the opening"));
        let likeliest =
            [fitting, hand.common(*lacked), hand].into_iter().find(|tiles| !tiles.is_empty());
        let tiles = likeliest.expect("a seat holds what it drew");
        hand = hand
            .without(tiles.ascending().nth(dice.below(tiles.len())).expect("it is one of them"));
    }
    hand
}
