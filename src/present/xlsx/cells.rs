//! How numbers, text and headers are written, on every sheet.

use std::sync::LazyLock;

use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, Worksheet, XlsxError};

use crate::document::{Scale, Value};
use crate::report::csv::{Cell, rounded};

// Made once, since a large merge has millions of cells.
static FRACTION: LazyLock<Format> = LazyLock::new(|| number("0.0000000000"));
static WHOLE: LazyLock<Format> = LazyLock::new(|| number("0"));
static TEXT: LazyLock<Format> = LazyLock::new(|| Format::new().set_indent(1));

/// Writes a cell as a spreadsheet would take it from the CSV, and gives its length.
pub(super) fn write_cell(
    sheet: &mut Worksheet,
    row: u32,
    column: u16,
    cell: &Cell,
) -> Result<usize, XlsxError> {
    // A spreadsheet's numbers keep 15 digits.
    let as_number = |text: &str| {
        text.parse::<u64>().ok().filter(|number| text.len() <= 15 && number.to_string() == text)
    };
    let text = match cell {
        Cell::Empty => return Ok(0),
        Cell::Fraction(value) | Cell::Tiny(value) => {
            sheet.write_number_with_format(row, column, *value, &FRACTION)?;
            return Ok(12);
        }
        Cell::Whole(value) => &value.to_string(),
        Cell::Truth(value) => &value.to_string(),
        Cell::Text(text) => text,
    };
    match as_number(text) {
        Some(value) => sheet.write_number_with_format(row, column, value as f64, &WHOLE)?,
        None => sheet.write_string_with_format(row, column, text, &TEXT)?,
    };
    Ok(text.chars().count())
}

/// Writes `figure`, one of `value`'s numbers, in full, shown with the digits that it supports.
pub(super) fn write_figure(
    sheet: &mut Worksheet,
    row: u32,
    column: u16,
    value: Value,
    figure: f64,
) -> Result<(), XlsxError> {
    sheet
        .write_number_with_format(row, column, rounded(figure), &format_of(value, figure))
        .map(|_| ())
}

pub(super) fn format_of(value: Value, figure: f64) -> Format {
    let digits = match value.near_edge(figure) {
        Some(digits) => format!("\"{digits}{}\"", value.scale.sign()),
        None => pattern(value.scale, value.decimals()),
    };
    number(&if value.is_rough { format!("\\({digits}\\)") } else { digits })
}

pub(super) fn pattern(scale: Scale, decimals: usize) -> String {
    format!("{:.decimals$}{}", 0.0, scale.sign())
}

pub(super) fn number(pattern: &str) -> Format {
    Format::new().set_num_format(pattern)
}

pub(super) fn header() -> Format {
    Format::new().set_bold().set_background_color(0xe8eef4).set_border_bottom(FormatBorder::Thin)
}

pub(super) fn wrapped_header() -> Format {
    header().set_text_wrap().set_align(FormatAlign::Center).set_align(FormatAlign::VerticalCenter)
}

pub(super) fn title() -> Format {
    Format::new().set_bold().set_font_size(13)
}
