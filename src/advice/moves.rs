//! What both games say of the moves that an asker enters.

use std::fmt::Display;

use serde_json::{Value, json};

use crate::Seat;
use crate::error::{Complaint, refusal};

/// Refuses the `number`-th move, from 1, which is no move at all.
pub(crate) fn unreadable(number: usize, cause: impl Display) -> Complaint {
    refusal!("move {number} of {--moves}: {cause}", number, cause)
}

/// Refuses the `number`-th move, from 1, which cannot have been made.
pub(crate) fn impossible(number: usize, cause: impl Display) -> Complaint {
    refusal!("move {number} of {--moves} is impossible: {cause}", number, cause)
}

/// What the page shows next. Each of the `choices` is a word and its label.
pub(crate) fn steps_json(
    pick: &str,
    choices: impl Iterator<Item = [String; 2]>,
    to_play: Seat,
    hand: impl Into<Value>,
    table: Vec<Value>,
) -> Value {
    let choices = choices.map(|[word, label]| json!({"word": word, "label": label}));
    json!({
        "pick": pick,
        "choices": Value::from_iter(choices),
        "to_play": to_play.number(),
        "hand": hand.into(),
        "table": table,
    })
}
