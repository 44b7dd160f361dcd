//! The scalar engine: deals a game, and asks the strategies for its moves. It defines what the
//! kernel must give.

use super::game::Domino;
use crate::domino::players::{Player, Strategy};
use crate::domino::rules::{
    DEAL_WORDS, Deal, Move, MoveList, Position, Record, Standing, View, deal,
};
use crate::{Dice, Error};

impl Domino {
    pub(crate) fn play_single(&self, dice: &mut Dice) -> Result<Record, Error> {
        self.play(Standing::first(&self.rules), dice)
    }

    /// Deals and plays. The position is started in this one place, so that it is built where it stays.
    pub(crate) fn play(&self, standing: Standing, dice: &mut Dice) -> Result<Record, Error> {
        let deal = deal(&self.rules, dice);
        let mut position = Position::start(self.rules.terms(), &deal, standing);
        let mut word = DEAL_WORDS + position.state().seat().index() as u32;
        if let Some(laid) = position.forced_opening() {
            position.lay(laid);
            word += 1;
        }
        self.finish(&mut position, deal, word, dice)
    }

    /// Plays on to the end. The turn under way has the word at `word`, and each later one the next.
    #[inline(always)]
    pub(crate) fn finish(
        &self,
        position: &mut Position,
        deal: Deal,
        word: u32,
        dice: &mut Dice,
    ) -> Result<Record, Error> {
        let turns_before = position.turns_taken();
        let mut list = MoveList::new();
        while !position.state().is_over() {
            if !position.state().is_stuck() {
                let moves = position.moves(&mut list);
                let dice = dice.for_turn(word + (position.turns_taken() - turns_before) as u32);
                let laid =
                    ask(&self.players[position.state().seat().index()], position, moves, dice)?;
                position.lay(laid);
            } else if position.state().draws_if_stuck() {
                position.draw();
            } else {
                position.pass();
            }
        }
        Ok(Record::of(position, deal))
    }
}

/// A simple strategy needs no view and no check, and most games are played by those.
#[inline(always)]
pub(crate) fn ask(
    player: &Player,
    position: &Position,
    moves: &[Move],
    dice: &mut Dice,
) -> Result<Move, Error> {
    let state = position.state();
    match player.simple() {
        Some(simple) => Ok(simple.pick(state.hand(), moves, dice)),
        None => checked_choice(player, &position.seen_by(state.seat()), moves, dice),
    }
}

fn checked_choice(
    player: &Player,
    view: &View,
    moves: &[Move],
    dice: &mut Dice,
) -> Result<Move, Error> {
    let laid = player.choose(view, moves, dice);
    if !moves.contains(&laid) {
        let strategy = player.name().into();
        let played = laid.tile.to_string();
        return Err(Error::IllegalMove { game: dice.game(), strategy, played });
    }
    Ok(laid)
}
