//! Guesses the hidden cards by the others' plays and bets, and finishes the hand on each guess.

use super::likelihood::Likelihood;
use super::stakes::Stakes;
use crate::advice::{Outcome, PlayOut, Sampled, resampled, weighed};
use crate::game::sampler::Pieces;
use crate::game::seat::{MAX_PLAYERS, Seats};
use crate::truco::engine::{Stepped, Truco};
use crate::truco::players::mix::{Policy, drawn, likeness};
use crate::truco::rules::{Action, Hands, HiddenCards, Observed, actions_so_far};
use crate::{Dice, Error, Seat};

pub(super) struct TrucoPlayOut<'a> {
    pub table: &'a Truco,
    pub observed: &'a Observed,
    pub hidden: &'a HiddenCards,
    /// It plays where the table has `sharp`.
    pub policy: &'a Policy<'a>,
    pub stakes: &'a Stakes,
    /// Every possible deal with its weight, if they are known.
    pub listed: Option<&'a [(Hands, f64)]>,
}

impl TrucoPlayOut<'_> {
    /// The other seats whose actions tell something.
    pub fn telling_seats(&self) -> Seats {
        let view = self.observed.view();
        let has_acted = |seat: Seat| {
            let has_decided =
                view.betting.decider == Some(seat) && !self.observed.history().is_empty();
            has_decided
                || view.turns().iter().any(|turn| turn.seat == seat)
                || view.bets().iter().any(|bet| bet.seat == seat)
        };
        let is_sharp = |seat: Seat| self.table.players[seat.index()].is_sharp();
        Seat::all(view.players())
            .filter(|&seat| seat != view.seat() && is_sharp(seat) && has_acted(seat))
            .collect()
    }

    fn step(&self, hand: &mut Stepped, seat: Seat) -> Result<(), Error> {
        let player = &self.table.players[seat.index()];
        let action = if player.is_sharp() {
            let mix = (self.policy)(&hand.position.seen_by(seat));
            if let [(only, _)] = *mix { only } else { drawn(&mix, hand.fraction()) }
        } else {
            hand.ask(player)?
        };
        Self::take(hand, action);
        Ok(())
    }
}

impl PlayOut for TrucoPlayOut<'_> {
    type Deal = Hands;
    type World = Stepped;
    type Action = Action;

    fn deals(&self, wanted: u64, dice: &mut Dice) -> Vec<Sampled<Hands>> {
        if let Some(listed) = self.listed {
            return resampled(listed.to_vec(), wanted, dice)
                .into_iter()
                .flat_map(Sampled::apart)
                .collect();
        }
        let mut likelihood = Likelihood::new(self.observed, self.policy, self.telling_seats());
        weighed(wanted, dice, |dice| {
            let hands = self.hidden.draw(dice);
            (hands, likelihood.of(hands))
        })
    }

    fn pieces(hands: &Hands) -> [Pieces; MAX_PLAYERS] {
        hands.map(|hand| hand.iter().map(|card| 1 << card.0).sum())
    }

    fn world(&self, &hands: &Hands, dice: Dice) -> Stepped {
        Stepped::new(self.observed.position(hands), dice, 0)
    }

    fn take(hand: &mut Stepped, action: Action) {
        hand.play(action)
            .expect("every guess has the asker's own hand, and a policy's actions are legal");
    }

    fn next_choice(&self, hand: &mut Stepped) -> Result<Vec<Action>, Error> {
        while let Some(seat) = hand.position.to_play() {
            if seat == self.observed.view().seat() && hand.position.actions().len() > 1 {
                break;
            }
            self.step(hand, seat)?;
        }
        Ok(hand.position.actions())
    }

    fn seen(&self, hand: &Stepped) -> Vec<u8> {
        let view = hand.position.seen_by(self.observed.view().seat());
        actions_so_far(&view).into_iter().map(|action| likeness(&view, action)).collect()
    }

    fn finish(&self, mut hand: Stepped) -> Result<Outcome, Error> {
        while let Some(seat) = hand.position.to_play() {
            self.step(&mut hand, seat)?;
        }
        Ok(self.stakes.of_finished(&hand.position))
    }
}
