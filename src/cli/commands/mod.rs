//! What each command does with its flags.

pub(super) mod answers;
pub(super) mod compare;
pub(super) mod merge;
pub(super) mod play;
