//! The workbook: a summary, native charts, grids for a sweep, and the rows of the CSV.
//!
//! Text goes in only as strings, so none of it can become a formula.

mod cells;
mod charts;
mod grids;
mod rows;
mod summary;
mod workbook;

pub(crate) use workbook::render;

pub(crate) fn check_size(_: &[crate::Report]) -> Result<(), String> {
    Ok(())
}
