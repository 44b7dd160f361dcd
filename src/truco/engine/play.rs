//! The scalar engine: asks the strategies for the cards and bets of one hand. It defines what the
//! kernel must give.

use super::kernel::{MatchKernel, Wager};
use crate::Error;
use crate::game::{Race, Score, Seat};
use crate::stream::{Dice, Key};
use crate::truco::engine::facts::Played;
use crate::truco::rules::{
    Action, Deal, Match, Phase, PlayError, Position, State, Tricks, play_blind,
};
use crate::truco::{Answer, Player, Strategy, Truco};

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
            let (player, view) = (&self.players[seat.index()], position.seen_by(seat));
            if player.concedes(&view, view.partner_cards(), questions.next(dice)) {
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

    pub(crate) fn play_dealt(&self, deal: Deal, dice: &mut Dice) -> Result<Played, Error> {
        let mut position = Position::start(&self.rules, &deal, Seat::FIRST, None);
        self.play_single(&mut position, dice)?;
        Ok(Played { deal, position })
    }

    /// `watch` is shown each hand as it ended, with the match as it stands after it.
    pub(crate) fn play_match(
        &self,
        seed: u64,
        number: u64,
        mut watch: impl FnMut(&Race, &Deal, &Position),
    ) -> Result<Race, Error> {
        let mut series = Match::new(&self.rules, seed, number);
        while let Some(mut dice) = series.race.next_hand() {
            let deal = self.dealer.deal(&mut dice);
            let mut position = series.start(&deal);
            self.play_for_stakes(&mut position, &mut dice)?;
            series.conclude(&position);
            watch(&series.race, &deal, &position);
        }
        Ok(series.race)
    }

    pub(crate) fn match_kernel(&self) -> Option<MatchKernel<'_>> {
        let wager = |leader, score| self.wager(leader, score);
        Some(MatchKernel::new(&self.rules, self.kernel.as_ref()?, wager))
    }

    /// How simple strategies bet, found by letting them play any one hand.
    fn wager(&self, leader: Seat, score: Score) -> Wager {
        let mut dice = Dice::new(Key::of_games(0), 1);
        let deal = self.dealer.deal(&mut dice);
        let mut position = Position::start(&self.rules, &deal, leader, Some(score));
        self.play_for_stakes(&mut position, &mut dice).expect("simple strategies play legal cards");
        Wager { stake: position.betting().stake as u8, raises: position.raises() as u8 }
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
pub(crate) fn chosen_card(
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
