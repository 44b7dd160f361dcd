//! Truco's analysis of one position or one log: advice, reviews, the referee and the solver.

pub(crate) mod advice;
pub(crate) mod referee;
pub(crate) mod solve;

use crate::truco::output::title_of;
