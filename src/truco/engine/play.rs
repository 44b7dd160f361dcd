//! The scalar engine: asks the strategies for the cards and bets of one hand. It defines what the
//! kernel must give.

use super::game::Truco;
use crate::truco::players::{Answer, Strategy};
use crate::truco::rules::{Deal, Phase, Position, Tricks, play_blind};
use crate::{Dice, Error, Seat};

/// Counts a hand's betting questions, each of which has dice of its own.
#[derive(Default)]
struct BetCounter(u32);

impl BetCounter {
    #[inline]
    fn next<'a>(&mut self, dice: &'a mut Dice) -> &'a mut Dice {
        self.0 += 1;
        dice.for_bet(self.0 - 1)
    }
}

impl Truco {
    /// All that is counted of a single hand.
    #[inline(always)]
    pub(crate) fn tricks_of_single(&self, deal: &Deal, dice: &mut Dice) -> Result<Tricks, Error> {
        if self.is_played_as_dealt {
            return Ok(play_blind(self.rules.players, self.rules.house, deal, Seat::FIRST).tricks());
        }
        let mut position = Position::start(&self.rules, deal, Seat::FIRST, None);
        self.play_single(&mut position, dice)?;
        Ok(position.state().board.tricks())
    }

    /// Plays out a hand that has no betting.
    #[inline(always)]
    pub(crate) fn play_single(
        &self,
        position: &mut Position,
        dice: &mut Dice,
    ) -> Result<(), Error> {
        while !position.state().is_over() {
            let index = self.ask_for_card(position, dice)?;
            position.play_card(index);
        }
        Ok(())
    }

    /// Plays out a hand of a match.
    #[inline]
    pub(crate) fn play_for_stakes(
        &self,
        position: &mut Position,
        dice: &mut Dice,
    ) -> Result<(), Error> {
        let mut questions = BetCounter::default();
        if let Phase::Deciding(seat) = position.betting().phase {
            let view = position.seen_by(seat);
            if self.players[seat.index()].concedes(
                &view,
                view.partner_cards(),
                questions.next(dice),
            ) {
                position.concede(seat);
                return Ok(());
            }
            position.play_on();
        }
        while !position.state().is_over() {
            // A seat is asked once before each card. After it accepts a raise back the rules would
            // let it raise, but it has just had that choice, and asking would shift the dice.
            let seat = position.state().board.to_play;
            if position.betting().check_raise(seat).is_ok()
                && self.players[seat.index()].raises(&position.seen_by(seat), questions.next(dice))
            {
                position.raise(seat);
                self.ask_for_answers(position, &mut questions, dice);
                if position.to_play().is_none() {
                    break;
                }
            }
            let index = self.ask_for_card(position, dice)?;
            position.play_card(index);
        }
        Ok(())
    }

    fn ask_for_answers(
        &self,
        position: &mut Position,
        questions: &mut BetCounter,
        dice: &mut Dice,
    ) {
        while let Phase::Answering { answerer: seat, .. } = position.betting().phase {
            let (view, offered) = (position.seen_by(seat), position.betting().offered);
            match self.players[seat.index()].answers(&view, offered, questions.next(dice)) {
                Answer::Refuse => position.refuse(seat),
                Answer::Raise if position.betting().check_raise(seat).is_ok() => {
                    position.raise(seat)
                }
                Answer::Raise | Answer::Accept => position.accept(seat),
            }
        }
    }

    /// The index of the card that the seat on turn picks, or must play.
    #[inline(always)]
    fn ask_for_card(&self, position: &Position, dice: &mut Dice) -> Result<usize, Error> {
        if let Some(index) = position.forced_card() {
            return Ok(index);
        }
        let (board, hand) = (&position.state().board, position.state().hand());
        let player = &self.players[board.to_play.index()];
        let word = self.dealer.words() + board.cards_played() as u32;
        if let Some(simple) = player.simple() {
            return Ok(simple.choose(board, hand, |n| dice.for_turn(word).below(n)));
        }
        let card = player.choose(&position.seen_by(board.to_play), hand, dice.for_turn(word));
        position.index_of(card).map_err(|_| Error::IllegalMove {
            game: dice.game(),
            strategy: player.name().into(),
            played: card.to_string(),
        })
    }
}
