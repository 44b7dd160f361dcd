//! What both games say of the moves that an asker enters.

use std::fmt::Display;

use crate::Error;
use crate::error::invalid;

/// Refuses the `number`-th move, from 1, which is no move at all.
pub(crate) fn unreadable(number: usize, cause: impl Display) -> Error {
    invalid!("move {number} of {--moves}: {cause}")
}

/// Refuses the `number`-th move, from 1, which cannot have been made.
pub(crate) fn impossible(number: usize, cause: impl Display) -> Error {
    invalid!("move {number} of {--moves} is impossible: {cause}")
}
