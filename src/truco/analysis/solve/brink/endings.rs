//! How a hand ends once its first trick is played, as the engine plays it.
//!
//! From then on `thrifty` is never worse than any other play, whatever the other seat holds. So
//! nothing after the first trick needs solving.

use super::payoffs::{Endings, Outcome};
use crate::Seat;
use crate::truco::analysis::solve::matchups::{pair, pairs};
use crate::truco::analysis::solve::viras::Vira;
use crate::truco::players::play_out;
use crate::truco::rules::{Board, Card, Hand, Hands, House, State};

/// Only the order of the strengths matters, so the endings under one vira hold for all.
pub(super) fn endings(house: House, vira: &Vira) -> Endings {
    let cards: Vec<Card> = vira.cards.iter().map(|alike| alike[0]).collect();
    let board = Board::new(2, house, vira.card, Seat::FIRST);
    let mut outcomes = Vec::new();
    for (led, answer) in [(0, 1), (0, 0), (1, 0)] {
        for own in pairs(cards.len()) {
            for other in pairs(cards.len()) {
                let hand = |first, [high, low]: [usize; 2]| {
                    Hand::full([first, high, low].map(|card| cards[card]))
                };
                let mut state = State { board, hands: Hands::default() };
                state.hands[..2].copy_from_slice(&[hand(led, own), hand(answer, other)]);
                state.play(0);
                state.play(0);
                outcomes.push(outcome(play_out(state)));
            }
        }
    }
    Endings { pairs: pair(cards.len(), 0), outcomes }
}

pub(super) fn outcome(winning_side: Option<usize>) -> Outcome {
    match winning_side {
        Some(0) => Outcome::Won,
        Some(_) => Outcome::Lost,
        None => Outcome::Drawn,
    }
}
