//! The forms that an answer can take.

use std::io::{self, Write};
use std::path::Path;

use super::answer::Answer;
use super::{reproduce, system};
use crate::Report;
use crate::language::tr;
use crate::present::{headlines, html, table};
use crate::report::csv::{self, Dialect};
use crate::report::json;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Table,
    Csv,
    Json,
    Xlsx,
    Html,
}

impl Form {
    const NAMES: [(&str, Form); 5] = [
        ("table", Form::Table),
        ("csv", Form::Csv),
        ("json", Form::Json),
        ("xlsx", Form::Xlsx),
        ("html", Form::Html),
    ];

    /// The form that a file's extension promises.
    pub fn of(path: &Path) -> Option<Form> {
        Form::named(&path.extension()?.to_string_lossy()).filter(|&form| form != Form::Table)
    }

    pub fn named(name: &str) -> Option<Form> {
        Form::NAMES
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
            .map(|&(_, form)| form)
    }

    pub fn name(self) -> &'static str {
        Form::NAMES[self as usize].0
    }
}

impl Answer {
    pub fn write(&self, form: Form, dialect: Dialect, writer: &mut dyn Write) -> io::Result<()> {
        let no_form =
            || io::Error::other(tr!("this result has no form '{form}'", form = form.name()));
        match (self, form) {
            (Answer::Reports(reports), _) => write_reports(reports, form, dialect, writer),
            (_, Form::Table) => write!(writer, "{}", self.document().ok_or_else(no_form)?),
            (_, Form::Csv) => self.records().ok_or_else(no_form)?.write_csv(dialect, writer),
            (_, Form::Json) => {
                json::write_value(&self.records().ok_or_else(no_form)?.json(), writer)
            }
            (_, Form::Xlsx | Form::Html) => Err(no_form()),
        }
    }

    /// A run's few main figures, for a display that follows it.
    pub fn headlines(&self) -> Option<serde_json::Value> {
        let Answer::Reports(reports) = self else { return None };
        Some(headlines::of(reports, reproduce::command))
    }
}

pub(crate) fn write_reports(
    reports: &[Report],
    form: Form,
    dialect: Dialect,
    writer: &mut dyn Write,
) -> io::Result<()> {
    match form {
        Form::Table => table::write(reports, writer),
        Form::Csv => csv::write(reports, dialect, writer),
        Form::Json => json::write(reports, writer),
        Form::Html => html::write(reports, reproduce::command, writer),
        Form::Xlsx => system::write_workbook(reports, writer),
    }
}
