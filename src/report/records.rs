//! The rows of a result that is no report, for programs. They are never read back.

use std::io::{self, Write};

use serde_json::{Map, Value};

use super::csv::{self, Cell, Dialect};
use super::json;

/// Their text is English, whoever reads them.
pub(crate) struct Records {
    pub columns: Vec<&'static str>,
    pub rows: Vec<Vec<Cell>>,
    /// What JSON has beside `rows`. With none, it is the list of rows alone.
    pub further: Option<Map<String, Value>>,
}

impl Records {
    pub fn new(columns: &[&'static str], rows: Vec<Vec<Cell>>) -> Records {
        Records { columns: columns.to_vec(), rows, further: Some(Map::new()) }
    }

    pub fn write_csv(&self, dialect: Dialect, writer: impl Write) -> io::Result<()> {
        csv::write_table(self.columns.iter().copied(), self.rows.iter().cloned(), dialect, writer)
    }

    pub fn json(&self) -> Value {
        let object = |row: &Vec<Cell>| json::object(self.columns.iter().copied().zip(row.clone()));
        let rows = Value::from_iter(self.rows.iter().map(object));
        match self.further.clone() {
            Some(further) => {
                Value::Object([("rows".into(), rows)].into_iter().chain(further).collect())
            }
            None => rows,
        }
    }
}
