//! The JSON report: the same data as the CSV, with each setup's fields once and its rows under it.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use crate::report::csv::{COLUMNS, FORMAT_VERSION, table};
use crate::{Cell, ROW_COLUMNS, Report};

pub fn write(reports: &[Report], writer: &mut dyn Write) -> io::Result<()> {
    write_value(&File { format_version: FORMAT_VERSION, setups: reports }, writer)
}

pub fn write_value(value: &impl Serialize, writer: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *writer, value)?;
    writeln!(writer)
}

#[derive(Serialize)]
struct File<'a> {
    format_version: u64,
    #[serde(serialize_with = "one_at_a_time")]
    setups: &'a [Report],
}

/// Converts the reports one by one. Building the JSON of all at once would take twenty times the
/// memory of their CSV.
fn one_at_a_time<S: Serializer>(reports: &[Report], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(reports.iter().map(setup))
}

pub(crate) fn object<'a>(fields: impl IntoIterator<Item = (&'a str, Cell)>) -> Map<String, Value> {
    fields.into_iter().map(|(name, cell)| (name.into(), json!(cell))).collect()
}

fn setup(report: &Report) -> Value {
    let (mut setup, mut rows) = (Map::new(), Vec::new());
    let (columns, lines) = table(std::slice::from_ref(report));
    for cells in lines {
        let mut fields: Vec<_> = columns.iter().copied().zip(cells).collect();
        let of_group = fields.split_off(COLUMNS.len());
        rows.push(object(fields.drain(ROW_COLUMNS).chain(of_group)));
        setup = object(fields.into_iter().filter(|(name, _)| *name != "format_version"));
    }
    setup.insert("rows".into(), json!(rows));
    Value::Object(setup)
}
