//! Picks the card that does best over the guesses, and finds the odds of the hand.

use arrayvec::ArrayVec;

use super::reading::Reading;
use crate::Dice;
use crate::truco::players::frozen::search::CardSampler;
use crate::truco::players::frozen::thrift::play_out;
use crate::truco::rules::{Card, FIRST_SIDE, HAND_SIZE, TIED, View};

const GUESSES_TO_CHOOSE: usize = 1200;
const GUESSES_TO_BET: usize = 400;

/// The chances of the hand's outcomes for the seat that asks.
#[derive(Clone, Copy, Default)]
pub(super) struct Odds {
    pub won: f64,
    pub drawn: f64,
}

/// The indices of the cards worth a thought, weakest first: none does what a weaker one would do.
pub(super) fn candidates(view: &View) -> ArrayVec<usize, HAND_SIZE> {
    let (board, strength) = (view.board, |index: usize| view.strength(view.hand[index]));
    let mut indices: ArrayVec<usize, HAND_SIZE> = (0..view.hand.len()).collect();
    indices.sort_by_key(|&index| strength(index));
    let is_last = board.in_trick + 1 == board.players;
    let is_won = is_last && board.result() == FIRST_SIDE << view.seat.side();
    let is_decisive = board.tricks().0 == TIED;
    let effect = |index: usize| match strength(index) {
        _ if is_won => 0,
        below if below < board.top() => 0,
        above if above > board.top() && (is_last || is_decisive) => u8::MAX,
        other => other,
    };
    if board.demands_highest() {
        return [board.strongest(&view.hand)].into_iter().collect();
    }
    // After a tied first trick the second decides, so nothing is gained by holding back.
    if is_decisive && !is_last && indices.last().is_some_and(|&index| effect(index) == u8::MAX) {
        return [board.strongest(&view.hand)].into_iter().collect();
    }
    let mut kept = ArrayVec::<usize, HAND_SIZE>::new();
    for index in indices {
        if kept.last().is_none_or(|&weaker| effect(weaker) != effect(index)) {
            kept.push(index);
        }
    }
    kept
}

/// The index of the card that does best on this seat's turn, and its odds. When it is another's
/// turn, there is no card to choose, and the odds are those of the position.
pub(super) fn best_card(view: &View, partner_cards: &[Card], dice: &mut Dice) -> (usize, Odds) {
    let is_on_turn = view.board.to_play == view.seat && !view.board.tricks().is_decided();
    let options: ArrayVec<Option<usize>, HAND_SIZE> = if is_on_turn {
        candidates(view).into_iter().map(Some).collect()
    } else {
        [None].into_iter().collect()
    };
    let (mut guesses, reading) = (CardSampler::new(view, partner_cards), Reading::of(view));
    let (mut totals, mut all) = ([Odds::default(); HAND_SIZE], 0.0);
    for _ in 0..if options.len() > 1 { GUESSES_TO_CHOOSE } else { GUESSES_TO_BET } {
        let (guess, by_cards) = guesses.draw(dice, Reading::of_odd_play);
        let weight = by_cards * reading.of_raises(&guess);
        all += weight;
        for (option, total) in options.iter().zip(&mut totals) {
            let mut state = guess;
            option.map(|index| state.play(index));
            match play_out(state) {
                Some(side) if side == view.seat.side() => total.won += weight,
                Some(_) => {}
                None => total.drawn += weight,
            }
        }
    }
    let points = |option: usize| 2.0 * totals[option].won + totals[option].drawn;
    let best = (1..options.len())
        .fold(0, |best, option| if points(option) > points(best) { option } else { best });
    (
        options[best].unwrap_or(0),
        Odds { won: totals[best].won / all, drawn: totals[best].drawn / all },
    )
}
