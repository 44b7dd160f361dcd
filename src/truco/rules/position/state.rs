//! The play of the cards on a small value.

use crate::Seat;
use crate::truco::rules::board::Board;
use crate::truco::rules::deal::{Deal, Hands};
use crate::truco::rules::options::House;
use crate::truco::rules::pieces::{Card, HAND_SIZE, Hand};

/// All that the rest of the tricks depend on. It keeps no history and checks no step, so a search
/// can copy it and play it out cheaply.
#[derive(Clone, Copy)]
pub(crate) struct State {
    pub board: Board,
    pub hands: Hands,
}

impl State {
    /// The cards of the seat that plays the next one.
    #[inline(always)]
    pub fn hand(&self) -> &Hand {
        &self.hands[self.board.to_play.index()]
    }

    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.board.tricks().is_decided()
    }

    /// That seat plays the card at `index` of those that it still holds.
    #[inline(always)]
    pub fn play(&mut self, index: usize) -> Card {
        let card = self.hands[self.board.to_play.index()].take(index);
        self.board.play(card);
        card
    }
}

/// A whole hand in dealt order, asking nobody.
#[inline(always)]
pub(crate) fn play_blind(players: usize, house: House, deal: &Deal, leader: Seat) -> Board {
    // With a known number of players, the loops unroll and the board stays in registers.
    match players {
        2 => play_all_cards(Board::new(2, house, deal.vira, leader), &deal.hands),
        _ => play_all_cards(Board::new(4, house, deal.vira, leader), &deal.hands),
    }
}

/// Playing a trick too many costs less than mispredicting whether it is needed.
#[inline(always)]
fn play_all_cards(mut board: Board, hands: &Hands) -> Board {
    for trick in 0..HAND_SIZE {
        for _ in 0..board.players {
            board.play(hands[board.to_play.index()].dealt(trick));
        }
    }
    board.take_back_needless_trick();
    board
}
