//! Asks a player for one action at a time, with the dice that play.rs would give it.

use super::play::chosen_card;
use crate::truco::players::{Answer, Player, Strategy};
use crate::truco::rules::{Action, Phase, PlayError, Position};
use crate::{Dice, Error};

/// A hand, and how far its dice have come.
#[derive(Clone, Debug)]
pub(crate) struct Stepped {
    pub position: Position,
    dice: Dice,
    /// The words that its deal took.
    words: u32,
    /// The betting questions so far, each of which has dice of its own.
    questions: u32,
}

impl Stepped {
    pub fn new(position: Position, dice: Dice, words: u32) -> Stepped {
        Stepped { position, dice, words, questions: 0 }
    }

    pub fn play(&mut self, action: Action) -> Result<(), PlayError> {
        let is_question = self.is_betting_question();
        self.position.play(action)?;
        self.questions += u32::from(is_question);
        Ok(())
    }

    /// What `player` does in the seat that must act.
    pub fn ask(&self, player: &Player) -> Result<Action, Error> {
        let position = &self.position;
        let seat = position.to_play().ok_or_else(|| Error::invalid(PlayError::GameOver))?;
        let view = position.seen_by(seat);
        let betting = position.betting();
        let mut dice = self.dice.clone();
        let dice = dice.for_bet(self.questions);
        Ok(match betting.phase {
            Phase::Deciding(_) if player.concedes(&view, view.partner_cards(), dice) => {
                Action::Concede
            }
            Phase::Deciding(_) => Action::PlayOn,
            Phase::Answering { .. } => match player.answers(&view, betting.offered, dice) {
                Answer::Refuse => Action::Refuse,
                Answer::Raise if betting.check_raise(seat).is_ok() => Action::Raise,
                Answer::Raise | Answer::Accept => Action::Accept,
            },
            _ if self.is_betting_question() && player.raises(&view, dice) => Action::Raise,
            _ => match position.forced_card() {
                Some(index) => Action::Play(view.hand()[index]),
                None => {
                    let word = self.words + view.board.cards_played() as u32;
                    chosen_card(player, position, dice.for_turn(word))?.0
                }
            },
        })
    }

    /// A number from 0 up to 1, which is the same whenever the hand has come this far.
    pub fn fraction(&mut self) -> f64 {
        let cards = self.position.state().board.cards_played() as u32;
        self.dice.for_bet(self.questions + cards).fraction()
    }

    /// Whoever has just accepted a raise has had the choice to raise back, and is not asked again.
    fn is_betting_question(&self) -> bool {
        let Some(seat) = self.position.to_play() else { return false };
        let view = self.position.seen_by(seat);
        let has_just_bet =
            view.bets().last().is_some_and(|bet| bet.after_cards == view.board.cards_played());
        view.betting.phase != Phase::Cards
            || (view.betting.check_raise(seat).is_ok() && !has_just_bet)
    }
}
