//! Binds the sheets together.

use rust_xlsxwriter::{Workbook, XlsxError};

use super::{charts, grids, rows, summary};
use crate::Report;
use crate::present::groups::groups;

pub(crate) fn render(reports: &[Report]) -> Result<Vec<u8>, XlsxError> {
    let groups = groups(reports);
    let sheets = [
        Some(summary::sheet(reports)?),
        charts::sheet(&groups)?,
        grids::sheet(&groups)?,
        Some(rows::sheet(reports)?),
    ];
    let mut workbook = Workbook::new();
    for mut sheet in sheets.into_iter().flatten() {
        sheet.set_landscape().set_print_fit_to_pages(1, 0);
        workbook.push_worksheet(sheet);
    }
    workbook.save_to_buffer()
}
