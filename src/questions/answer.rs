//! The typed answers, and the forms in which they are written.

use std::io;
use std::io::Write;
use std::path::Path;

use serde_json::{Value, json};

use crate::advice::Advice;
use crate::advice::review::Review;
use crate::check::Findings;
use crate::document::Document;
use crate::facts::{Fact, Facts};
use crate::present::groups::groups;
use crate::questions::reproduce;
use crate::report::csv::Dialect;
use crate::report::records::Records;
use crate::report::{csv, json};
use crate::truco::analysis::solve::Solution;
use crate::{Report, document, present, tr};

/// A form in which an answer is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub(crate) enum Form {
    Table,
    Csv,
    Json,
    Xlsx,
    Html,
}

impl Form {
    /// The form that a file's extension promises.
    pub fn of(path: &Path) -> Option<Form> {
        path.extension()?.to_str()?.parse().ok().filter(|&form| form != Form::Table)
    }
}

pub(crate) enum Answer {
    Reports(Vec<Report>),
    Replay(Document),
    /// A table's title, and the facts that can be asked there.
    Facts(String, Facts),
    Advice(Advice),
    Review(Review),
    Solution(Solution),
    Findings(Findings),
}

impl Answer {
    /// The document for people. Reports have one for each run, and so none as a whole.
    pub fn document(&self) -> Option<Document> {
        match self {
            Answer::Reports(_) => None,
            Answer::Replay(document) => Some(document.clone()),
            Answer::Facts(title, facts) => Some(facts.document(title.clone())),
            Answer::Advice(advice) => Some(advice.document()),
            Answer::Review(review) => Some(review.document()),
            Answer::Solution(solution) => Some(solution.document()),
            Answer::Findings(findings) => Some(findings.document()),
        }
    }

    /// The rows of its CSV. A replay and a list of facts have none.
    pub fn records(&self) -> Option<Records> {
        match self {
            Answer::Reports(reports) => {
                let facts = csv::fact_columns(reports);
                let rows = reports.iter().flat_map(|report| csv::lines(report, &facts));
                Some(Records::new(&csv::header(&facts), rows.collect()))
            }
            Answer::Replay(_) | Answer::Facts(..) => None,
            Answer::Advice(advice) => Some(advice.records()),
            Answer::Review(review) => Some(review.records()),
            Answer::Solution(solution) => Some(solution.records()),
            Answer::Findings(findings) => Some(findings.records()),
        }
    }

    pub fn write(&self, form: Form, dialect: Dialect, writer: &mut dyn Write) -> io::Result<()> {
        let no_form = || io::Error::other(tr!("this result has no form '{form}'"));
        let records = || self.records().ok_or_else(no_form);
        match (self, form) {
            (Answer::Reports(reports), _) => match form {
                Form::Table => present::write_table(reports, writer),
                Form::Csv => csv::write(reports, dialect, writer),
                Form::Json => json::write(reports, writer),
                Form::Html => present::write_html(reports, reproduce::command, writer),
                #[cfg(feature = "cli")]
                Form::Xlsx => present::xlsx::write(reports, writer),
                #[cfg(not(feature = "cli"))]
                Form::Xlsx => Err(io::ErrorKind::Unsupported.into()),
            },
            (_, Form::Table) => write!(writer, "{}", self.document().ok_or_else(no_form)?),
            (_, Form::Csv) => records()?.write_csv(dialect, writer),
            (_, Form::Json) => json::write_value(&records()?.json(), writer),
            (_, Form::Xlsx | Form::Html) => Err(no_form()),
        }
    }

    /// One `part` of it for the bindings, if it has that part.
    pub fn data(&self, part: &str) -> Option<Value> {
        Some(match (self, part) {
            (Answer::Reports(reports), "documents") => {
                let groups = groups(reports);
                let documents = present::pages(&groups, reproduce::command);
                documents.map(|document| document::json::of(&document)).collect()
            }
            (_, "documents") => json!([document::json::of(&self.document()?)]),
            (_, "records") => {
                let records = self.records()?;
                json!({"columns": records.columns, "rows": records.objects()})
            }
            (Answer::Reports(reports), "headlines") => {
                present::headlines_json(reports, reproduce::command)
            }
            (Answer::Reports(reports), "ranking") => present::comparison::standings_json(reports),
            (Answer::Advice(advice), "advice") => advice.json(),
            (Answer::Findings(findings), "hints") => findings.hints(),
            (Answer::Facts(_, facts), "facts") => facts.all.iter().map(fact).collect(),
            _ => return None,
        })
    }
}

/// A fact for the page, with as many of its values as a menu can hold.
fn fact(fact: &Fact) -> Value {
    const MOST_VALUES: usize = 200;
    let kind = fact.family.kind;
    let value = |code| json!({"word": kind.spelled(code), "label": kind.label(code)});
    let values = Value::from_iter(fact.possible.iter().take(MOST_VALUES).map(value));
    json!({"name": fact.name, "title": fact.title(), "ordered": kind.has_order(), "values": values})
}
