//! Raises, answers and concessions within one hand of a match.

use arrayvec::ArrayVec;

use super::play::Position;
use super::{Strategy, Truco};
use crate::{Dice, Seat};

/// An answer to a raise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// Play on for the raised stake.
    Accept,
    /// Give up the hand, at the stake before the raise.
    Refuse,
    /// Accept and raise again. When the raise was to 12, this only accepts.
    Raise,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Call {
    Raise,
    Accept,
    Refuse,
    Concede,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Bet {
    /// How many cards had been played.
    pub after_cards: usize,
    pub seat: Seat,
    pub call: Call,
    /// The stake that was offered, accepted, refused or not played for.
    pub stake: u32,
}

#[derive(Default)]
pub(super) struct Betting {
    /// At most four raises, each with its answer.
    pub bets: ArrayVec<Bet, 8>,
    last_raiser: Option<usize>,
    /// Each question to a strategy has dice of its own.
    questions: u32,
}

impl Betting {
    /// The refusal or concession that ended the hand, if one did.
    #[inline]
    pub fn surrender(&self) -> Option<&Bet> {
        self.bets.last().filter(|bet| matches!(bet.call, Call::Refuse | Call::Concede))
    }

    pub fn raises(&self) -> usize {
        self.bets.iter().filter(|bet| bet.call == Call::Raise).count()
    }

    /// Lets the seat whose turn it is raise, and plays out the answers.
    #[inline]
    pub fn offer_raise(&mut self, game: &Truco, position: &mut Position, dice: &mut Dice) {
        let (seat, variant) = (position.table.to_play, game.rules.variant);
        if self.last_raiser != Some(seat.side())
            && variant.raised(position.standing.stake).is_some()
            && game.players[seat.index()].raises(&position.view(seat), self.question(dice))
        {
            self.haggle(game, position, dice);
        }
    }

    fn haggle(&mut self, game: &Truco, position: &mut Position, dice: &mut Dice) {
        let mut raiser = position.table.to_play;
        let mut answerer = raiser.next(game.rules.players);
        while let Some(offered) = game.rules.variant.raised(position.standing.stake) {
            self.record(position, raiser, Call::Raise, offered);
            self.last_raiser = Some(raiser.side());
            let player = &game.players[answerer.index()];
            let answer = player.answers(&position.view(answerer), offered, self.question(dice));
            if answer == Answer::Refuse {
                return self.record(position, answerer, Call::Refuse, offered);
            }
            self.record(position, answerer, Call::Accept, offered);
            position.standing.stake = offered;
            if answer == Answer::Accept {
                return;
            }
            (raiser, answerer) = (answerer, raiser);
        }
    }

    /// Lets the side at the brink play for the second stake, or concede the first.
    pub fn offer_concession(
        &mut self,
        game: &Truco,
        position: &mut Position,
        side: usize,
        dice: &mut Dice,
    ) {
        let (leader, players) = (position.table.to_play, game.rules.players);
        let seat = if leader.side() == side { leader } else { leader.next(players) };
        let partner_cards =
            if players == 4 { &position.hands[seat.partner().index()][..] } else { &[] };
        let stake = game.rules.variant.stakes()[1];
        if game.players[seat.index()].concedes(
            &position.view(seat),
            partner_cards,
            self.question(dice),
        ) {
            self.record(position, seat, Call::Concede, stake);
        } else {
            position.standing.stake = stake;
        }
    }

    #[inline]
    fn question<'a>(&mut self, dice: &'a mut Dice) -> &'a mut Dice {
        self.questions += 1;
        dice.for_bet(self.questions - 1)
    }

    fn record(&mut self, position: &Position, seat: Seat, call: Call, stake: u32) {
        self.bets.push(Bet { after_cards: position.table.cards_played(), seat, call, stake });
    }
}
