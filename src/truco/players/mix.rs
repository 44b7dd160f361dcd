//! How often a player takes each of its actions.

use arrayvec::ArrayVec;

use crate::truco::rules::{Action, HAND_SIZE, View};

/// Actions with their chances: at most three cards, a cover and a raise. Of equal cards it names one.
pub(crate) type Mix = ArrayVec<(Action, f64), { HAND_SIZE + 2 }>;

/// The mix of the seat that must act.
pub(crate) type Policy<'a> = dyn Fn(&View) -> Mix + Sync + 'a;

pub(crate) fn only(action: Action) -> Mix {
    Mix::from_iter([(action, 1.0)])
}

/// The action that a `fraction` from 0 up to 1 picks.
pub(crate) fn drawn(mix: &Mix, fraction: f64) -> Action {
    let mut left = fraction;
    for &(action, chance) in mix {
        left -= chance;
        if left < 0.0 {
            return action;
        }
    }
    mix[mix.len() - 1].0
}

/// How often the seat of `view` takes this action, or the same with an equal card.
pub(crate) fn frequency(mix: &Mix, view: &View, action: Action) -> f64 {
    let is_it = |own: Action| match (own, action) {
        (Action::Cover(_), Action::CoverUnseen) => true,
        _ => likeness(view, own) == likeness(view, action),
    };
    mix.iter().filter(|(own, _)| is_it(*own)).fold(0.0, |sum, (_, chance)| sum + chance)
}

/// How many of the seat's cards would do the same as that of `action`. It is 1 for any other action.
pub(crate) fn equals(view: &View, action: Action) -> f64 {
    let Some(card) = action.card() else { return 1.0 };
    view.hand().iter().filter(|&&held| view.strength(held) == view.strength(card)).count() as f64
}

/// The same for two actions only if they differ at most by a suit that does not count.
pub(crate) fn likeness(view: &View, action: Action) -> u8 {
    match action {
        Action::Play(card) => view.strength(card),
        Action::Cover(card) => 16 + view.strength(card),
        Action::CoverUnseen => 32,
        Action::Raise => 33,
        Action::Accept | Action::PlayOn => 34,
        Action::Refuse | Action::Concede => 35,
    }
}
