//! The rules of play on a small value: whose turn it is, what a move does, and when the game stops.

use crate::Seat;
use crate::domino::rules::deal::Hands;
use crate::domino::rules::ending::{Verdict, settle};
use crate::domino::rules::history::Move;
use crate::domino::rules::options::Draw;
use crate::domino::rules::pieces::{Hand, Tile};
use crate::domino::rules::table::Terms;

/// All that the rest of a game depends on, but for the order of the dorme. It keeps no history and
/// checks no step, so a search can copy it and play it out cheaply.
#[derive(Clone, Copy, Debug)]
pub(crate) struct State {
    hands: Hands,
    /// All the hands together.
    held: Hand,
    /// A word each, because loading two bytes right after storing each of them stalls the CPU.
    ends: Option<[u32; 2]>,
    players: usize,
    /// Whose turn it is. Once the game is over, who laid or drew the last tile.
    seat: Seat,
    /// Who laid the last tile.
    last: Seat,
    is_over: bool,
    /// How many tiles are left to draw, and how many have been drawn on this turn.
    stock: u8,
    drawn: u8,
    draw: Option<Draw>,
}

impl State {
    /// A game that is not over, with `seat` to play and nothing to draw.
    #[inline(always)]
    pub fn new(players: usize, hands: Hands, ends: Option<[u8; 2]>, seat: Seat) -> State {
        let ends = ends.map(|[low, high]| [low.into(), high.into()]);
        let held = Hand::pooled(&hands);
        State {
            hands,
            held,
            ends,
            players,
            seat,
            last: seat,
            is_over: false,
            stock: 0,
            drawn: 0,
            draw: None,
        }
    }

    #[inline(always)]
    pub fn drawing(self, draw: Option<Draw>, stock: u8) -> State {
        State { draw, stock, ..self }
    }

    /// The same in the middle of a turn that has `drawn` tiles. It may be blocked already.
    pub fn resumed(self, drawn: u8) -> State {
        State { drawn, is_over: self.ends().is_some_and(|open| self.is_blocked(open)), ..self }
    }

    /// The same with other tiles in the hands, which may leave it blocked.
    pub fn with_hands(self, hands: Hands) -> State {
        let state = State { hands, held: Hand::pooled(&hands), ..self };
        if self.is_over { state } else { state.resumed(self.drawn) }
    }

    #[inline(always)]
    pub fn stock(&self) -> u8 {
        self.stock
    }

    #[inline(always)]
    pub fn drawn(&self) -> u8 {
        self.drawn
    }

    /// Whether the seat whose turn it is has no move.
    #[inline(always)]
    pub fn is_stuck(&self) -> bool {
        self.ends().is_some_and(|open| self.hand().fitting(open).is_empty())
    }

    /// Whether a seat that has no move draws, rather than passes.
    #[inline(always)]
    pub fn draws_if_stuck(&self) -> bool {
        self.stock > 0 && (self.drawn == 0 || self.draw == Some(Draw::UntilFit))
    }

    /// The seat whose turn it is takes `tile`, the next of the dorme.
    #[inline(always)]
    pub fn draw(&mut self, tile: Tile) {
        self.hands[self.seat.index()] = self.hand().with(tile);
        self.held = self.held.with(tile);
        self.stock -= 1;
        self.drawn += 1;
        self.is_over = self.ends().is_some_and(|open| self.is_blocked(open));
    }

    #[inline(always)]
    pub fn hands(&self) -> &Hands {
        &self.hands
    }

    #[inline(always)]
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The tiles of the seat whose turn it is.
    #[inline(always)]
    pub fn hand(&self) -> Hand {
        self.hands[self.seat.index()]
    }

    /// The open ends, lower first, or `None` before the opening.
    #[inline(always)]
    pub fn ends(&self) -> Option<[u8; 2]> {
        self.ends.map(|[low, high]| [low as u8, high as u8])
    }

    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// Makes a legal move, and gives the open ends after it. A block ends the game at once, without
    /// a round of passes to confirm it.
    #[inline(always)]
    pub fn lay(&mut self, laid: Move) -> [u8; 2] {
        let open = laid.ends_after(self.ends());
        let hand = self.hand().without(laid.tile);
        self.ends = Some([open[0].into(), open[1].into()]);
        self.hands[self.seat.index()] = hand;
        self.held = self.held.without(laid.tile);
        self.last = self.seat;
        if hand.is_empty() || self.is_blocked(open) {
            self.is_over = true;
        } else {
            self.pass();
        }
        open
    }

    #[inline(always)]
    pub fn pass(&mut self) {
        self.seat = self.seat.next(self.players);
        self.drawn = 0;
    }

    #[inline(always)]
    fn is_blocked(&self, open: [u8; 2]) -> bool {
        self.held.fitting(open).is_empty() && self.stock == 0
    }

    /// The game must be over.
    #[inline(always)]
    pub fn settle(&self, terms: &Terms) -> Verdict {
        settle(terms, &self.hands, self.last)
    }
}
