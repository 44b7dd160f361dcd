//! The cards and bets of a hand in one sequence, as logs and replays give them.

use super::history::{Bet, Call, Covered, Turn};
use super::position::{Action, Phase};
use super::view::View;

#[derive(Clone, Copy)]
pub(crate) enum Event {
    Bet(Bet),
    /// An open card, and how many cards were played before it.
    Card(usize, Turn),
    Cover(Covered),
}

pub(crate) fn events<'a>(view: &'a View) -> impl Iterator<Item = Event> + 'a {
    let mut turns = view.turns().iter();
    let mut bets = view.bets().iter().peekable();
    let mut covered = view.covered().peekable();
    let mut played = 0;
    std::iter::from_fn(move || {
        if let Some(bet) = bets.next_if(|bet| bet.after_cards == played) {
            return Some(Event::Bet(*bet));
        }
        let card = match covered.next_if(|covered| covered.after_cards == played) {
            Some(covered) => Event::Cover(covered),
            None => Event::Card(played, *turns.next()?),
        };
        played += 1;
        Some(card)
    })
}

/// The same as the actions that were taken, as far as the seat saw them.
pub(crate) fn actions_so_far(view: &View) -> Vec<Action> {
    let has_played_on = view.betting.decider.is_some()
        && view.bets().is_empty()
        && view.betting.phase == Phase::Cards;
    let mut actions = Vec::from_iter(has_played_on.then_some(Action::PlayOn));
    for event in events(view) {
        let action = match event {
            Event::Card(_, turn) => Action::Play(turn.card),
            Event::Cover(covered) => covered.action(),
            Event::Bet(bet) => match bet.call {
                Call::Raise => Action::Raise,
                Call::Accept => Action::Accept,
                Call::Refuse => Action::Refuse,
                Call::Concede => Action::Concede,
            },
        };
        // To raise back is one action, but two calls.
        actions.pop_if(|last| *last == Action::Accept && action == Action::Raise);
        actions.push(action);
    }
    actions
}
