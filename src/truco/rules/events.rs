//! The cards and bets of a hand in one sequence, as logs and replays give them.

use super::history::{Bet, Turn};
use super::view::View;

pub(crate) enum Event {
    Bet(Bet),
    /// A card, and how many were played before it.
    Card(usize, Turn),
}

pub(crate) fn events<'a>(view: &'a View) -> impl Iterator<Item = Event> + 'a {
    let (turns, mut bets, mut played) = (view.turns(), view.bets(), 0);
    std::iter::from_fn(move || {
        if let [bet, later @ ..] = bets
            && bet.after_cards == played
        {
            bets = later;
            return Some(Event::Bet(*bet));
        }
        let card = Event::Card(played, *turns.get(played)?);
        played += 1;
        Some(card)
    })
}
