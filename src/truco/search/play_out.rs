//! Guesses the hidden cards by the others' plays and bets, and finishes the hand on each guess.

use rustc_hash::FxHashMap;

use super::Search;
use crate::game::{MAX_PLAYERS, Seats};
use crate::search::sampler::{HolderChances, HolderCounts, Pieces, Sampled, resampled, weighed};
use crate::search::{Outcome, PlayOut};
use crate::truco::engine::Stepped;
use crate::truco::players::{Policy, drawn, equals, frequency, likeness};
use crate::truco::rules::{Action, HAND_SIZE, Hand, Hands, Observed, View, actions_so_far};
use crate::{Dice, Error, Seat};

impl Search<'_> {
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
        let is_sharp = |seat: Seat| self.players[seat.index()].is_sharp();
        let others = Seat::all(view.players()).filter(|&seat| seat != view.seat());
        others.filter(|&seat| is_sharp(seat) && has_acted(seat)).collect()
    }

    fn step(&self, hand: &mut Stepped, seat: Seat) -> Result<(), Error> {
        let player = &self.players[seat.index()];
        let action = if player.is_sharp() {
            let mix = (self.policy)(&hand.position.seen_by(seat));
            if let [(only, _)] = *mix { only } else { drawn(&mix, hand.fraction()) }
        } else {
            hand.ask(player)?
        };
        self.take(hand, action);
        Ok(())
    }
}

impl PlayOut for Search<'_> {
    type Deal = Hands;
    type World = Stepped;
    type Action = Action;

    fn deals(&self, wanted: u64, dice: &mut Dice) -> Vec<Sampled<Hands>> {
        if let Some(listed) = self.listed {
            let deals = resampled(listed.to_vec(), wanted, dice);
            return deals.into_iter().flat_map(Sampled::apart).collect();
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

    fn holders(&self, counts: &HolderCounts) -> HolderChances {
        let even = self.hidden.sampler.holders();
        if self.telling_seats().len() > 0 { counts.chances(even) } else { even }
    }

    fn world(&self, &hands: &Hands, dice: Dice) -> Stepped {
        Stepped::new(self.observed.position(hands), dice, 0)
    }

    fn take(&self, hand: &mut Stepped, action: Action) {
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

    fn seen(&self, hand: &Stepped) -> u128 {
        let view = hand.position.seen_by(self.observed.view().seat());
        let actions = actions_so_far(&view).into_iter();
        actions.fold(1, |seen, action| seen << 6 | u128::from(likeness(&view, action)))
    }

    fn finish(&self, mut hand: Stepped) -> Result<Outcome, Error> {
        while let Some(seat) = hand.position.to_play() {
            self.step(&mut hand, seat)?;
        }
        Ok(self.stakes.of_finished(&hand.position))
    }
}

/// How often a person is taken to choose at random. So no legal history is impossible. Raises are
/// rare, and more whims would drown what they tell.
const WHIM: f64 = 0.02;

/// One action of a seat, on a guessed deal.
pub(crate) struct PastAction {
    /// How often it is taken, with this card or an equal one.
    pub frequency: f64,
    /// How many equal cards share that.
    pub equals: f64,
    pub options: usize,
}

/// Each action that `seat` took, in order.
pub(crate) fn past_actions(
    observed: &Observed,
    hands: Hands,
    seat: Seat,
    policy: &Policy,
) -> Vec<PastAction> {
    let mut past_actions = Vec::new();
    observed.retraced(hands, |position, action| {
        if position.to_play() == Some(seat) {
            let view = &position.seen_by(seat);
            let frequency = frequency(&policy(view), view, action);
            let options = position.actions().len();
            past_actions.push(PastAction { frequency, equals: equals(view, action), options });
        }
    });
    past_actions
}

/// All that counts of a hand.
pub(crate) fn strengths(view: &View, hand: &Hand) -> [u8; HAND_SIZE] {
    let mut strengths = std::array::from_fn(|place| view.strength(hand[place]));
    strengths.sort_unstable();
    strengths
}

/// For people who play by a policy, but for their whims.
pub(crate) struct Likelihood<'a> {
    observed: &'a Observed,
    policy: &'a Policy<'a>,
    seats: Seats,
    known: FxHashMap<(Seat, [[u8; HAND_SIZE]; 2]), f64>,
}

impl<'a> Likelihood<'a> {
    pub fn new(observed: &'a Observed, policy: &'a Policy<'a>, seats: Seats) -> Likelihood<'a> {
        Likelihood { observed, policy, seats, known: FxHashMap::default() }
    }

    pub fn of(&mut self, hands: Hands) -> f64 {
        let view = self.observed.view();
        let mut likelihood = 1.0;
        for seat in self.seats.iter() {
            let sees_partner = view.players() == 4 && view.betting.decider == Some(seat);
            let seen = [seat, if sees_partner { seat.partner() } else { seat }];
            let key = (seat, seen.map(|seen| strengths(&view, &hands[seen.index()])));
            likelihood *= *self.known.entry(key).or_insert_with(|| {
                let chance = |past: PastAction| {
                    (1.0 - WHIM) * past.frequency / past.equals + WHIM / past.options as f64
                };
                let actions = past_actions(self.observed, hands, seat, self.policy);
                actions.into_iter().map(chance).product()
            });
        }
        likelihood
    }
}
