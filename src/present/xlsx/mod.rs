//! The workbook: a summary, native charts, grids for a sweep, and the rows of the CSV.
//!
//! Text goes in only as strings, so none of it can become a formula.

mod cells;
mod chart;
mod charts;
mod grids;
mod limits;
mod paper;
mod rows;
mod summary;
mod workbook;

pub(crate) use limits::check_size;
pub(crate) use workbook::write;
