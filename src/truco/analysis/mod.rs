//! Questions about one position or one log, and perfect play.

pub(crate) mod advice;
pub(crate) mod referee;
pub(crate) mod solve;
