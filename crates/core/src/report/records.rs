//! Results that are not reports, such as advice, as CSV and JSON. They are never read back.

use std::io::{self, Write};

use serde_json::{Map, Value};

use crate::report::json;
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
        writer.write_all(dialect.header(&self.columns).as_bytes())?;
        self.rows.iter().try_for_each(|row| writer.write_all(dialect.line(row).as_bytes()))?;
        writer.flush()
    }

    pub fn objects(&self) -> Value {
        let names = || self.columns.iter().map(String::as_str);
        self.rows.iter().map(|row| json::object(names().zip(row.clone()))).collect()
    }

    pub fn json(&self) -> Value {
        [("rows".into(), self.objects())].into_iter().chain(self.further.clone()).collect()
    }
}
