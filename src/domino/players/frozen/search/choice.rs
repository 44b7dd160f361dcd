//! Picks the move that does best over the guesses.

use super::guess::TileSampler;
use crate::Dice;
use crate::domino::players::strategy::Strategy;
use crate::domino::rules::{Ending, Hands, Move, Scoring, State, Verdict, View, opponents_pips};

pub(crate) const NAME: &str = "search-1";

/// Guesses come in rounds, after each of which the moves that trail far behind are dropped.
const ROUNDS: usize = 8;
const GUESSES_PER_ROUND: usize = 64;

pub(crate) struct Search;

impl Strategy for Search {
    fn name(&self) -> &str {
        NAME
    }

    fn choose(&self, view: &View, moves: &[Move], dice: &mut Dice) -> Move {
        if let [only] = moves {
            return *only;
        }
        let guesses = TileSampler::new(view);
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
pub(crate) const WIN: i32 = 100;

/// Lays `first`, and finishes the game with every seat getting rid of its worst tile.
fn play_out(view: &View, hands: Hands, first: Move, mut luck: u32) -> i32 {
    let mut state = State::new(view.terms.players, hands, view.ends, view.seat);
    let mut laid = first;
    loop {
        let open = state.lay(laid);
        if state.is_over() {
            return worth(view, state.hands(), state.settle(view.terms));
        }
        let tile = loop {
            match state.hand().fitting(open).best_opening() {
                Some(tile) => break tile,
                None => state.pass(),
            }
        };
        luck = luck.rotate_right(1);
        let (one, other) = (open[luck as usize % 2], open[1 - luck as usize % 2]);
        let end = if tile.high() == one || tile.low() == one { one } else { other };
        laid = Move { tile, end: Some(end) };
    }
}

pub(crate) fn worth(view: &View, hands: &Hands, verdict: Verdict) -> i32 {
    let Some(winner) = verdict.winners.iter().next() else { return 0 };
    let won = verdict.winners.contains(view.seat);
    let stake = match view.terms.scoring {
        Some(Scoring::Latin) => 2 * opponents_pips(hands, winner) as i32,
        _ if won && verdict.ending == Ending::Shared => 0,
        _ => WIN / 2,
    };
    if won { stake } else { -stake }
}
