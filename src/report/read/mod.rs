//! Reads CSV reports back, also after a spreadsheet has saved them again.
//!
//! Only the names and the whole numbers are trusted. Estimates and intervals are worked out anew.

mod assemble;
mod cells;
mod file_error;
mod header;
mod lines;
mod not_a_report;
mod numbers;
mod saved;
mod sheet;
#[cfg(test)]
mod tests;

pub(crate) use file_error::FileError;
pub(crate) use header::{Columns, column_name};
pub(crate) use not_a_report::is_workbook;
pub(crate) use numbers::{Reading, whole_number};
pub(crate) use saved::{Saved, agreed, read};
pub(crate) use sheet::{Sheet, SheetRow, as_text};
