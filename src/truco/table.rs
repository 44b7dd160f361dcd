//! What lies open on the table: the vira, the cards played, and whose turn that makes it.

use super::ending::{FIRST_SIDE, SECOND_SIDE, TIED, Tricks};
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
    pub tricks: Tricks,
    pub to_play: Seat,
    /// The trick under way, from 0, and the number of cards in it.
    pub trick: usize,
    pub in_trick: usize,
    /// Each side's best strength in that trick, 0 before it has played, and who first played it.
    pub best: [u8; 2],
    best_seats: [Seat; 2],
    turns: [Turn; HAND_SIZE * MAX_PLAYERS],
}

impl Table {
    #[inline]
    pub fn new(players: usize, vira: Option<Card>, leader: Seat) -> Table {
        Table {
            players,
            vira,
            ranking: Ranking::under(vira),
            tricks: Tricks::default(),
            to_play: leader,
            trick: 0,
            in_trick: 0,
            best: [0; 2],
            best_seats: [leader; 2],
            turns: [Turn { seat: Seat::FIRST, card: Card(0) }; HAND_SIZE * MAX_PLAYERS],
        }
    }

    #[inline]
    pub fn cards_played(&self) -> usize {
        self.trick * self.players + self.in_trick
    }

    pub fn turns(&self) -> &[Turn] {
        &self.turns[..self.cards_played()]
    }

    /// Plays `card` for the seat whose turn it is.
    #[inline(always)]
    pub fn play(&mut self, card: Card) {
        let (seat, strength) = (self.to_play, self.ranking.strength(card));
        self.turns[self.cards_played()] = Turn { seat, card };
        let (best, best_seat) = (&mut self.best[seat.side()], &mut self.best_seats[seat.side()]);
        *best_seat = std::hint::select_unpredictable(strength > *best, seat, *best_seat);
        *best = strength.max(*best);
        self.to_play = seat.next(self.players);
        self.in_trick += 1;
        if self.in_trick == self.players {
            self.close_trick();
        }
    }

    #[inline(always)]
    fn close_trick(&mut self) {
        let [first, second] = self.best;
        let result =
            u8::from(first >= second) * FIRST_SIDE + u8::from(second >= first) * SECOND_SIDE;
        // The turn has come round to the leader, who leads again after a tie.
        if result != TIED {
            self.to_play = self.best_seats[usize::from(second > first)];
        }
        self.tricks = self.tricks.with(self.trick, result);
        (self.trick, self.in_trick, self.best) = (self.trick + 1, 0, [0; 2]);
    }
}
