//! What `sharp` remembers of a hand. All of it happened in the open, so every seat has the same.

use std::cmp::Ordering;
use std::hint::select_unpredictable;

use super::layout::HAS_BEATEN;
use crate::game::{MAX_PLAYERS, Seat};
use crate::truco::rules::{
    Call, Card, Deck, Event, House, MINEIRO_MANILHAS, View, WEAKEST_MANILHA, events,
};

/// In place of the strength of a card that was played face down.
const COVERED: u8 = 15;

/// Cards by their strength alone: four bits for each, of which one is set for each card.
#[derive(Clone, Copy)]
pub(super) struct Strengths(u64);

impl Strengths {
    /// All the cards but the vira.
    #[inline(always)]
    fn of_deck(deck: Deck, vira: Option<Card>) -> Strengths {
        let manilhas = 0x1111 << (4 * WEAKEST_MANILHA);
        let plain = (1 << (4 * WEAKEST_MANILHA)) - (1 << (4 * (deck.first_card().rank() + 1)));
        let mut cards = Strengths(manilhas | plain);
        match vira {
            Some(vira) => {
                cards.0 &= !(15 << (4 * (deck.rank_after(vira.rank()) + 1)));
                cards.remove(vira.rank() + 1);
            }
            None => MINEIRO_MANILHAS.iter().for_each(|manilha| cards.remove(manilha.rank() + 1)),
        }
        cards
    }

    /// No card has the strength 0.
    #[inline(always)]
    pub fn remove(&mut self, strength: u8) {
        let alike = self.0 & 15 << (4 * strength);
        self.0 ^= alike & alike.wrapping_neg();
    }

    #[inline(always)]
    pub fn above(self, strength: u8) -> usize {
        (self.0 >> (4 * strength + 4)).count_ones() as usize
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Memory {
    pub(super) house: House,
    pub(super) players: u8,
    pub(super) leader: Seat,
    pub(super) unplayed: Strengths,
    /// The trick under way, from 0, and the number of cards in it.
    pub(super) trick: u8,
    pub(super) in_trick: u8,
    /// The best strength of each side in that trick.
    pub(super) best: [u8; 2],
    /// How seat 1's side did in the first trick, once that is over.
    pub(super) first_trick: Ordering,
    /// By trick and seat, with 0 for a card that is yet to come.
    pub(super) shown: [[u8; MAX_PLAYERS]; 3],
    /// For each seat: the weakest winning card of the other side that it let stand.
    pub(super) let_stand: [u8; MAX_PLAYERS],
    /// For each seat: twice the trick of its last raise, from 1, and 1 if it has accepted one.
    pub(super) calls: [u8; MAX_PLAYERS],
    /// Who raised last, and how many cards have been played since.
    pub(super) last_raise: Option<(Seat, u8)>,
}

impl Memory {
    #[inline(always)]
    pub fn new(players: usize, house: House, vira: Option<Card>, leader: Seat) -> Memory {
        Memory {
            house,
            players: players as u8,
            leader,
            unplayed: Strengths::of_deck(house.deck, vira),
            trick: 0,
            in_trick: 0,
            best: [0; 2],
            first_trick: Ordering::Equal,
            shown: Default::default(),
            let_stand: Default::default(),
            calls: Default::default(),
            last_raise: None,
        }
    }

    pub fn of(view: &View) -> Memory {
        let mut memory = Memory::new(view.players(), view.board.house, view.vira(), view.leader());
        for event in events(view) {
            match event {
                Event::Card(_, turn) => memory.note_card(turn.seat, view.strength(turn.card)),
                Event::Cover(covered) => memory.note_card(covered.seat, 0),
                Event::Bet(bet) if bet.call == Call::Raise => memory.note_raise(bet.seat),
                Event::Bet(bet) => memory.note_acceptance(bet.seat),
            }
        }
        memory
    }

    /// A covered card has the strength 0.
    #[inline(always)]
    pub fn note_card(&mut self, seat: Seat, strength: u8) {
        self.unplayed.remove(strength);
        self.shown[usize::from(self.trick).min(2)][seat.index()] =
            if strength == 0 { COVERED } else { strength };
        let ours = self.best[seat.side()];
        let theirs = self.best[1 - seat.side()];
        let before = self.let_stand[seat.index()];
        let weakest = select_unpredictable(before == 0, theirs, before.min(theirs));
        let after = select_unpredictable(strength > theirs, HAS_BEATEN, weakest);
        let had_to_beat = (theirs > ours) & (strength != theirs);
        self.let_stand[seat.index()] = select_unpredictable(had_to_beat, after, before);
        self.best[seat.side()] = ours.max(strength);
        if let Some((_, cards_since)) = &mut self.last_raise {
            *cards_since += 1;
        }

        self.in_trick += 1;
        if self.in_trick == self.players {
            if self.trick == 0 {
                self.first_trick = self.best[0].cmp(&self.best[1]);
            }
            self.trick += 1;
            self.in_trick = 0;
            self.best = [0; 2];
        }
    }

    #[inline(always)]
    pub fn note_raise(&mut self, seat: Seat) {
        self.calls[seat.index()] = 2 * (self.trick + 1) + self.calls[seat.index()] % 2;
        self.last_raise = Some((seat, 0));
    }

    #[inline(always)]
    pub fn note_acceptance(&mut self, seat: Seat) {
        self.calls[seat.index()] |= 1;
    }

    /// Whether there has been a raise since the last card.
    #[inline(always)]
    pub fn has_just_bet(&self) -> bool {
        matches!(self.last_raise, Some((_, 0)))
    }
}
