//! The workbook: a summary, native charts, grids for a sweep, and the rows of the CSV.
//!
//! Text goes in only as strings, so none of it can become a formula.

mod charts;
mod grids;
mod summary;

use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, Workbook, Worksheet, XlsxError};

use super::groups::groups;
use super::numbers::{Scale, Value};
use crate::Report;
use crate::report::csv::{COLUMNS, Cell, cells, rounded};

pub(crate) fn render(reports: &[Report]) -> Result<Vec<u8>, XlsxError> {
    let groups = groups(reports);
    let sheets = [
        Some(summary::sheet(reports)?),
        charts::sheet(&groups)?,
        grids::sheet(&groups)?,
        Some(rows(reports)?),
    ];
    let mut workbook = Workbook::new();
    for mut sheet in sheets.into_iter().flatten() {
        sheet.set_landscape().set_print_fit_to_pages(1, 0);
        workbook.push_worksheet(sheet);
    }
    workbook.save_to_buffer()
}

fn rows(reports: &[Report]) -> Result<Worksheet, XlsxError> {
    let mut sheet = Worksheet::new();
    sheet.set_name("Rows")?.write_row_with_format(0, 0, COLUMNS, &header())?;
    let mut widths = COLUMNS.map(|name| name.len().max(10));
    let all = reports.iter().flat_map(|report| report.rows().map(|row| cells(report, &row)));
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
    sheet.set_freeze_panes(1, 0)?.autofilter(0, 0, last_row, COLUMNS.len() as u16 - 1)?;
    Ok(sheet)
}

/// Writes a cell as a spreadsheet would take it from the CSV, and gives its length.
fn write_cell(
    sheet: &mut Worksheet,
    row: u32,
    column: u16,
    cell: &Cell,
) -> Result<usize, XlsxError> {
    // A spreadsheet's numbers keep 15 digits.
    let as_number = |text: &str| {
        text.parse::<u64>().ok().filter(|it| text.len() <= 15 && it.to_string() == text)
    };
    let text = match cell {
        Cell::Empty => return Ok(0),
        Cell::Fraction(value) => {
            sheet.write_number_with_format(row, column, *value, &number("0.0000000000"))?;
            return Ok(12);
        }
        Cell::Whole(value) => &value.to_string(),
        Cell::Text(text) => text,
    };
    match as_number(text) {
        Some(value) => sheet.write_number_with_format(row, column, value as f64, &number("0"))?,
        None => sheet.write_string_with_format(row, column, text, &Format::new().set_indent(1))?,
    };
    Ok(text.chars().count())
}

/// Writes `figure`, one of `value`'s numbers, in full, shown with the digits that it supports.
fn write_figure(
    sheet: &mut Worksheet,
    row: u32,
    column: u16,
    value: Value,
    figure: f64,
) -> Result<(), XlsxError> {
    let format = number(&pattern(value.scale, value.decimals()));
    sheet.write_number_with_format(row, column, rounded(figure), &format).map(|_| ())
}

fn pattern(scale: Scale, decimals: usize) -> String {
    format!("{:.decimals$}{}", 0.0, scale.sign())
}

fn number(pattern: &str) -> Format {
    Format::new().set_num_format(pattern)
}

fn header() -> Format {
    Format::new().set_bold().set_background_color(0xe8eef4).set_border_bottom(FormatBorder::Thin)
}

fn wrapped_header() -> Format {
    header().set_text_wrap().set_align(FormatAlign::Center).set_align(FormatAlign::VerticalCenter)
}

fn title() -> Format {
    Format::new().set_bold().set_font_size(13)
}
