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

    /// Plays a whole hand in dealt order, asking nobody.
    #[inline(always)]
    pub fn play_blind(&mut self) {
        // Playing a trick too many costs less than mispredicting whether it is needed.
        for trick in 0..HAND_SIZE {
            for _ in 0..self.table.players {
                self.table.play(self.hands[self.table.to_play.index()].dealt(trick));
            }
        }
        self.table.take_back_needless_trick();
    }
}

impl Truco {
    #[inline(always)]
    pub(super) fn play_single(&self, deal: &Deal, dice: &mut Dice) -> Result<Table, Error> {
        let standing = Standing { score: [0; 2], stake: self.rules.variant.stakes()[0] };
        let mut position = Position::new(self.rules.players, deal, Seat::FIRST, standing);
        if self.is_played_as_dealt {
            position.play_blind();
            return Ok(position.table);
        }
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
