//! The program's commands without its files and its terminal: from their words to their results.
//! The program, Python and the web page all go through here.

pub(crate) mod bots;
mod columns;
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "some flags are the program's alone"))]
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
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the program meets other shells"))]
pub(crate) mod shell;
pub(crate) mod sweep;
pub(crate) mod tables;

pub use columns::Column;
pub use responding::Request;
pub use response::Response;
