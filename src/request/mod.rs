//! The program's commands without its files and its terminal: from their words to their results.
//! The program, Python and the web page all go through here.

pub(crate) mod bots;
mod columns;
pub(crate) mod flags;
pub(crate) mod merging;
pub(crate) mod plan;
#[cfg(feature = "cli")]
mod process;
pub(crate) mod questions;
pub(crate) mod replay;
pub(crate) mod reproduce;
mod responding;
pub(crate) mod response;
pub(crate) mod shell;
pub(crate) mod sweep;
pub(crate) mod tables;

pub use columns::Column;
pub use responding::Request;
pub use response::Response;
