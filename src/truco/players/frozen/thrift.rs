//! How the frozen players expect cards to be played: their own copy of `thrifty`.

use crate::truco::rules::{Board, Card, FIRST_SIDE, State, TIED};

pub(super) fn thrifty(board: &Board, cards: &[Card]) -> usize {
    let own_side = FIRST_SIDE << board.to_play.side();
    let first_trick = board.tricks().result(0);
    if board.in_trick == 0 || first_trick == TIED {
        return board.strongest(cards);
    }
    let result = board.result();
    let tie_is_enough = first_trick == own_side;
    let is_winning = result == own_side || (result == TIED && tie_is_enough);
    let needed = if is_winning { 0 } else { board.top() + u8::from(!tie_is_enough) };
    board.cheapest(cards, |strength| strength + 16 * u8::from(strength < needed))
}

/// The winning side if everybody is thrifty from here on.
pub(super) fn play_out(mut state: State) -> Option<usize> {
    while !state.is_over() {
        state.play(thrifty(&state.board, state.hand()));
    }
    state.board.decision()?.side
}
