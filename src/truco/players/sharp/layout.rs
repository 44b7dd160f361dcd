//! The inputs of a truco network, and their rows.

use super::CHOICES;
use crate::game::MAX_PLAYERS;
use crate::network::Input;
use crate::truco::rules::{AfterTie, AllTied, Deck, House, TARGET};

/// In place of the card that a seat let stand: it took the lead from the other side.
pub(crate) const HAS_BEATEN: u8 = 15;

/// The first trick, and the second and the third after each result of the first.
pub(crate) const STAGES: usize = 7;
pub(crate) const DANGERS: usize = 14;
/// A chance from 0 to about 3/4, in 32nds.
pub(crate) const THRESHOLDS: usize = 24;

pub(crate) const KIND: Input = Input::first(5 * 2);
pub(crate) const HOUSE: Input = KIND.then(3 * 2 * 2);
pub(crate) const TURN: Input = HOUSE.then(STAGES * MAX_PLAYERS * 2);
/// For the highest, the middle, the lowest and the last card.
pub(crate) const CARD: Input = TURN.then(4 * DANGERS * 4);
pub(crate) const TOP_OF_TRICK: Input = CARD.then(4 * DANGERS);
pub(crate) const SHOWN: Input = TOP_OF_TRICK.then(2 * MAX_PLAYERS * 16);
pub(crate) const LET_STAND: Input = SHOWN.then((MAX_PLAYERS - 1) * 16);
// Only in a match.
pub(crate) const PARTNER_CARD: Input = LET_STAND.then(3 * DANGERS);
pub(crate) const CALLS: Input = PARTNER_CARD.then(MAX_PLAYERS * 8);
pub(crate) const LAST_RAISE: Input = CALLS.then(2 * 4);
pub(crate) const STAKE: Input = LAST_RAISE.then(2 * 5 * 2 * 2);
pub(crate) const POINTS: Input = STAKE.then(2 * TARGET as usize);
pub(crate) const ENDS_MATCH: Input = POINTS.then(16);
/// The chance of the hand that makes a raise worth accepting: one that this seat must answer, one that
/// it made, and one that it could make.
pub(crate) const TO_ACCEPT: Input = ENDS_MATCH.then(3 * THRESHOLDS);
pub(crate) const GAIN_OF_RAISE: Input = TO_ACCEPT.then(13);
/// The rows that give the scores: without raises and with them, by stage and choice.
pub(crate) const OUTPUT: Input = GAIN_OF_RAISE.then(2 * STAGES * CHOICES);

/// From 0 for a card that no unseen one beats. In the short deck, each is likelier to be held.
#[inline(always)]
pub(crate) fn danger(deck: Deck, stronger_cards: usize) -> usize {
    const BY_CARDS: [u8; 30] = [
        0, 1, 2, 3, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 9, 9, 10, 10, 10, 10, 11, 11, 11, 11, 12, 12,
        12, 12, 13,
    ];
    let counted = if deck == Deck::Clean { 3 * stronger_cards / 2 } else { stronger_cards };
    BY_CARDS[counted.min(29)].into()
}

/// The value of [`HOUSE`], for a side that `has_led` the first trick or not.
#[inline(always)]
pub(crate) fn house_rules(house: House, has_led: bool, may_raise: bool) -> usize {
    let all_tied = if house.all_tied == AllTied::Draw { 0 } else { 1 + usize::from(has_led) };
    let after_tie = usize::from(house.after_tie == AfterTie::Highest);
    4 * all_tied + 2 * after_tie + usize::from(house.face_down && may_raise)
}
