//! Truco's analysis of one position or one log: advice, reviews, the referee and the solver.

pub(crate) mod advice;
pub(crate) mod referee;
pub(crate) mod solve;

use crate::game::describe::title;
use crate::truco::describe;
use crate::truco::rules::Rules;

/// The title of a table: its size and its rules, without the score.
fn title_of(rules: &Rules) -> String {
    let setup = Rules { score: None, ..rules.clone() }.setup();
    title(&describe(&setup), &[rules.players], &[])
}
