//! Domino's analysis of one position or one log: advice, reviews and the referee.

pub(crate) mod advice;
pub(crate) mod referee;

use crate::domino::describe;
use crate::domino::rules::Rules;
use crate::game::describe::title;

/// The title of a table: its size and its rules, without the score.
fn title_of(rules: &Rules) -> String {
    let setup = Rules { score: None, ..rules.clone() }.setup();
    title(&describe(&setup), &[rules.players], &[rules.hand_size])
}
