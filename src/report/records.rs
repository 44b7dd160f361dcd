//! The rows of a result that is no report, for programs. They are never read back.

use std::io::{
    Write, {self},
};

use serde_json::{Map, Value};

use super::csv::{
    Cell, Dialect, {self},
};
use super::json;

/// Their text is English, whoever reads them.
pub(crate) struct Records {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    /// What JSON has beside `rows`.
    pub further: Map<String, Value>,
}

impl Records {
    pub fn new(columns: &[&str], rows: Vec<Vec<Cell>>) -> Records {
        Records {
            columns: columns.iter().map(|&name| name.into()).collect(),
            rows,
            further: Map::new(),
        }
    }

    pub fn write_csv(&self, dialect: Dialect, writer: impl Write) -> io::Result<()> {
        csv::write_table(
            self.columns.iter().map(String::as_str),
            self.rows.iter().cloned(),
            dialect,
            writer,
        )
    }

    pub fn objects(&self) -> Value {
        let object = |row: &Vec<Cell>| {
            json::object(self.columns.iter().map(String::as_str).zip(row.clone()))
        };
        self.rows.iter().map(object).collect()
    }

    pub fn json(&self) -> Value {
        Value::Object(
            [("rows".into(), self.objects())].into_iter().chain(self.further.clone()).collect(),
        )
    }
}
