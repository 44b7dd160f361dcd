//! The scalar engine: deals a game, and asks the strategies for its moves. It defines what the
//! kernel must give.

use super::deal::{self, Hands, dorme};
use super::ending::{LastTile, Verdict};
use super::game::Domino;
use super::moves::MoveList;
use super::pieces::Hand;
use super::position::Position;
use super::strategy::Strategy;
use super::table::{History, Move};
use super::view::View;
use crate::game::matches::Score;
use crate::{Dice, Error, Seat};

/// All that happened in a game.
pub(super) struct Record {
    pub dealt: Hands,
    pub left: Hands,
    /// From the opening to the last tile laid.
    pub history: History,
    pub verdict: Verdict,
}

impl Record {
    pub fn opener(&self) -> Seat {
        self.history.turns[0].seat
    }

    pub fn tiles_played(&self) -> usize {
        Hand::ALL.minus(dorme(&self.dealt)).minus(Hand::pooled(&self.left)).len()
    }

    pub fn passes(&self) -> usize {
        self.history.turns.len() - self.tiles_played()
    }

    pub fn last_tile(&self) -> LastTile {
        self.history.turns.last().map_or(LastTile::Plain, LastTile::of)
    }
}

impl Domino {
    pub(super) fn play_single(&self, dice: &mut Dice) -> Result<Record, Error> {
        self.play(self.rules.free_opener(), Score::default(), dice)
    }

    /// Deals and plays. `free_opener` opens with any tile; with none, the highest double does.
    pub(super) fn play(
        &self,
        free_opener: Option<Seat>,
        score: Score,
        dice: &mut Dice,
    ) -> Result<Record, Error> {
        let (terms, dealt) = (self.rules.terms(), deal::deal(&self.rules, dice));
        let mut position = Position::start(terms, dealt, free_opener, score);
        let first_word = deal::WORDS + position.state().seat().index() as u32;
        if let Some(laid) = position.forced_opening() {
            position.lay(laid);
        }
        let mut list = MoveList::new();
        while !position.state().is_over() {
            let moves = position.moves(&mut list);
            if moves.is_empty() {
                position.pass();
            } else {
                let dice = dice.for_turn(first_word + position.turns_taken() as u32);
                let laid = self.ask(&position.seen_by(position.state().seat()), moves, dice)?;
                position.lay(laid);
            }
        }
        let (left, verdict) = (*position.state().hands(), position.state().settle(&terms));
        Ok(Record { dealt, left, history: position.into_history(), verdict })
    }

    #[inline]
    fn ask(&self, view: &View, moves: &[Move], dice: &mut Dice) -> Result<Move, Error> {
        let player = &self.players[view.seat.index()];
        let laid = player.choose(view, moves, dice);
        if player.simple().is_none() && !moves.contains(&laid) {
            let (strategy, played) = (player.name().into(), laid.tile.to_string());
            return Err(Error::IllegalMove { game: dice.game(), strategy, played });
        }
        Ok(laid)
    }
}
