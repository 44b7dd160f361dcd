//! What lies open on the table: the vira, the cards played, and whose turn that makes it.

use std::hint::select_unpredictable;

use super::ending::{FIRST_SIDE, TIED, Tricks};
use super::pieces::{Card, HAND_SIZE, Ranking};
use crate::Seat;
use crate::seat::MAX_PLAYERS;

/// A card that was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// Who played it.
    pub seat: Seat,
    /// The card.
    pub card: Card,
}

#[derive(Clone, Copy)]
pub(super) struct Table {
    pub players: usize,
    pub vira: Option<Card>,
    pub ranking: Ranking,
    /// A whole word, because loading one right after storing a byte of it stalls the CPU.
    tricks: u32,
    pub to_play: Seat,
    /// The trick under way, from 0, and the number of cards in it.
    pub trick: usize,
    pub in_trick: usize,
    /// The best strength in that trick, who first played it, and the result if it stays so.
    pub top: u32,
    top_seat: Seat,
    pub result: u32,
    turns: [Turn; HAND_SIZE * MAX_PLAYERS],
}

impl Table {
    #[inline]
    pub fn new(players: usize, vira: Option<Card>, leader: Seat) -> Table {
        Table {
            players,
            vira,
            ranking: Ranking::under(vira),
            tricks: 0,
            to_play: leader,
            trick: 0,
            in_trick: 0,
            top: 0,
            top_seat: leader,
            result: 0,
            turns: [Turn { seat: Seat::FIRST, card: Card(0) }; HAND_SIZE * MAX_PLAYERS],
        }
    }

    #[inline]
    pub fn cards_played(&self) -> usize {
        self.trick * self.players + self.in_trick
    }

    #[inline]
    pub fn tricks(&self) -> Tricks {
        Tricks(self.tricks as u8)
    }

    pub fn turns(&self) -> &[Turn] {
        &self.turns[..self.cards_played()]
    }

    /// Plays `card` for the seat whose turn it is.
    #[inline(always)]
    pub fn play(&mut self, card: Card) {
        let (seat, strength) = (self.to_play, u32::from(self.ranking.strength(card)));
        self.turns[self.cards_played()] = Turn { seat, card };
        // A tie is both sides' bits together.
        let side =
            select_unpredictable(strength >= self.top, u32::from(FIRST_SIDE) << seat.side(), 0);
        self.result = side | select_unpredictable(strength > self.top, 0, self.result);
        self.top_seat = select_unpredictable(strength > self.top, seat, self.top_seat);
        self.top = self.top.max(strength);
        self.to_play = seat.next(self.players);
        self.in_trick += 1;
        if self.in_trick == self.players {
            self.close_trick();
        }
    }

    #[inline(always)]
    fn close_trick(&mut self) {
        // The turn has come round to the leader, who leads again after a tie.
        self.to_play =
            select_unpredictable(self.result == u32::from(TIED), self.to_play, self.top_seat);
        self.tricks |= self.result << (2 * self.trick);
        (self.trick, self.in_trick, self.top) = (self.trick + 1, 0, 0);
    }
}
