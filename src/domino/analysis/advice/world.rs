//! A game on one guessed deal, with `sharp`'s memory of it kept up to date.

use crate::domino::players::sharp::{Memory, TurnToScore};
use crate::domino::rules::{Action, Move, MoveList, Position, Turn};
use crate::network::best;
use crate::{Engine, Error, Seat};

#[derive(Clone)]
pub(super) struct World {
    pub position: Position,
    pub memory: Memory,
}

impl World {
    pub fn new(position: Position) -> World {
        World { memory: Memory::of(&position.seen_by(Seat::FIRST)), position }
    }

    /// `action` is legal, unless the guess has left the game blocked already.
    #[inline]
    pub fn take(&mut self, action: Action) {
        match action.laid() {
            _ if self.position.state().is_over() => return,
            Some(laid) => self.position.lay(laid),
            None if action == Action::Draw => return self.position.draw(),
            None => self.position.pass(),
        }
        let opening = self.position.seen_by(Seat::FIRST).opening();
        self.memory.note(self.last_turn(), opening);
    }

    /// Plays to the end, or until `choose` gives no move. It is asked only where there is a choice.
    #[inline]
    pub fn play(
        &mut self,
        mut choose: impl FnMut(&World, &[Move]) -> Result<Option<Move>, Error>,
    ) -> Result<(), Error> {
        let mut list = MoveList::new();
        while !self.position.state().is_over() {
            let action = match *self.position.moves(&mut list) {
                [] if self.position.state().draws_if_stuck() => Action::Draw,
                [] => Action::Pass,
                [only] => only.into(),
                ref moves => match choose(self, moves)? {
                    Some(laid) => laid.into(),
                    None => break,
                },
            };
            self.take(action);
        }
        Ok(())
    }

    #[inline]
    pub fn sharps_move(&self, moves: &[Move], engine: Engine) -> Move {
        let view = &self.position.seen_by(self.position.state().seat());
        moves[best(&TurnToScore { view, memory: &self.memory, moves }.on(engine))]
    }

    #[inline]
    pub fn last_turn(&self) -> Turn {
        *self.position.seen_by(Seat::FIRST).turns().last().expect("the game is open")
    }
}
