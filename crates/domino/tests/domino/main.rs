//! Tests of domino's rules, players and engines, and the helpers that they share.

mod drawing;
pub mod engines;
mod facts;
mod matches;
mod observed;
mod pieces;
mod position;
mod redeals;
mod rules;
mod sharp;
mod strategies;

use simstats_core::testing::dice;
use simstats_core::{Seat, Seats, Table};
use simstats_domino::engine::Domino;
use simstats_domino::players::Player;
use simstats_domino::rules::{Hand, Hands, Move, Position, Record, Rules, Turn};

pub fn hand(tiles: &str) -> Hand {
    tiles.parse().unwrap()
}

pub fn hands(seats: &[&str]) -> Hands {
    std::array::from_fn(|seat| seats.get(seat).map_or(Hand::default(), |tiles| hand(tiles)))
}

pub fn table(rules: Rules, strategies: &str) -> Domino {
    let players: Vec<Player> = strategies.split(',').map(|name| name.parse().unwrap()).collect();
    Domino::new(rules, &players).unwrap()
}

/// The rules of a table at which each seat is given its whole hand.
pub fn given(seats: &[&str]) -> Rules {
    let rules = Rules::new(seats.len(), hand(seats[0]).len());
    seats.iter().fold(rules, |rules, tiles| rules.hand(hand(tiles)))
}

pub fn play(rules: Rules) -> Record {
    table(rules, "random").played(&mut dice(1, 1)).unwrap()
}

/// A turn with no draws. `Turn` is non-exhaustive, so it starts as that of a real game.
pub fn turn(seat: Seat, ends: Option<[u8; 2]>, laid: Option<Move>) -> Turn {
    let mut turn = Position::deal(&Rules::new(2, 7), 1, 1).unwrap().state().turn(laid);
    (turn.seat, turn.ends) = (seat, ends);
    turn
}

pub fn numbers(seats: Seats) -> Vec<usize> {
    seats.iter().map(|seat| seat.number()).collect()
}
