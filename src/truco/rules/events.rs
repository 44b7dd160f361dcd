//! The cards and bets of a hand in one sequence, as logs and replays give them.

use super::history::{Bet, Covered, Turn};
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
