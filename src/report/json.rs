//! The JSON report: the facts of the CSV, with each setup's fields once and its rows under it.

use std::io::{
    Write, {self},
};

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Map, Value, json};

use super::csv::{COLUMNS, Cell, FORMAT_VERSION, ROW_COLUMNS, fact_columns, header, lines};
use super::rows::Report;

pub(crate) fn write(reports: &[Report], writer: impl Write) -> io::Result<()> {
    write_value(&SavedReports(reports), writer)
}

pub(crate) fn write_value(value: &impl Serialize, mut writer: impl Write) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut writer, value)?;
    writeln!(writer)
}

struct SavedReports<'a>(&'a [Report]);

impl Serialize for SavedReports<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut document = serializer.serialize_map(None)?;
        document.serialize_entry("format_version", &FORMAT_VERSION)?;
        document.serialize_entry("setups", &Setups(self.0))?;
        document.end()
    }
}

/// Makes one setup at a time. All at once they would take twenty times the memory of their CSV.
struct Setups<'a>(&'a [Report]);

impl Serialize for Setups<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(setup))
    }
}

pub(crate) fn object<'a>(fields: impl IntoIterator<Item = (&'a str, Cell)>) -> Map<String, Value> {
    let value = |cell| match cell {
        Cell::Empty => Value::Null,
        Cell::Text(text) => json!(text),
        Cell::Whole(value) => json!(value),
        Cell::Truth(value) => json!(value),
        Cell::Fraction(value) | Cell::Tiny(value) => json!(value),
    };
    fields.into_iter().map(|(name, cell)| (name.into(), value(cell))).collect()
}

fn setup(report: &Report) -> Value {
    let (mut setup, mut rows) = (Map::new(), Vec::new());
    let facts = fact_columns(std::slice::from_ref(report));
    let columns = header(&facts);
    for cells in lines(report, &facts) {
        let mut fields: Vec<_> = columns.iter().copied().zip(cells).collect();
        let of_group = fields.split_off(COLUMNS.len());
        rows.push(object(fields.drain(ROW_COLUMNS).chain(of_group)));
        setup = object(fields.into_iter().filter(|(name, _)| *name != "format_version"));
    }
    setup.insert("rows".into(), json!(rows));
    Value::Object(setup)
}
