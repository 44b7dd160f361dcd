//! Deals the unseen cards at random, and weighs each deal by how well it explains the play so far.

use arrayvec::ArrayVec;

use super::super::deal::Hands;
use super::super::pieces::{CARDS, Card, HAND_SIZE, Hand};
use super::super::play::Position;
use super::super::strategies::thrifty;
use super::super::table::Table;
use super::super::view::View;
use crate::{Dice, Seat};

/// The weight of a guess for each card that a thrifty player would not have played from it.
/// It is above 0, since other players need not be thrifty.
const ODD_PLAY: f64 = 0.15;

pub(super) struct Guesses<'a> {
    view: &'a View<'a>,
    known: Hands,
    unseen: ArrayVec<Card, { CARDS as usize }>,
    /// How many unseen cards each seat holds.
    hidden: ArrayVec<(Seat, usize), 3>,
    /// The table before each card that another seat chose, and all that it has played from then on.
    choices: Vec<(Table, Hand)>,
}

impl<'a> Guesses<'a> {
    pub fn new(view: &'a View<'a>, partner_cards: &[Card]) -> Guesses<'a> {
        let turns = view.turns();
        let played_by = |seat: Seat, from: usize| {
            let mut cards = Hand::default();
            turns[from..]
                .iter()
                .filter(|turn| turn.seat == seat)
                .for_each(|turn| cards.push(turn.card));
            cards
        };
        let mut known = Hands::default();
        known[view.seat.index()] = view.hand;
        partner_cards.iter().for_each(|&card| known[view.seat.partner().index()].push(card));
        let hidden = (Seat::all(view.players()).filter(|&seat| seat != view.seat))
            .map(|seat| (seat, HAND_SIZE - played_by(seat, 0).len() - known[seat.index()].len()))
            .collect();

        let leader = turns.first().map_or(view.table.to_play, |turn| turn.seat);
        let (mut table, mut choices) =
            (Table::new(view.players(), view.vira(), leader), Vec::new());
        for (index, turn) in turns.iter().enumerate() {
            if turn.seat != view.seat && table.trick + 1 < HAND_SIZE {
                choices.push((table, played_by(turn.seat, index)));
            }
            table.play(turn.card);
        }
        let unseen = view.unseen().filter(|card| !partner_cards.contains(card)).collect();
        Guesses { view, known, unseen, hidden, choices }
    }

    pub fn draw(&mut self, dice: &mut Dice) -> (Position, f64) {
        let (mut hands, mut dealt) = (self.known, 0);
        for &(seat, cards) in &self.hidden {
            for _ in 0..cards {
                let pick = dealt + dice.below(self.unseen.len() - dealt);
                self.unseen.swap(dealt, pick);
                hands[seat.index()].push(self.unseen[dealt]);
                dealt += 1;
            }
        }
        let mut weight = 1.0;
        for (table, played) in &self.choices {
            // The card that was played comes first, and thrift takes the first of equal cards.
            let mut held = *played;
            hands[table.to_play.index()].iter().for_each(|&card| held.push(card));
            weight *= if thrifty(table, &held) == 0 { 1.0 } else { ODD_PLAY };
        }
        (Position { table: *self.view.table, hands, standing: self.view.standing }, weight)
    }
}
