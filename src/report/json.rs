//! The JSON report: the facts of the CSV, with each setup's fields once and its rows under it.

use std::io::{self, Write};
use std::ops::Range;

use serde_json::{Map, Value, json};

use super::csv::{COLUMNS, Cell, FORMAT_VERSION, cells};
use super::rows::Report;

/// The columns from `metric` to `ci_high`.
const ROW_COLUMNS: Range<usize> = 5..12;

pub(crate) fn write(reports: &[Report], writer: impl Write) -> io::Result<()> {
    let setups: Vec<Value> = reports.iter().map(setup).collect();
    write_value(&json!({ "format_version": FORMAT_VERSION, "setups": setups }), writer)
}

pub(crate) fn write_value(value: &Value, mut writer: impl Write) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut writer, value)?;
    writeln!(writer)
}

pub(crate) fn object<'a>(fields: impl IntoIterator<Item = (&'a str, Cell)>) -> Map<String, Value> {
    let value = |cell| match cell {
        Cell::Empty => Value::Null,
        Cell::Text(text) => json!(text),
        Cell::Whole(value) => json!(value),
        Cell::Fraction(value) => json!(value),
    };
    fields.into_iter().map(|(name, cell)| (name.into(), value(cell))).collect()
}

fn setup(report: &Report) -> Value {
    let (mut setup, mut rows) = (Map::new(), Vec::new());
    for row in report.rows() {
        let mut fields: Vec<_> = COLUMNS.into_iter().zip(cells(report, &row)).collect();
        rows.push(object(fields.drain(ROW_COLUMNS)));
        setup = object(fields.into_iter().filter(|(name, _)| *name != "format_version"));
    }
    setup.insert("rows".into(), json!(rows));
    Value::Object(setup)
}
