//! Domino's part in checking a log.

mod fair;
mod replay;
mod table;

pub(crate) use table::{DominoReferee, PlayedGame};
