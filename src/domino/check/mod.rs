//! Domino's part in checking a log.

mod fair;
mod referee;
mod replay;

pub(crate) use referee::DominoReferee;
