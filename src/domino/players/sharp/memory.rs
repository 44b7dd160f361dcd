//! What `sharp` remembers of a game. All of it happened in the open, so every seat has the same.

use super::layout::{COVERED, LEFT_OPEN, SPARED};
use crate::Seat;
use crate::domino::rules::{Hand, Move, Opening, Terms, Turn, View};
use crate::game::seat::MAX_PLAYERS;

#[derive(Clone, Copy)]
pub(crate) struct Memory {
    /// The tiles that are not on the line.
    pub(super) unplayed: Hand,
    /// For each seat: the tiles that the opening, its passes and its draws do not rule out.
    pub(super) possible: [Hand; MAX_PLAYERS],
    /// By seat and value.
    pub(super) habits: [[u8; 8]; MAX_PLAYERS],
    pub(super) held: [u8; MAX_PLAYERS],
    pub(super) stock: u8,
}

impl Memory {
    #[inline(always)]
    pub fn new(terms: &Terms) -> Memory {
        Memory {
            unplayed: Hand::ALL,
            possible: [Hand::ALL; MAX_PLAYERS],
            habits: [[0; 8]; MAX_PLAYERS],
            held: [terms.hand_size as u8; MAX_PLAYERS],
            stock: terms.stock,
        }
    }

    pub fn of(view: &View) -> Memory {
        let mut memory = Memory::new(view.terms);
        view.turns().iter().for_each(|&turn| memory.note(turn, view.opening()));
        memory
    }

    #[inline(always)]
    pub fn note(&mut self, Turn { seat, ends, laid, drawn }: Turn, opening: Opening) {
        match (ends, laid) {
            (Some(ends), Some(laid)) => self.note_move(seat, ends, drawn, laid),
            (Some(ends), None) => self.note_pass(seat, ends, drawn),
            (None, Some(laid)) => self.note_opening(seat, opening, laid),
            (None, None) => unreachable!("nobody passes before the opening"),
        }
    }

    #[inline(always)]
    pub fn note_opening(&mut self, seat: Seat, opening: Opening, laid: Move) {
        self.take_from(seat, laid);
        if opening == Opening::Any {
            self.note_left_open(seat, laid.tile.high(), true);
            self.note_left_open(seat, laid.tile.low(), true);
        } else {
            self.possible = [Hand::ALL.minus(Hand::ALL.outranking(laid.tile)); MAX_PLAYERS];
        }
    }

    /// The seat faced `ends`, and had `drawn` so many tiles first.
    #[inline(always)]
    pub fn note_move(&mut self, seat: Seat, ends: [u8; 2], drawn: u8, laid: Move) {
        if drawn > 0 {
            self.note_stuck(seat, ends, drawn, drawn > 1);
            return self.take_from(seat, laid);
        }
        self.take_from(seat, laid);
        let end = laid.matching_half();
        let other = ends[0] + ends[1] - end;
        let changes_end = !laid.tile.is_double();
        let habits = &mut self.habits[seat.index()];
        habits[usize::from(end) % 8] |= COVERED * u8::from(changes_end);
        habits[usize::from(other) % 8] |= SPARED * u8::from(other != end);
        self.note_left_open(seat, laid.tile.pips() - end, changes_end);
    }

    #[inline(always)]
    pub fn note_pass(&mut self, seat: Seat, ends: [u8; 2], drawn: u8) {
        self.note_stuck(seat, ends, drawn, drawn > 0);
    }

    /// A tile that it drew and kept may show any other value.
    #[inline(always)]
    fn note_stuck(&mut self, seat: Seat, ends: [u8; 2], drawn: u8, keeps_some: bool) {
        let possible = if keeps_some { Hand::ALL } else { self.possible[seat.index()] };
        self.possible[seat.index()] = possible.minus(possible.fitting(ends));
        self.held[seat.index()] += drawn;
        self.stock -= drawn;
    }

    #[inline(always)]
    fn note_left_open(&mut self, seat: Seat, value: u8, counts: bool) {
        let habit = &mut self.habits[seat.index()][usize::from(value) % 8];
        *habit += LEFT_OPEN * u8::from(counts & (*habit < 2 * LEFT_OPEN));
    }

    #[inline(always)]
    fn take_from(&mut self, seat: Seat, laid: Move) {
        self.unplayed = self.unplayed.without(laid.tile);
        self.held[seat.index()] -= 1;
    }
}
