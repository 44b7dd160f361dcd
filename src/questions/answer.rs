//! Every answer, and the forms that it can take.

use std::io::{self, Write};
use std::path::Path;

use super::{reproduce, system};
use crate::Report;
use crate::advice::Advice;
use crate::check::Findings;
use crate::document::Document;
use crate::language::tr;
use crate::present::{headlines, html, table};
use crate::report::csv::{self, Dialect};
use crate::report::json;
use crate::report::records::Records;
use crate::truco::analysis::solve::Solution;

pub(crate) enum Answer {
    Reports(Vec<Report>),
    Replay(Document),
    Advice(Advice),
    Solution(Solution),
    Findings(Findings),
}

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

    /// What people read. Reports have one for each run, and so none as a whole.
    pub fn document(&self) -> Option<Document> {
        match self {
            Answer::Reports(_) => None,
            Answer::Replay(document) => Some(document.clone()),
            Answer::Advice(advice) => Some(advice.document()),
            Answer::Solution(solution) => Some(solution.document()),
            Answer::Findings(findings) => Some(findings.document()),
        }
    }

    /// The rows of its CSV. A replay has none.
    pub fn records(&self) -> Option<Records> {
        match self {
            Answer::Reports(reports) => {
                let rows = reports
                    .iter()
                    .flat_map(|report| report.rows().map(|row| csv::cells(report, &row).into()));
                Some(Records::new(&csv::COLUMNS, rows.collect()))
            }
            Answer::Replay(_) => None,
            Answer::Advice(advice) => Some(advice.records()),
            Answer::Solution(solution) => Some(solution.records()),
            Answer::Findings(findings) => Some(findings.records()),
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
