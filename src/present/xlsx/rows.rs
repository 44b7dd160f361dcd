//! The sheet that holds the CSV.

use rust_xlsxwriter::{FormatAlign, Worksheet, XlsxError};

use super::cells::{header, write_cell};
use super::paper::Paper;
use crate::Report;
use crate::language::translated;
use crate::report::csv;

/// The places of the columns `metric` and `ci_high`.
const METRIC: u16 = 5;
const CI_HIGH: u16 = 11;

pub(super) fn fill(mut sheet: Worksheet, reports: &[Report]) -> Result<Worksheet, XlsxError> {
    let header = header().set_align(FormatAlign::Center);
    let facts = csv::fact_columns(reports);
    let columns = csv::header(&facts);
    sheet.set_name(translated("Rows"))?.write_row_with_format(0, 0, columns.clone(), &header)?;
    let mut widths: Vec<usize> = columns.iter().map(|name| name.len().max(10)).collect();
    let all = reports.iter().flat_map(|report| csv::lines(report, &facts));
    let mut last_row = 0;
    for cells in all {
        last_row += 1;
        for (column, cell) in (0..).zip(cells) {
            let width = &mut widths[usize::from(column)];
            *width = write_cell(&mut sheet, last_row, column, &cell)?.clamp(*width, 60);
        }
    }
    for (column, width) in (0..).zip(widths) {
        // The filter's button needs room too.
        sheet.set_column_width(column, width as f64 + 4.0)?;
    }
    sheet.set_freeze_panes(1, 0)?.autofilter(0, 0, last_row, columns.len() as u16 - 1)?;
    // All the columns would be too small to read, and the summary has those that are left out.
    let (paper, first_printed) =
        if reports.len() == 1 { (Paper::Portrait, METRIC) } else { (Paper::Landscape, 0) };
    paper.fit_width(&mut sheet);
    sheet.set_print_area(0, first_printed, last_row, CI_HIGH)?.set_repeat_rows(0, 0)?;
    Ok(sheet)
}
