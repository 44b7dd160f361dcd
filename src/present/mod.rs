//! Reports for people: the terminal table, the page and the workbook.
//!
//! All three draw the same groups and figures, in the words of each game's description. So they
//! know no game, and show a saved report and another crate's game in the same way.

mod figures;
pub(crate) mod groups;
pub(crate) mod heading;
#[cfg(feature = "requests")]
pub(crate) mod headlines;
#[cfg(feature = "requests")]
pub(crate) mod html;
#[cfg(feature = "requests")]
mod plots;
pub(crate) mod ranking;
mod split;
mod sweep;
pub(crate) mod table;
#[cfg(feature = "cli")]
pub(crate) mod xlsx;
