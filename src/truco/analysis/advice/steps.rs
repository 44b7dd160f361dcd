//! What can come next in a hand that is being entered, one tap at a time.

use serde_json::{Value, json};

use super::account::Account;
use crate::Seat;
use crate::advice::steps_json;
use crate::error::Complaint;
use crate::truco::players::{seen_cards, spelled};
use crate::truco::rules::{Action, Card, HAND_SIZE, Observed, Rules, Variant};

/// `pick` is `vira`, then `hand`, and then `move`.
pub(crate) fn next_steps(account: &Account) -> Result<Value, Complaint> {
    let Account { rules, hand, .. } = account;
    Rules { vira: None, is_match: rules.score.is_some(), ..rules.clone() }.check()?;
    let lacks_vira = rules.variant == Variant::Paulista && rules.vira.is_none();
    if lacks_vira || hand.len() < HAND_SIZE {
        let is_free = |card: &Card| Some(*card) != rules.vira && !hand.contains(card);
        let choices = rules.house.deck.cards().filter(is_free).map(Action::Play).map(named);
        let pick = if lacks_vira { "vira" } else { "hand" };
        return Ok(steps_json(
            pick,
            choices,
            Seat::FIRST,
            spelled(hand.iter().copied()),
            Vec::new(),
        ));
    }

    // A raise makes a single hand the first of a match, so it is always on offer.
    let rules = Rules { is_match: true, ..rules.clone() };
    let in_match = Account { rules, moves: account.moves.clone(), ..*account };
    let observed = in_match.observed(Some(account.seat.unwrap_or(Seat::FIRST)))?;
    let view = observed.view();
    let table = seen_cards(&view).into_iter();
    let table = table.map(|(seat, word)| json!({"word": word, "seat": seat.number()}));
    let choices = choices(&observed).into_iter().map(named);
    let to_play = observed.to_play().expect("a finished hand is refused");
    Ok(steps_json("move", choices, to_play, spelled(view.hand().iter().copied()), table.collect()))
}

/// The actions that leave something to advise.
fn choices(observed: &Observed) -> Vec<Action> {
    // To play on at the brink goes without saying, so the first card may come at once.
    if let Ok(playing) = observed.after(Action::PlayOn) {
        return [choices(&playing), vec![Action::PlayOn]].concat();
    }
    let goes_on =
        |&action: &Action| observed.after(action).is_ok_and(|next| next.outcome().is_none());
    observed.actions().into_iter().filter(goes_on).collect()
}

fn named(action: Action) -> [String; 2] {
    [action.spelled(), action.to_string()]
}
