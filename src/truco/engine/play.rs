//! The scalar engine: asks the strategies for the cards and bets of one hand. It defines what the
//! kernel must give.

use super::game::Truco;
use crate::truco::players::{Answer, Player, Strategy};
use crate::truco::rules::{Action, Deal, Phase, Position, State, Tricks, play_blind};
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
            self.play_card(position, dice)?;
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
            self.play_card(position, dice)?;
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
            let view = position.seen_by(seat);
            let offered = position.betting().offered;
            match self.players[seat.index()].answers(&view, offered, questions.next(dice)) {
                Answer::Refuse => position.refuse(seat),
                Answer::Raise if position.betting().check_raise(seat).is_ok() => {
                    position.raise(seat)
                }
                Answer::Raise | Answer::Accept => position.accept(seat),
            }
        }
    }

    /// The seat on turn plays the card that it picks, or must play.
    #[inline(always)]
    fn play_card(&self, position: &mut Position, dice: &mut Dice) -> Result<(), Error> {
        let State { board, hands } = position.state();
        let player = &self.players[board.to_play.index()];
        let word = self.dealer.words() + board.cards_played() as u32;
        let index = match (position.forced_card(), player.simple()) {
            (Some(index), _) => index,
            (None, Some(simple)) => {
                simple.pick(board, &hands[board.to_play.index()], |n| dice.for_turn(word).below(n))
            }
            (None, None) => return ask_for_card(player, position, dice.for_turn(word)),
        };
        position.play_card(index);
        Ok(())
    }
}

fn ask_for_card(player: &Player, position: &mut Position, dice: &mut Dice) -> Result<(), Error> {
    match chosen_card(player, position, dice)? {
        (Action::Play(_), index) => position.play_card(index),
        (_, index) => position.cover(Some(index)),
    }
    Ok(())
}

/// The card that `player` plays or covers, and its place in the hand.
#[inline(always)]
pub(super) fn chosen_card(
    player: &Player,
    position: &Position,
    dice: &mut Dice,
) -> Result<(Action, usize), Error> {
    let view = position.seen_by(position.state().board.to_play);
    let action = match position.check_cover() {
        Ok(()) => player.plays_or_covers(&view, view.hand(), dice),
        Err(_) => Action::Play(player.choose(&view, view.hand(), dice)),
    };
    match action.card().and_then(|card| position.index_of(card).ok()) {
        Some(index) => Ok((action, index)),
        None => Err(Error::IllegalMove {
            game: dice.game(),
            strategy: player.name().into(),
            played: action.card().map_or(action.spelled(), |card| card.to_string()),
        }),
    }
}
