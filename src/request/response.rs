//! What a request gives, and the forms that it can take.

use std::fmt;
use std::io::{self, Write};

use super::flags::Form;
use super::reproduce;
use crate::language::{Language, tr};
use crate::present::{headlines, html, table};
use crate::report::answer::Answer;
use crate::report::csv::{self, Dialect};
use crate::report::json;
use crate::{Error, Report};

/// The result of a [`Request`](crate::Request): reports, an answer, or a replay.
pub struct Response {
    pub(super) body: Body,
    pub(super) notes: Vec<String>,
    pub(super) dialect: Dialect,
    pub(super) language: Language,
}

pub(super) enum Body {
    Reports(Vec<Report>),
    Answer(Answer),
    Replay(String),
}

impl Response {
    /// The bytes that the program would print or save. Reports have the forms `table`, `csv`, `json`,
    /// `html` and, with the feature `cli`, `xlsx`; answers the first three; a replay only `table`.
    pub fn render(&self, form: &str) -> Result<Vec<u8>, Error> {
        let (mut bytes, dialect) = (Vec::new(), self.dialect);
        let written = crate::language::Wording::in_language(self.language).apply(|| {
            match (&self.body, Form::named(form)) {
                (Body::Reports(reports), Some(form)) => render(form, reports, dialect, &mut bytes),
                // For the web page alone, and no promise.
                (Body::Reports(reports), None) if form == "headlines" => {
                    json::write_value(&headlines::of(reports, reproduce::command), &mut bytes)
                }
                (Body::Answer(answer), Some(Form::Csv)) => answer.write_csv(dialect, &mut bytes),
                (Body::Answer(answer), Some(Form::Json)) => answer.write_json(&mut bytes),
                (
                    Body::Answer(Answer { table: text, .. }) | Body::Replay(text),
                    Some(Form::Table),
                ) => bytes.write_all(text.as_bytes()),
                _ => Err(io::Error::other(tr!("this result has no form '{form}'", form))),
            }
        });
        written.map(|()| bytes).map_err(|cause| Error::Invalid(cause.to_string()))
    }

    /// What the program would say on standard error, such as which tables a sweep skipped.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

impl fmt::Debug for Response {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Response").finish_non_exhaustive()
    }
}

pub(crate) fn render(
    form: Form,
    reports: &[Report],
    dialect: Dialect,
    writer: &mut dyn Write,
) -> io::Result<()> {
    match form {
        Form::Table => table::write(reports, writer),
        Form::Csv => csv::write(reports, dialect, writer),
        Form::Json => json::write(reports, writer),
        Form::Html => html::write(reports, reproduce::command, writer),
        #[cfg(feature = "cli")]
        Form::Xlsx => {
            crate::present::xlsx::check_size(reports).map_err(io::Error::other)?;
            crate::present::xlsx::write(reports, writer)
        }
        #[cfg(not(feature = "cli"))]
        Form::Xlsx => Err(io::ErrorKind::Unsupported.into()),
    }
}
