//! What can come next in a game that is being entered, one tap at a time.

use serde_json::{Value, json};

use super::account::Account;
use super::commentary::laid_out;
use crate::Seat;
use crate::advice::steps_json;
use crate::domino::players::spelled;
use crate::domino::rules::Action;
use crate::error::Complaint;

/// `pick` is `hand` while the asker has yet to name a tile that it was dealt or drew, and else `move`.
pub(crate) fn next_steps(account: &Account) -> Result<Value, Complaint> {
    let asker = account.seat.unwrap_or(Seat::FIRST);
    let followed = account.followed(asker)?;
    let observed = followed.knowing(account.held(&followed)?)?;
    let to_play = observed.to_play().expect("a finished game is refused");
    let (pick, choices): (_, Vec<Action>) = if observed.unnamed() > 0 {
        ("hand", observed.nameable().iter().map(Action::Open).collect())
    } else {
        // There is nothing to advise once another seat has ended the game.
        let goes_on = |action| observed.after(action).is_ok_and(|next| next.to_play().is_some());
        let actions = observed.actions().into_iter();
        ("move", actions.filter(|&action| to_play == asker || goes_on(action)).collect())
    };
    let view = observed.view();
    let choices = choices.iter().map(|action| [action.spelled(), action.to_string()]);
    let line = laid_out(view.turns()).into_iter();
    let line = line.map(|[left, right]| json!({"word": format!("{left}x{right}")}));
    Ok(steps_json(pick, choices, to_play, spelled(view.hand()), line.collect()))
}
