//! Tests of domino's rules, players and engines, and the helpers that they share.

mod drawing;
mod engines;
mod facts;
mod matches;
mod observed;
mod pieces;
mod position;
mod redeals;
mod rules;
mod sharp;
mod strategies;

use crate::domino::Domino;
use crate::domino::Player;
use crate::domino::rules::Hand;
use crate::domino::rules::Hands;
use crate::domino::rules::Record;
use crate::domino::rules::Rules;
use crate::game::Seats;
use crate::game::Table;
use crate::testing::dice;

fn hand(tiles: &str) -> Hand {
    tiles.parse().unwrap()
}

fn hands(seats: &[&str]) -> Hands {
    std::array::from_fn(|seat| seats.get(seat).map_or(Hand::default(), |tiles| hand(tiles)))
}

fn table(rules: Rules, strategies: &str) -> Domino {
    let players: Vec<Player> = strategies.split(',').map(|name| name.parse().unwrap()).collect();
    Domino::new(rules, &players).unwrap()
}

/// The rules of a table at which each seat is given its whole hand.
fn given(seats: &[&str]) -> Rules {
    let rules = Rules::new(seats.len(), hand(seats[0]).len());
    seats.iter().fold(rules, |rules, tiles| rules.hand(hand(tiles)))
}

fn play(rules: Rules) -> Record {
    table(rules, "random").played(&mut dice(1, 1)).unwrap()
}

fn numbers(seats: Seats) -> Vec<usize> {
    seats.iter().map(|seat| seat.number()).collect()
}
