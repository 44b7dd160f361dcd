//! Reads CSV reports back, also after a spreadsheet has saved them again.
//!
//! Only the names and the whole numbers are trusted. Estimates and intervals are worked out anew.

mod assemble;
mod cells;
mod flaw;
mod lines;
mod numbers;
mod saved;
mod sheet;
mod stranger;
#[cfg(test)]
mod tests;

pub(crate) use flaw::Flaw;
pub(crate) use numbers::{Reading, whole_number};
pub(crate) use saved::{SIZE_LIMIT, Saved, read};
pub(crate) use sheet::{Columns, Sheet, SheetRow, as_text};
pub(crate) use stranger::is_workbook;
