//! What each command does with its flags.

pub(super) mod advise;
pub(super) mod check;
pub(super) mod compare;
pub(super) mod merge;
pub(super) mod play;
mod replay;
pub(super) mod solve;
