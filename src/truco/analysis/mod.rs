//! Questions about one position or one log, and perfect play.

pub(crate) mod advice;
pub(crate) mod referee;
pub(crate) mod solve;

use crate::game::describe::title;
use crate::truco::describe;
use crate::truco::rules::Rules;

/// The table in words, whatever the score.
fn title_of(rules: &Rules) -> String {
    let setup = Rules { score: None, ..rules.clone() }.setup();
    title(&describe(&setup), &[rules.players], &[])
}
