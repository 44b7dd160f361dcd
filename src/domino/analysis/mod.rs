//! Questions about one position or one log.

pub(crate) mod advice;
pub(crate) mod referee;
