//! A result that is no report, and is never read back: words for people, and rows for programs.

use std::io::{self, Write};

use serde_json::{Map, Value};

use super::csv::{self, Cell, Dialect};
use super::json;
use crate::text::{WIDTH, hanging};

pub(crate) struct Answer {
    pub table: String,
    columns: Vec<&'static str>,
    rows: Vec<Vec<Cell>>,
    /// What JSON has beside `rows`. With none, it is the list of rows alone.
    pub further: Option<Map<String, Value>>,
}

impl Answer {
    /// Lines that are too long for the terminal are broken under their own indent.
    pub fn new(lines: &[String], columns: &[&'static str], rows: Vec<Vec<Cell>>) -> Answer {
        let mut table = String::new();
        for line in lines.iter().flat_map(|line| line.split('\n')).map(str::trim_end) {
            let (indent, text) = line.split_at(line.len() - line.trim_start().len());
            table +=
                &if line.chars().count() > WIDTH { hanging(indent, text) } else { line.into() };
            table.push('\n');
        }
        Answer { table, columns: columns.to_vec(), rows, further: Some(Map::new()) }
    }

    pub fn write_csv(&self, dialect: Dialect, writer: impl Write) -> io::Result<()> {
        csv::write_table(self.columns.iter().copied(), self.rows.iter().cloned(), dialect, writer)
    }

    pub fn write_json(&self, writer: impl Write) -> io::Result<()> {
        let object = |row: &Vec<Cell>| json::object(self.columns.iter().copied().zip(row.clone()));
        let rows = Value::from_iter(self.rows.iter().map(object));
        let Some(further) = self.further.clone() else { return json::write_value(&rows, writer) };
        json::write_value(
            &Map::from_iter([("rows".into(), rows)].into_iter().chain(further)),
            writer,
        )
    }
}
