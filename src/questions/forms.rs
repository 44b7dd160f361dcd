//! The forms that an answer can take.

use std::io::{
    Write, {self},
};
use std::path::Path;

use serde_json::{Value, json};

use super::answer::Answer;
use super::{reproduce, system};
use crate::facts::Fact;
use crate::language::tr;
use crate::present::groups::groups;
use crate::present::{headlines, html, ranking, table};
use crate::report::csv::{
    Dialect, {self},
};
use crate::report::json;
use crate::{Report, document};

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

    /// One `part` of it for the bindings, if it has that part.
    pub fn data(&self, part: &str) -> Option<Value> {
        Some(match (self, part) {
            (Answer::Reports(reports), "documents") => {
                let groups = groups(reports);
                let documents = html::documents(&groups, reproduce::command);
                documents.map(|document| document::json::of(&document)).collect()
            }
            (_, "documents") => json!([document::json::of(&self.document()?)]),
            (_, "records") => {
                let records = self.records()?;
                json!({"columns": records.columns, "rows": records.objects()})
            }
            (Answer::Reports(reports), "headlines") => headlines::of(reports, reproduce::command),
            (Answer::Reports(reports), "ranking") => ranking::json(reports),
            (Answer::Advice(advice), "advice") => advice.json(),
            (Answer::Findings(findings), "hints") => findings.hints(),
            (Answer::Facts { facts, .. }, "facts") => facts.all.iter().map(fact).collect(),
            _ => return None,
        })
    }
}

/// With as many of its values as a list to choose from can hold.
fn fact(fact: &Fact) -> Value {
    const MOST_VALUES: usize = 200;
    let kind = fact.family.kind;
    let value = |code| json!({"word": kind.spelled(code), "label": kind.label(code)});
    let values = Value::from_iter(fact.possible.iter().take(MOST_VALUES).map(value));
    json!({"name": fact.name, "title": fact.title(), "ordered": kind.has_order(), "values": values})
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
