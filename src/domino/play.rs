//! The scalar engine: deals a game, and asks the strategies for its moves. It defines what the
//! kernel must give.

use super::deal::{self, Deal, Hands};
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
    pub deal: Deal,
    pub left: Hands,
    pub tiles_drawn: usize,
    /// From the opening to the last tile laid or drawn.
    pub history: History,
    pub verdict: Verdict,
}

impl Record {
    /// The game must be over.
    #[inline(always)]
    pub fn of(position: Position, deal: Deal) -> Record {
        let (state, terms) = (position.state(), position.terms());
        let (left, verdict) = (*state.hands(), state.settle(terms));
        let tiles_drawn = usize::from(terms.stock - state.stock());
        Record { deal, left, tiles_drawn, history: position.into_history(), verdict }
    }

    pub fn opener(&self) -> Seat {
        self.history.turns[0].seat
    }

    pub fn tiles_played(&self) -> usize {
        Hand::pooled(&self.deal.hands).len() + self.tiles_drawn - Hand::pooled(&self.left).len()
    }

    /// Up to the last tile laid.
    pub fn passes(&self) -> usize {
        let last_laid = self.history.turns.iter().rposition(|turn| turn.laid.is_some());
        last_laid.map_or(0, |index| index + 1) - self.tiles_played()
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
        let deal = deal::deal(&self.rules, dice);
        let mut position = Position::start(self.rules.terms(), &deal, free_opener, score);
        let mut word = deal::WORDS + position.state().seat().index() as u32;
        if let Some(laid) = position.forced_opening() {
            position.lay(laid);
            word += 1;
        }
        self.finish(position, deal, word, dice)
    }

    /// Plays on to the end. The turn under way has the word at `word`, and each later one the next.
    #[inline(always)]
    pub(super) fn finish(
        &self,
        mut position: Position,
        deal: Deal,
        word: u32,
        dice: &mut Dice,
    ) -> Result<Record, Error> {
        let turns_before = position.turns_taken();
        let mut list = MoveList::new();
        while !position.state().is_over() {
            let moves = position.moves(&mut list);
            if !moves.is_empty() {
                let dice = dice.for_turn(word + (position.turns_taken() - turns_before) as u32);
                let laid = self.ask(&position.seen_by(position.state().seat()), moves, dice)?;
                position.lay(laid);
            } else if position.state().draws_if_stuck() {
                position.draw();
            } else {
                position.pass();
            }
        }
        Ok(Record::of(position, deal))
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
