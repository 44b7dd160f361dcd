//! Bets by what the hand would do to the chance of the match.

use super::cards::{Odds, best_card, candidates};
use super::equity::Equity;
use crate::Dice;
use crate::truco::players::strategy::{Answer, Strategy};
use crate::truco::rules::{Card, View};

pub(crate) const NAME: &str = "expert-1";

/// How sure of the hand it must be to raise, in each trick.
const SURE_ENOUGH: [f64; 3] = [0.75, 0.65, 0.6];
const SURE_ENOUGH_TO_RAISE_BACK: f64 = 0.75;
/// It bluffs with this share of the hands that it would win less often than [`AS_GOOD_AS_LOST`].
const BLUFFS: f64 = 0.3;
const AS_GOOD_AS_LOST: f64 = 0.25;
/// Nobody runs from a bluff with a card this strong on the table.
const HIGH_CARD: u8 = 9;

pub(crate) struct Expert;

impl Strategy for Expert {
    fn name(&self) -> &str {
        NAME
    }

    fn choose(&self, view: &View, cards: &[Card], dice: &mut Dice) -> Card {
        match candidates(view)[..] {
            [only] => cards[only],
            _ => cards[best_card(view, view.partner_cards(), dice).0],
        }
    }

    fn raises(&self, view: &View, dice: &mut Dice) -> bool {
        let (odds, stake) = (best_card(view, &[], dice).1, view.stake());
        if odds.won >= SURE_ENOUGH[view.board.trick.min(2)] {
            return gains_by_raising(view, stake, odds);
        }
        // A bluff costs least with a hand that is lost anyway, and needs an answerer who can lose.
        let is_cheap = view.bets().is_empty() && view.board.trick > 0 && odds.won < AS_GOOD_AS_LOST;
        let may_fold = playing(view, stake, Odds::default()) > 0.0 && view.board.top() < HIGH_CARD;
        is_cheap && may_fold && dice.fraction() < BLUFFS
    }

    fn answers(&self, view: &View, offered: u32, dice: &mut Dice) -> Answer {
        let odds = best_card(view, &[], dice).1;
        let is_hopeless = odds.won + odds.drawn == 0.0;
        if is_hopeless
            || playing(view, offered, odds) < playing(view, view.stake(), Odds::default())
        {
            Answer::Refuse
        } else if odds.won >= SURE_ENOUGH_TO_RAISE_BACK && gains_by_raising(view, offered, odds) {
            Answer::Raise
        } else {
            Answer::Accept
        }
    }

    fn concedes(&self, view: &View, partner_cards: &[Card], dice: &mut Dice) -> bool {
        let [concession, stake, ..] = view.variant().stakes();
        playing(view, stake, best_card(view, partner_cards, dice).1)
            < playing(view, concession, Odds::default())
    }
}

fn gains_by_raising(view: &View, stake: u32, odds: Odds) -> bool {
    let raised = view.variant().raised(stake);
    raised.is_some_and(|raised| playing(view, raised, odds) > playing(view, stake, odds))
}

/// The chance of the match, if the hand is played for `stake`.
fn playing(view: &View, stake: u32, odds: Odds) -> f64 {
    let ([own, other], leads_next) = (view.score(), view.leader().side() != view.seat.side());
    let after = |score| Equity::standard(view.variant()).chance(score, leads_next);
    let lost = 1.0 - odds.won - odds.drawn;
    odds.won * after([own + stake, other])
        + odds.drawn * after([own, other])
        + lost * after([own, other + stake])
}
