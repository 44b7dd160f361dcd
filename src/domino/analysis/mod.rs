//! Questions about one position or one log.

pub(crate) mod advice;
pub(crate) mod referee;

use crate::domino::describe;
use crate::domino::rules::Rules;
use crate::game::describe::title;

/// The table in words, whatever the score.
fn title_of(rules: &Rules) -> String {
    let setup = Rules { score: None, ..rules.clone() }.setup();
    title(&describe(&setup), &[rules.players], &[rules.hand_size])
}
