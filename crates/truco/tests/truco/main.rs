//! Tests of truco's rules, players and engines, and the helpers that they share.

mod blunders;
pub mod engines;
mod face_down;
mod facts;
mod house;
mod matches;
mod observed;
mod pairs;
mod pieces;
mod position;
mod rules;
mod sharp;
mod strategies;

use simstats_core::Seat;
use simstats_truco::engine::Truco;
use simstats_truco::players::Player;
use simstats_truco::rules::{Deal, Hand, Position, Rules};

pub fn hand(cards: &str) -> Hand {
    cards.parse().unwrap()
}

/// A table with the comma-separated `strategies`.
pub fn table(rules: Rules, strategies: &str) -> Truco {
    let players: Vec<Player> = strategies.split(',').map(|name| name.parse().unwrap()).collect();
    Truco::new(rules, &players).unwrap()
}

/// A single hand that seat 1 leads, after its first `played` cards were played in dealt order.
pub fn position(vira: &str, seats: &[&str], played: usize) -> Position {
    let hands =
        std::array::from_fn(|seat| seats.get(seat).map_or(Hand::default(), |cards| hand(cards)));
    let deal = Deal { vira: vira.parse().ok(), hands };
    let mut position = Position::start(&Rules::new(seats.len()), &deal, Seat::FIRST, None);
    (0..played).for_each(|_| position.play_card(0));
    position
}
