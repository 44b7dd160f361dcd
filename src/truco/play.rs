//! The scalar engine: one hand, as the rules tell it. It defines what the kernel must give.

use super::deal::{Deal, Hands};
use super::pieces::HAND_SIZE;
use super::table::Table;
use super::view::Standing;
use super::{Strategy, Truco, View};
use crate::{Dice, Error, Seat};

/// A hand under way.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub table: Table,
    pub hands: Hands,
    pub standing: Standing,
}

impl Position {
    #[inline]
    pub fn new(players: usize, deal: &Deal, leader: Seat, standing: Standing) -> Position {
        Position { table: Table::new(players, deal.vira, leader), hands: deal.hands, standing }
    }

    #[inline]
    pub fn view(&self, seat: Seat) -> View<'_> {
        View { table: &self.table, standing: self.standing, seat, hand: self.hands[seat.index()] }
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.table.tricks().is_decided()
    }

    /// The seat whose turn it is plays the card at `index` of those that it still holds.
    #[inline(always)]
    pub fn play(&mut self, index: usize) {
        let card = self.hands[self.table.to_play.index()].take(index);
        self.table.play(card);
    }
}

/// A whole hand in dealt order, asking nobody.
#[inline(always)]
pub(super) fn play_blind(players: usize, deal: &Deal, leader: Seat) -> Table {
    // With a known number of players, the loops unroll and the table stays in registers.
    match players {
        2 => play_all_cards(Table::new(2, deal.vira, leader), &deal.hands),
        _ => play_all_cards(Table::new(4, deal.vira, leader), &deal.hands),
    }
}

/// Playing a trick too many costs less than mispredicting whether it is needed.
#[inline(always)]
fn play_all_cards(mut table: Table, hands: &Hands) -> Table {
    for trick in 0..HAND_SIZE {
        for _ in 0..table.players {
            table.play(hands[table.to_play.index()].dealt(trick));
        }
    }
    table.take_back_needless_trick();
    table
}

impl Truco {
    #[inline(always)]
    pub(super) fn play_single(&self, deal: &Deal, dice: &mut Dice) -> Result<Table, Error> {
        if self.is_played_as_dealt {
            return Ok(play_blind(self.rules.players, deal, Seat::FIRST));
        }
        let standing = Standing { score: [0; 2], stake: self.rules.variant.stakes()[0] };
        let mut position = Position::new(self.rules.players, deal, Seat::FIRST, standing);
        while !position.is_over() {
            self.take_turn(&mut position, dice)?;
        }
        Ok(position.table)
    }

    #[inline(always)]
    pub(super) fn take_turn(&self, position: &mut Position, dice: &mut Dice) -> Result<(), Error> {
        let (table, seat) = (&position.table, position.table.to_play);
        let (player, hand) = (&self.players[seat.index()], &position.hands[seat.index()]);
        let word = self.dealer.words() + table.cards_played() as u32;
        let index = match player.simple() {
            Some(simple) => simple.choose(table, hand, |n| dice.for_turn(word).below(n)),
            None => {
                let card = player.choose(&position.view(seat), hand, dice.for_turn(word));
                hand.iter().position(|&held| held == card).ok_or_else(|| Error::IllegalMove {
                    game: dice.game(),
                    strategy: player.name().into(),
                    played: card.to_string(),
                })?
            }
        };
        position.play(index);
        Ok(())
    }
}
