//! Reports for people: the terminal table, the page and the workbook.
//!
//! All three draw on the same groups, figures and words. Those go by the names in a report, never
//! by a game's code, so a saved report and another crate's game are shown in the same way.

#[cfg(feature = "cli")]
mod command;
mod figures;
mod groups;
pub(crate) mod heading;
#[cfg(feature = "cli")]
pub(crate) mod html;
mod numbers;
#[cfg(feature = "cli")]
mod plots;
mod ranking;
#[cfg(feature = "cli")]
mod svg;
pub(crate) mod table;
mod words;
#[cfg(feature = "cli")]
pub(crate) mod xlsx;
