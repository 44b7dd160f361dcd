//! How likely a player would be to have made the others' plays and bets, with guessed cards.

use std::collections::HashMap;

use crate::Seat;
use crate::game::seat::Seats;
use crate::truco::players::mix::{Policy, equals, frequency};
use crate::truco::rules::{HAND_SIZE, Hand, Hands, Observed, View};

/// How often a person is taken to choose at random. So no legal history is impossible. Raises are
/// rare, and more whims would drown what they tell.
const WHIM: f64 = 0.02;

/// One action of a seat, on a guessed deal.
pub(super) struct PastAction {
    /// How often it is taken, with this card or an equal one.
    pub frequency: f64,
    /// How many equal cards share that.
    pub equals: f64,
    pub options: usize,
}

/// Each action that `seat` took, in order.
pub(super) fn past_actions(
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
            past_actions.push(PastAction {
                frequency,
                equals: equals(view, action),
                options: position.actions().len(),
            });
        }
    });
    past_actions
}

/// All that counts of a hand.
pub(super) fn strengths(view: &View, hand: &Hand) -> [u8; HAND_SIZE] {
    let mut strengths = std::array::from_fn(|place| view.strength(hand[place]));
    strengths.sort_unstable();
    strengths
}

/// For people who play by a policy, but for their whims.
pub(super) struct Likelihood<'a> {
    observed: &'a Observed,
    policy: &'a Policy<'a>,
    seats: Seats,
    known: HashMap<(Seat, [[u8; HAND_SIZE]; 2]), f64>,
}

impl<'a> Likelihood<'a> {
    pub fn new(observed: &'a Observed, policy: &'a Policy<'a>, seats: Seats) -> Likelihood<'a> {
        Likelihood { observed, policy, seats, known: HashMap::new() }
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
                past_actions(self.observed, hands, seat, self.policy)
                    .into_iter()
                    .map(chance)
                    .product()
            });
        }
        likelihood
    }
}
