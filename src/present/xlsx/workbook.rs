//! Binds the sheets together.

use std::io::{
    Write, {self},
};
use std::panic;

use rust_xlsxwriter::{Workbook, Worksheet, XlsxError};

use super::limits::row_count;
use super::{charts, grids, rows, summary};
use crate::Report;
use crate::language::tr;
use crate::present::groups::groups;

/// A row takes some kilobytes in memory, so more than this go through a temporary file.
const MOST_ROWS_IN_MEMORY: u64 = 2_000;

pub(crate) fn write(reports: &[Report], mut writer: impl Write) -> io::Result<()> {
    // The library panics if its temporary file fills the disk, and the counts must outlive that.
    let Ok(built) = panic::catch_unwind(|| build(reports)) else {
        let folder = std::env::temp_dir();
        let cause =
            tr!("the workbook could not be built; is {folder} full?", folder = folder.display());
        return Err(io::Error::other(cause));
    };
    writer.write_all(&built.map_err(io::Error::other)?)
}

fn build(reports: &[Report]) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let groups = groups(reports);
    let summary = long_sheet(&mut workbook, reports.len() as u64)?;
    let rows = long_sheet(&mut workbook, row_count(reports))?;
    let mut sheets = vec![summary::fill(summary, reports, &groups)?];
    sheets.extend(charts::sheets(&groups)?);
    sheets.extend(grids::sheet(&groups)?);
    sheets.push(rows::fill(rows, reports)?);
    for sheet in sheets {
        workbook.push_worksheet(sheet);
    }
    workbook.save_to_buffer()
}

/// A sheet that must be filled from the top down.
fn long_sheet(workbook: &mut Workbook, rows: u64) -> Result<Worksheet, XlsxError> {
    if rows > MOST_ROWS_IN_MEMORY {
        workbook.new_worksheet_with_constant_memory()
    } else {
        Ok(Worksheet::new())
    }
}
