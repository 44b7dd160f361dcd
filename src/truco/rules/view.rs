//! What a strategy is shown.

use std::fmt;

use super::board::Board;
use super::history::{Bet, Covered, History, Turn};
use super::options::{AfterTie, AllTied, Deck, Iron, Variant};
use super::pieces::{Card, Hand};
use super::position::Betting;
use crate::Seat;
use crate::game::matches::Score;

/// All that one seat may know. It holds no card that the seat has not seen.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) board: &'a Board,
    pub(crate) history: &'a History,
    pub(crate) betting: &'a Betting,
    pub(crate) score: Score,
    pub(crate) stake: u32,
    pub(crate) seat: Seat,
    pub(crate) hand: Hand,
    pub(crate) partner_cards: Hand,
    /// For a log or a replay, which show every covered card.
    pub(crate) sees_covered: bool,
}

impl View<'_> {
    /// The seat that sees this.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The number of players: 2, or 4 in pairs.
    pub fn players(&self) -> usize {
        self.board.players
    }

    /// The cards that this seat still holds, in the order in which they were dealt. In a blind
    /// *mão de ferro* it sees none.
    pub fn hand(&self) -> &[Card] {
        &self.hand
    }

    /// The cards that its partner still holds, if this seat saw them to decide at the brink.
    /// Any that the partner has covered stay among them.
    pub fn partner_cards(&self) -> &[Card] {
        &self.partner_cards
    }

    /// The variant.
    pub fn variant(&self) -> Variant {
        if self.board.vira.is_some() { Variant::Paulista } else { Variant::Mineiro }
    }

    /// The deck.
    pub fn deck(&self) -> Deck {
        self.board.house.deck
    }

    /// What may be played after a tied first trick.
    pub fn after_tie(&self) -> AfterTie {
        self.board.house.after_tie
    }

    /// Who wins three tied tricks.
    pub fn all_tied(&self) -> AllTied {
        self.board.house.all_tied
    }

    /// How a *mão de ferro* is played.
    pub fn iron(&self) -> Iron {
        self.board.house.iron
    }

    /// Whether the table lets a card be played face down.
    pub fn face_down(&self) -> bool {
        self.board.house.face_down
    }

    /// The turned card. Mineiro has none.
    pub fn vira(&self) -> Option<Card> {
        self.board.vira
    }

    /// How strong `card` is in this hand: 1 to 10 by rank, and 11 to 14 for the manilhas.
    pub fn strength(&self, card: Card) -> u8 {
        self.board.ranking.strength(card)
    }

    /// Every open card played in this hand, in order. Each trick has one from every player who did
    /// not cover.
    pub fn turns(&self) -> &[Turn] {
        &self.history.turns[..self.board.cards_played() - self.history.covered.len()]
    }

    /// The open cards of the trick under way.
    pub fn trick(&self) -> &[Turn] {
        self.turns_from(self.board.trick * self.board.players)
    }

    /// Every card played face down in this hand, in order.
    pub fn covered(&self) -> impl Iterator<Item = Covered> {
        self.history.covered.iter().map(|&(after_cards, seat, card)| Covered {
            after_cards: after_cards.into(),
            seat,
            card: card.filter(|_| seat == self.seat || self.sees_covered),
        })
    }

    /// The cards of the deck that this seat has not seen. Those that others covered are among them.
    pub fn unseen(&self) -> impl Iterator<Item = Card> + use<> {
        let open = self.turns().iter().map(|turn| turn.card);
        let played = open.chain(self.covered().filter_map(|covered| covered.card));
        let seen = played.chain(self.hand.iter().copied()).chain(self.vira());
        let seen: u64 = seen.fold(0, |seen, card| seen | 1 << card.0);
        self.deck().cards().filter(move |card| seen >> card.0 & 1 == 0)
    }

    /// The match points of this seat's side, then of the other. Both are 0 in a single hand.
    pub fn score(&self) -> [u32; 2] {
        let score = self.score;
        let side = self.seat.side();
        [score[side], score[1 - side]]
    }

    /// What the hand is worth now, before any raise that awaits an answer.
    pub fn stake(&self) -> u32 {
        self.stake
    }

    /// Every raise, answer and concession of this hand, in order.
    pub fn bets(&self) -> &[Bet] {
        &self.history.bets
    }

    /// The open cards that came after the first `cards`, open or covered.
    pub(crate) fn turns_from(&self, cards: usize) -> &[Turn] {
        let covered = self.covered().filter(|covered| covered.after_cards < cards).count();
        &self.turns()[cards - covered..]
    }

    pub(crate) fn is_to_play(&self) -> bool {
        self.betting.seat_to_act(self.board) == Some(self.seat)
    }

    pub(crate) fn is_blind(&self) -> bool {
        self.betting.is_blind(self.board)
    }

    /// Who leads the first trick.
    pub(crate) fn leader(&self) -> Seat {
        self.turns().first().map_or(self.board.to_play, |turn| turn.seat)
    }
}

impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("View")
            .field("seat", &self.seat)
            .field("hand", &self.hand)
            .field("vira", &self.vira())
            .field("turns", &self.turns())
            .field("covered", &Vec::from_iter(self.covered()))
            .field("bets", &self.bets())
            .finish_non_exhaustive()
    }
}
