//! `search`: guesses the hidden tiles many times, and plays each move out on every guess.
//!
//! Saved reports name it `search-1`, so its choices must never change. A stronger one gets the
//! next number.

mod guess;

use super::deal::Hands;
use super::ending::{Verdict, settle};
use super::matches::opponents_pips;
use super::{Hand, Move, Scoring, Strategy, View};
use crate::Dice;
use guess::Guesses;

pub(super) const NAME: &str = "search-1";

/// Guesses come in rounds, after each of which the moves that trail far behind are dropped.
const ROUNDS: usize = 8;
const GUESSES_PER_ROUND: usize = 64;

pub(super) struct Search;

impl Strategy for Search {
    fn name(&self) -> &str {
        NAME
    }

    fn choose(&self, view: &View, moves: &[Move], dice: &mut Dice) -> Move {
        if let [only] = moves {
            return *only;
        }
        let guesses = Guesses::new(view);
        let mut candidates: Vec<(Move, i32)> = moves.iter().map(|&laid| (laid, 0)).collect();
        for round in 1..=ROUNDS {
            for _ in 0..GUESSES_PER_ROUND {
                // Every move meets the same tiles and the same luck, so only its own merit differs.
                let (hands, luck) = (guesses.draw(dice), dice.below(1 << 30) as u32);
                for (laid, total) in &mut candidates {
                    *total += play_out(view, hands, *laid, luck);
                }
            }
            candidates.sort_by_key(|&(_, total)| -total);
            let cut = candidates[0].1 - 2 * WIN * (round * GUESSES_PER_ROUND).isqrt() as i32;
            candidates.retain(|&(_, total)| total >= cut);
            if candidates.len() == 1 {
                break;
            }
        }
        candidates[0].0
    }
}

/// What a win is worth more than a loss.
const WIN: i32 = 100;

/// Lays `first`, and finishes the game with every seat getting rid of its worst tile.
fn play_out(view: &View, mut hands: Hands, first: Move, mut luck: u32) -> i32 {
    let (mut seat, mut laid, mut ends) = (view.seat, first, view.ends);
    let mut held = Hand::pooled(&hands);
    loop {
        held = held.without(laid.tile);
        let open = laid.ends_after(ends);
        ends = Some(open);
        hands[seat.index()] = hands[seat.index()].without(laid.tile);
        if hands[seat.index()].is_empty() || held.fitting(open).is_empty() {
            return worth(view, &hands, settle(view.rules, &hands, seat));
        }
        let tile = loop {
            seat = seat.next(view.rules.players);
            if let Some(tile) = hands[seat.index()].fitting(open).best_opening() {
                break tile;
            }
        };
        luck = luck.rotate_right(1);
        let (one, other) = (open[luck as usize % 2], open[1 - luck as usize % 2]);
        let end = if tile.high() == one || tile.low() == one { one } else { other };
        laid = Move { tile, end: Some(end) };
    }
}

fn worth(view: &View, hands: &Hands, verdict: Verdict) -> i32 {
    let Some(winner) = verdict.winners.iter().next() else { return 0 };
    let won = verdict.winners.contains(view.seat);
    let stake = match view.rules.scoring {
        Some(Scoring::Latin) => 2 * opponents_pips(hands, winner) as i32,
        _ if won && verdict.ending == super::ending::Ending::Shared => 0,
        _ => WIN / 2,
    };
    if won { stake } else { -stake }
}
