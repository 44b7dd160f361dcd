//! The exact values of the asker's options, against one opponent who plays by a known policy.

use std::collections::BTreeMap;

use crate::Seat;
use crate::truco::players::{Policy, likeness};
use crate::truco::rules::{Action, Hands, HiddenCards, Observed, Position};
use crate::truco::search::Stakes;
use crate::truco::search::play_out::{past_actions, strengths};

/// A policy that takes an action less often than this would hardly take it.
const HARDLY: f64 = 0.005;
/// The solver leaves such traces of every action, and to follow them all would take many times as long.
const TRACE: f64 = 1e-4;

/// The hand on one guess, and the chance of that.
type World = (Position, f64);

pub(super) struct BestReply<'a> {
    asker: Seat,
    policy: &'a Policy<'a>,
    stakes: &'a Stakes,
    /// One for each set of strengths that the other may hold.
    worlds: Vec<World>,
    /// Every hand that it may hold, with its weight.
    pub deals: Vec<(Hands, f64)>,
}

/// The other's hands that have the same strengths.
struct Holding {
    hands: Vec<Hands>,
    likelihood: f64,
}

impl<'a> BestReply<'a> {
    /// `None` if either seat has done what the policy hardly would. Its later play is then no guide.
    pub fn new(
        observed: &Observed,
        hidden: &HiddenCards,
        policy: &'a Policy<'a>,
        stakes: &'a Stakes,
    ) -> Option<BestReply<'a>> {
        let view = observed.view();
        let asker = view.seat();
        let other = asker.next(2);
        let mut holdings = BTreeMap::new();
        for dealt in hidden.sampler.all(usize::MAX)? {
            let hands = hidden.hands(dealt, |_| {});
            let blank = Holding { hands: Vec::new(), likelihood: 1.0 };
            let strengths = strengths(&view, &hands[other.index()]);
            holdings.entry(strengths).or_insert(blank).hands.push(hands);
        }
        let mut holdings = Vec::from_iter(holdings.into_values());
        let past = |it: &Holding, seat| past_actions(observed, it.hands[0], seat, policy);
        if past(&holdings[0], asker).iter().any(|own| own.frequency < HARDLY) {
            return None;
        }
        let total = |holdings: &[Holding]| -> f64 { holdings.iter().map(Holding::weight).sum() };
        let pasts = Vec::from_iter(holdings.iter().map(|holding| past(holding, other)));
        for step in 0..pasts[0].len() {
            let before = total(&holdings);
            for (holding, past) in holdings.iter_mut().zip(&pasts) {
                holding.likelihood *= past[step].frequency / past[step].equals;
            }
            if total(&holdings) < HARDLY * before {
                return None;
            }
        }
        let total = total(&holdings);
        holdings.retain(|holding| holding.likelihood > 0.0);
        let worlds =
            holdings.iter().map(|it| (observed.position(it.hands[0]), it.weight() / total));
        let deals =
            holdings.iter().flat_map(|it| it.hands.iter().map(|&hands| (hands, it.likelihood)));
        Some(BestReply { asker, policy, stakes, worlds: worlds.collect(), deals: deals.collect() })
    }

    /// After an action of the asker's, or with none as the hand stands.
    pub fn value(&self, action: Option<Action>) -> f64 {
        let value = match action {
            Some(action) => self.after(&self.worlds, action),
            None => self.sum(&self.worlds),
        };
        value.clamp(0.0, 1.0)
    }

    fn after(&self, worlds: &[World], action: Action) -> f64 {
        let next = worlds.iter().map(|(position, chance)| (played(position, action), *chance));
        self.sum(&Vec::from_iter(next))
    }

    /// Of each world's worth times its chance. The asker cannot tell them apart.
    fn sum(&self, worlds: &[World]) -> f64 {
        let first = &worlds[0].0;
        let Some(seat) = first.to_play() else {
            return self.stakes.of_finished(first).worth
                * worlds.iter().map(|(_, chance)| chance).sum::<f64>();
        };
        let view = first.seen_by(seat);
        if seat == self.asker {
            let alike = first.actions().into_iter().map(|action| (likeness(&view, action), action));
            let distinct = BTreeMap::from_iter(alike).into_values();
            return distinct.map(|action| self.after(worlds, action)).fold(0.0, f64::max);
        }
        let mut branches = BTreeMap::<u8, Vec<World>>::new();
        for (position, chance) in worlds {
            let mut mix = (self.policy)(&position.seen_by(seat));
            mix.retain(|(_, share)| *share >= TRACE);
            let kept: f64 = mix.iter().map(|(_, share)| share).sum();
            for (action, share) in mix {
                let seen =
                    if matches!(action, Action::Cover(_)) { Action::CoverUnseen } else { action };
                let world = (played(position, action), chance * share / kept);
                branches.entry(likeness(&view, seen)).or_default().push(world);
            }
        }
        branches.values().map(|worlds| self.sum(worlds)).sum()
    }
}

impl Holding {
    fn weight(&self) -> f64 {
        self.hands.len() as f64 * self.likelihood
    }
}

fn played(position: &Position, action: Action) -> Position {
    let mut next = position.clone();
    next.play(action).expect("a policy takes only legal actions");
    next
}
