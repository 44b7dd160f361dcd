//! Picks the move that does best over the guesses.

use super::exact::Exact;
use super::play_out::{Suits, play_out};
use super::reading::Reading;
use crate::Dice;
use crate::domino::deal::Hands;
use crate::domino::position::State;
use crate::domino::search::{WIN, worth};
use crate::domino::strategy::Strategy;
use crate::domino::table::Move;
use crate::domino::unseen::Guesses;
use crate::domino::view::View;
use crate::game::seat::Seats;

pub(crate) const NAME: &str = "expert-1";

pub fn knob(i: usize) -> f64 {
    static K: std::sync::LazyLock<Vec<f64>> = std::sync::LazyLock::new(|| {
        let mut k = vec![
            2., 24., 6., 8., 6., 8., 7., 6., 0.35, 0.6, 0.3, 0.8, 1.0, 1.15, 1.35, 16., 96., 1.,
            8., 24., 30000., 2., 100.,
        ];
        for p in std::env::var("K").unwrap_or_default().split_whitespace() {
            let (a, b) = p.split_once('=').unwrap();
            k[a.parse::<usize>().unwrap()] = b.parse().unwrap();
        }
        k
    });
    K[i]
}

/// Guesses come in rounds, after each of which the moves that trail far behind are dropped.
const GUESSES_PER_ROUND: usize = 64;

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
        let Some(guesses) =
            Guesses::new(view, view.turns(), None, |tile, seat| reading.weight(tile, seat))
        else {
            return moves[0];
        };
        let mut candidates: Vec<Candidate> =
            moves.iter().map(|&laid| Candidate { laid, total: 0 }).collect();
        let is_open = view.terms.players == 2
            && view.seats().map(|seat| view.tiles_held(seat)).sum::<usize>()
                == view.hand.len() + view.unseen().len();
        let rounds = if is_open { knob(21) } else { knob(18) } as usize;
        for round in 1..=rounds {
            if candidates.len() == 1 {
                break;
            }
            for _ in 0..GUESSES_PER_ROUND {
                // Every move meets the same tiles and the same luck, so only its own merit differs.
                let (guess, luck) = (guesses.draw(dice), dice.below(1 << 30) as u32);
                let (state, suits) = (state(view, guess.hands), guess.hands.map(Suits::of));
                for Candidate { laid, total } in &mut candidates {
                    let end = play_out(state, suits, &guess.stock, &reading, *laid, luck);
                    *total += worth(view, end.hands(), end.settle(view.terms));
                }
            }
            candidates.sort_by_key(|candidate| -candidate.total);
            if round == 1 {
                search_exactly(view, &guesses, is_open, &mut candidates, dice);
                candidates.sort_by_key(|candidate| -candidate.total);
            }
            let cut =
                candidates[0].total - knob(22) as i32 * (round * GUESSES_PER_ROUND).isqrt() as i32;
            candidates.retain(|candidate| candidate.total >= cut);
        }
        candidates[0].laid
    }
}

fn state(view: &View, hands: Hands) -> State {
    let state = State::new(view.terms.players, hands, view.ends, view.seat);
    state.drawing(view.terms.draw, view.left_to_draw() as u8).resumed(view.drawing.1)
}

/// Near the end: keeps only the moves that win every guess by force, if there are any, and else
/// credits each move for the guesses that it wins so.
fn search_exactly(
    view: &View,
    guesses: &Guesses,
    is_open: bool,
    candidates: &mut Vec<Candidate>,
    dice: &mut Dice,
) {
    let tiles: usize = view.seats().map(|seat| view.tiles_held(seat)).sum();
    let (most_tiles, deals) =
        if is_open { (knob(19) as usize, 1) } else { (knob(15) as usize, knob(16) as usize) };
    if tiles > most_tiles || view.left_to_draw() > 0 {
        return;
    }
    let states: Vec<State> = (0..deals).map(|_| state(view, guesses.draw(dice).hands)).collect();
    let wins_with = |allies: Seats, candidate: &Candidate| {
        let budget = knob(20) as u32 / if is_open { 1 } else { 2 };
        let mut exact = Exact { terms: view.terms, seat: view.seat, allies, budget };
        let wins = states.iter().filter(|&&state| exact.wins_after(state, candidate.laid)).count();
        (exact.budget > 0).then_some(wins)
    };
    let side: Seats = [view.seat].into_iter().chain(view.partner()).collect();
    let mut wins = Vec::new();
    for candidate in candidates.iter() {
        wins.push(wins_with(side, candidate));
        if is_open && wins.last() == Some(&Some(1)) {
            break;
        }
    }
    if wins.contains(&Some(deals)) {
        let mut wins = wins.into_iter();
        candidates.retain(|_| wins.next() == Some(Some(deals)));
        // A win that needs no help from the partner is surer still.
        let alone =
            |candidate: &Candidate| wins_with(Seats::only(view.seat), candidate) == Some(deals);
        if candidates.len() > 1
            && let Some(place) = candidates.iter().position(alone)
            && view.scoring().is_none()
        {
            *candidates = vec![candidates.swap_remove(place)];
        }
    } else if let Some(wins) = wins
        .into_iter()
        .collect::<Option<Vec<usize>>>()
        .filter(|_| view.terms.players == 2 || view.terms.teams)
    {
        for (candidate, wins) in candidates.iter_mut().zip(wins) {
            candidate.total += (knob(17) * wins as f64) as i32 * WIN;
        }
    }
}
