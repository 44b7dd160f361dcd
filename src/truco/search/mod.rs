//! `search`: guesses the hidden cards many times, and plays each card out on every guess. It bets
//! by what the chance of winning the hand does to the chance of winning the match.
//!
//! Saved reports name it `search-1`, so its choices must never change. A stronger one gets the
//! next number.

mod equity;
mod guess;

use super::pieces::HAND_SIZE;
use super::play::Position;
use super::strategies::thrifty;
use super::{Answer, Card, Strategy, View};
use crate::Dice;
use equity::Equity;
use guess::Guesses;

pub(super) const NAME: &str = "search-1";

const GUESSES: usize = 600;

/// How sure of the hand it must be to raise, in each trick. Waiting costs nothing until the hand
/// may end, and every card seen makes the bet safer.
const SURE_ENOUGH: [f64; HAND_SIZE] = [0.97, 0.7, 0.0];
const SURE_ENOUGH_TO_RAISE_BACK: f64 = 0.8;

pub(super) struct Search;

impl Strategy for Search {
    fn name(&self) -> &str {
        NAME
    }

    fn choose(&self, view: &View, cards: &[Card], dice: &mut Dice) -> Card {
        match cards {
            [only] => *only,
            _ => cards[best_card(view, &[], dice).0],
        }
    }

    fn raises(&self, view: &View, dice: &mut Dice) -> bool {
        let odds = best_card(view, &[], dice).1;
        odds.won >= SURE_ENOUGH[view.table.trick] && gains_by_raising(view, view.stake(), odds)
    }

    fn answers(&self, view: &View, offered: u32, dice: &mut Dice) -> Answer {
        let (odds, equity) = (best_card(view, &[], dice).1, Equity::of(view));
        let is_hopeless = odds.won + odds.drawn == 0.0;
        if is_hopeless || equity.playing(offered, odds) < equity.losing(view.stake()) {
            Answer::Refuse
        } else if odds.won >= SURE_ENOUGH_TO_RAISE_BACK && gains_by_raising(view, offered, odds) {
            Answer::Raise
        } else {
            Answer::Accept
        }
    }

    fn concedes(&self, view: &View, partner_cards: &[Card], dice: &mut Dice) -> bool {
        let (odds, equity) = (best_card(view, partner_cards, dice).1, Equity::of(view));
        let [concession, stake, ..] = view.variant().stakes();
        equity.playing(stake, odds) < equity.losing(concession)
    }
}

/// The chances of the hand's outcomes for the seat that asks.
#[derive(Clone, Copy, Debug, Default)]
struct Odds {
    won: f64,
    drawn: f64,
}

fn gains_by_raising(view: &View, stake: u32, odds: Odds) -> bool {
    let (equity, raised) = (Equity::of(view), view.variant().raised(stake));
    raised.is_some_and(|raised| equity.playing(raised, odds) > equity.playing(stake, odds))
}

/// The index of the card that does best on this seat's turn, and its odds. When it is another's
/// turn, there is no card to choose, and the odds are those of the position.
fn best_card(view: &View, partner_cards: &[Card], dice: &mut Dice) -> (usize, Odds) {
    let choices = if view.table.to_play == view.seat { view.hand.len() } else { 1 };
    let mut guesses = Guesses::new(view, partner_cards);
    let (mut totals, mut all) = ([Odds::default(); HAND_SIZE], 0.0);
    for _ in 0..GUESSES {
        let (guess, weight) = guesses.draw(dice);
        all += weight;
        for (index, total) in totals[..choices].iter_mut().enumerate() {
            let mut position = guess;
            if choices > 1 {
                position.play(index);
            }
            match play_out(position) {
                Some(side) if side == view.seat.side() => total.won += weight,
                Some(_) => {}
                None => total.drawn += weight,
            }
        }
    }
    // Among cards that did equally well, thrift is the best guide.
    let mut best = if choices > 1 { thrifty(view.table, &view.hand) } else { 0 };
    for (index, total) in totals[..choices].iter().enumerate() {
        if 2.0 * total.won + total.drawn > 2.0 * totals[best].won + totals[best].drawn {
            best = index;
        }
    }
    (best, Odds { won: totals[best].won / all, drawn: totals[best].drawn / all })
}

/// The winning side if everybody is thrifty from here on.
fn play_out(mut position: Position) -> Option<usize> {
    while !position.is_over() {
        position.play(thrifty(&position.table, &position.hands[position.table.to_play.index()]));
    }
    position.table.tricks().verdict()?.side
}
