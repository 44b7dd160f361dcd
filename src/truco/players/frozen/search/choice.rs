//! Picks the card or the bet that does best over the guesses.

use super::equity::{Equity, Odds};
use super::guess::CardSampler;
use crate::Dice;
use crate::truco::players::frozen::thrift::{play_out, thrifty};
use crate::truco::players::strategy::{Answer, Strategy};
use crate::truco::rules::{Card, HAND_SIZE, View};

pub(crate) const NAME: &str = "search-1";

const GUESSES: usize = 600;
/// The weight of a guess for each card that a thrifty player would not have played from it.
/// It is above 0, since other players need not be thrifty.
const ODD_PLAY: f64 = 0.15;

/// How sure of the hand it must be to raise, in each trick. Waiting costs nothing until the hand
/// may end, and every card seen makes the bet safer.
const SURE_ENOUGH: [f64; HAND_SIZE] = [0.97, 0.7, 0.0];
const SURE_ENOUGH_TO_RAISE_BACK: f64 = 0.8;

pub(crate) struct Search;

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
        let is_sure = SURE_ENOUGH.get(view.board.trick).is_some_and(|&enough| odds.won >= enough);
        is_sure && gains_by_raising(view, view.stake(), odds)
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

fn gains_by_raising(view: &View, stake: u32, odds: Odds) -> bool {
    let (equity, raised) = (Equity::of(view), view.variant().raised(stake));
    raised.is_some_and(|raised| equity.playing(raised, odds) > equity.playing(stake, odds))
}

/// The index of the card that does best on this seat's turn, and its odds. When it is another's
/// turn, there is no card to choose, and the odds are those of the position.
fn best_card(view: &View, partner_cards: &[Card], dice: &mut Dice) -> (usize, Odds) {
    let is_on_turn = view.board.to_play == view.seat && !view.board.tricks().is_decided();
    // A play-out is thrifty, and so plays the strongest card wherever the table demands it.
    let choices = if is_on_turn && !view.board.demands_highest() { view.hand.len() } else { 1 };
    let mut guesses = CardSampler::new(view, partner_cards);
    let (mut totals, mut all) = ([Odds::default(); HAND_SIZE], 0.0);
    for _ in 0..GUESSES {
        let (guess, weight) = guesses.draw(dice, |_| ODD_PLAY);
        all += weight;
        for (index, total) in totals[..choices].iter_mut().enumerate() {
            let mut state = guess;
            if choices > 1 {
                state.play(index);
            }
            match play_out(state) {
                Some(side) if side == view.seat.side() => total.won += weight,
                Some(_) => {}
                None => total.drawn += weight,
            }
        }
    }
    // Among cards that did equally well, thrift is the best guide.
    let mut best = if choices > 1 { thrifty(view.board, &view.hand) } else { 0 };
    for (index, total) in totals[..choices].iter().enumerate() {
        if 2.0 * total.won + total.drawn > 2.0 * totals[best].won + totals[best].drawn {
            best = index;
        }
    }
    (best, Odds { won: totals[best].won / all, drawn: totals[best].drawn / all })
}
