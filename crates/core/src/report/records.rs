//! Results that are not reports, such as advice, as CSV and JSON. They are never read back.

use std::io::{self, Write};

use serde_json::{Map, Value};

use crate::report::{csv, json};
use crate::{Cell, Dialect};

/// A table of results for CSV or JSON output. Its text is always English.
#[derive(Clone)]
pub struct Records {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    /// The other top-level fields of the JSON output, beside `rows`.
    pub further: Map<String, Value>,
}

impl Records {
    pub fn new(columns: &[&str], rows: Vec<Vec<Cell>>) -> Records {
        let columns = columns.iter().map(|&name| name.into()).collect();
        Records { columns, rows, further: Map::new() }
    }

    pub fn write_csv(&self, dialect: Dialect, writer: &mut dyn Write) -> io::Result<()> {
        csv::write_table(self.header(), self.rows.iter().cloned(), dialect, writer)
    }

    pub fn objects(&self) -> Value {
        self.rows.iter().map(|row| json::object(self.header().zip(row.clone()))).collect()
    }

    pub fn json(&self) -> Value {
        [("rows".into(), self.objects())].into_iter().chain(self.further.clone()).collect()
    }

    fn header(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(String::as_str)
    }
}
