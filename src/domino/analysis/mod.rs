//! Domino's analysis of one position or one log: advice, reviews and the referee.

pub(crate) mod advice;
pub(crate) mod referee;

use crate::domino::output::title_of;
