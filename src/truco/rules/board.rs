//! What lies open on the table: the vira, how the tricks stand, and whose turn that makes it.

use std::hint::select_unpredictable;

use super::ending::{Decision, TIED, Tricks};
use super::options::{AfterTie, House};
use super::pieces::{Card, Ranking};
use crate::Seat;
use crate::game::seat::Seats;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Board {
    pub players: usize,
    pub house: House,
    pub vira: Option<Card>,
    pub ranking: Ranking,
    /// A whole word, because loading one right after storing a byte of it stalls the CPU.
    tricks: u32,
    pub to_play: Seat,
    /// The trick under way, from 0, and the number of cards in it.
    pub trick: usize,
    pub in_trick: usize,
    /// Four bits for each strength: the seats that have played it in that trick. Who is winning is
    /// a coin toss, and this finds out without a branch.
    strengths: u64,
}

impl Board {
    #[inline]
    pub fn new(players: usize, house: House, vira: Option<Card>, leader: Seat) -> Board {
        Board {
            players,
            house,
            vira,
            ranking: Ranking::under(vira, house.deck),
            tricks: 0,
            to_play: leader,
            trick: 0,
            in_trick: 0,
            strengths: 0,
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

    /// `None` while the tricks have not decided the hand.
    #[inline]
    pub fn decision(&self) -> Option<Decision> {
        // The leader matters only after three ties, and a tie leaves the lead where it was.
        self.tricks().decision(self.house.all_tied, self.to_play)
    }

    /// Whether the next card must be its player's strongest, if they can see their cards.
    #[inline(always)]
    pub fn demands_highest(&self) -> bool {
        self.house.after_tie == AfterTie::Highest && self.tricks == u32::from(TIED)
    }

    /// The index of the strongest of `cards`. Of equal ones, that is the first.
    #[inline(always)]
    pub fn strongest(&self, cards: &[Card]) -> usize {
        self.cheapest(cards, |strength| u8::MAX - strength)
    }

    /// The index of the card whose strength costs least. Of equal ones, that is the first.
    #[inline(always)]
    pub fn cheapest(&self, cards: &[Card], cost: impl Fn(u8) -> u8) -> usize {
        let costs = cards.iter().map(|&card| usize::from(cost(self.ranking.strength(card))));
        costs
            .enumerate()
            .map(|(index, cost)| 4 * cost + index)
            .min()
            .expect("a seat to play has a card")
            % 4
    }

    /// Plays `card` for the seat whose turn it is.
    #[inline(always)]
    pub fn play(&mut self, card: Card) {
        self.lay(self.ranking.strength(card));
    }

    /// That seat plays a card face down, which is weaker than any open one.
    pub fn cover(&mut self) {
        self.lay(0);
    }

    #[inline(always)]
    fn lay(&mut self, strength: u8) {
        let seat = self.to_play;
        self.strengths |= 1 << (4 * u32::from(strength) + seat.index() as u32);
        self.to_play = seat.next(self.players);
        self.in_trick += 1;
        if self.in_trick == self.players {
            self.close_trick();
        }
    }

    /// After three tricks: forgets the third if the first two had decided the hand.
    #[inline(always)]
    pub fn take_back_needless_trick(&mut self) {
        let first_two = self.tricks % 16;
        let is_needless = Tricks(first_two as u8).is_decided();
        self.tricks = select_unpredictable(is_needless, first_two, self.tricks);
        self.trick -= usize::from(is_needless);
    }

    /// All that the rest of the hand depends on, at one table.
    pub fn digest(&self) -> [u8; 5] {
        let top_seats = self.top_seats().0 % 16;
        [self.tricks().0, self.to_play.index() as u8, self.in_trick as u8, self.top(), top_seats]
    }

    /// The best strength in the trick under way.
    #[inline(always)]
    pub fn top(&self) -> u8 {
        ((self.strengths | 1).ilog2() / 4) as u8
    }

    /// The result of that trick if it stays as it is. A tie is both sides' bits together.
    #[inline(always)]
    pub fn result(&self) -> u8 {
        self.top_seats().with_partners().0 & TIED
    }

    #[inline(always)]
    fn top_seats(&self) -> Seats {
        Seats((self.strengths >> (4 * self.top())) as u8)
    }

    #[inline(always)]
    fn close_trick(&mut self) {
        // The turn has come round to the leader, who leads again after a tie.
        let winner = self.top_seats().first_from(self.to_play);
        self.to_play = select_unpredictable(self.result() == TIED, self.to_play, winner);
        self.tricks |= u32::from(self.result()) << (2 * self.trick);
        (self.trick, self.in_trick, self.strengths) = (self.trick + 1, 0, 0);
    }
}
