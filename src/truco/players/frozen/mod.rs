//! The players that think. Saved reports name them, so their choices must never change: each owns
//! all that decides its moves, and imports only the rules.

pub(crate) mod expert;
pub(crate) mod search;
mod thrift;
