//! Domino's part in checking a log.

mod fair;
mod referee;
mod replay;

pub(super) use fair::measure;
pub(crate) use referee::DominoReferee;
