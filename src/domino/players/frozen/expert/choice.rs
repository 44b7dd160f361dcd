//! Picks the move that does best over the guesses.

use super::exact::Exact;
use super::hidden::HiddenTiles;
use super::play_out::{Suits, play_out};
use super::reading::Reading;
use crate::Dice;
use crate::domino::players::frozen::search::{WIN, worth};
use crate::domino::players::strategy::Strategy;
use crate::domino::rules::{Hands, Move, State, View};
use crate::game::seat::Seats;

pub(crate) const NAME: &str = "expert-1";

/// Guesses come in rounds, after each of which the moves that trail far behind are dropped.
const ROUNDS: usize = 8;
const GUESSES_PER_ROUND: usize = 64;

/// How far an exact search goes: from how many tiles in the hands down, on how many guesses, and
/// with how many moves tried for each candidate.
struct Reach {
    tiles: usize,
    guesses: usize,
    budget: u32,
}

const WITH_SECRETS: Reach = Reach { tiles: 16, guesses: 96, budget: 15_000 };
/// Two players with no dorme know each other's tiles, and then play-outs need few rounds too.
const WITHOUT_SECRETS: Reach = Reach { tiles: 23, guesses: 1, budget: 25_000 };
const ROUNDS_WITHOUT_SECRETS: usize = 2;

pub(crate) struct Expert;

struct Candidate {
    laid: Move,
    total: i32,
}

impl Strategy for Expert {
    fn name(&self) -> &str {
        NAME
    }

    fn choose(&self, view: &View, moves: &[Move], dice: &mut Dice) -> Move {
        if let [only] = moves {
            return *only;
        }
        let reading = Reading::of(view);
        let Some(guesses) = HiddenTiles::new(view, |tile, seat| reading.weight(tile, seat)) else {
            return moves[0];
        };
        let has_secrets =
            view.terms.players > 2 || tiles_held(view) < view.hand.len() + view.unseen().len();
        let (rounds, reach) = if has_secrets {
            (ROUNDS, WITH_SECRETS)
        } else {
            (ROUNDS_WITHOUT_SECRETS, WITHOUT_SECRETS)
        };
        let mut candidates: Vec<Candidate> =
            moves.iter().map(|&laid| Candidate { laid, total: 0 }).collect();
        for round in 1..=rounds {
            for _ in 0..GUESSES_PER_ROUND {
                // Every move meets the same tiles and the same luck, so only its own merit differs.
                let guess = guesses.draw(dice);
                let luck = dice.below(1 << 30) as u32;
                let state = state(view, guess.hands);
                let suits = guess.hands.map(Suits::of);
                for Candidate { laid, total } in &mut candidates {
                    let end = play_out(state, suits, &guess.stock, &reading, *laid, luck);
                    *total += worth(view, end.hands(), end.settle(view.terms));
                }
            }
            candidates.sort_by_key(|candidate| -candidate.total);
            if round == 1 && tiles_held(view) <= reach.tiles && view.left_to_draw() == 0 {
                let states: Vec<State> =
                    (0..reach.guesses).map(|_| state(view, guesses.draw(dice).hands)).collect();
                keep_forced_wins(view, &states, reach.budget, &mut candidates);
            }
            let cut = candidates[0].total - WIN * (round * GUESSES_PER_ROUND).isqrt() as i32;
            candidates.retain(|candidate| candidate.total >= cut);
            if candidates.len() == 1 {
                break;
            }
        }
        candidates[0].laid
    }
}

fn tiles_held(view: &View) -> usize {
    view.seats().map(|seat| view.tiles_held(seat)).sum()
}

fn state(view: &View, hands: Hands) -> State {
    let state = State::new(view.terms.players, hands, view.ends, view.seat);
    state.drawing(view.terms.draw, view.left_to_draw() as u8).resumed(view.drawing.1)
}

/// Keeps only the moves that win all the `states` by force, if there are any. A win that needs no
/// help from the partner goes before one that does.
fn keep_forced_wins(view: &View, states: &[State], budget: u32, candidates: &mut Vec<Candidate>) {
    let side: Seats = [view.seat].into_iter().chain(view.partner()).collect();
    let mut allies = vec![side, Seats::only(view.seat)];
    allies.dedup();
    for allies in allies {
        let is_forced = |candidate: &&Candidate| {
            let mut exact = Exact { terms: view.terms, seat: view.seat, allies, budget };
            states.iter().all(|&state| exact.wins_after(state, candidate.laid)) && exact.budget > 0
        };
        // With one state, the best-placed win will do, and proving more would take long.
        let wanted = if states.len() == 1 { 1 } else { candidates.len() };
        let forced: Vec<Move> = candidates
            .iter()
            .filter(is_forced)
            .take(wanted)
            .map(|candidate| candidate.laid)
            .collect();
        if forced.is_empty() {
            return;
        }
        candidates.retain(|candidate| forced.contains(&candidate.laid));
    }
}
