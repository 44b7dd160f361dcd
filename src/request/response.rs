//! What a request gives.

use std::fmt;

use crate::Error;
use crate::error::invalid;
use crate::language::Wording;
use crate::questions::{Answer, Form};
use crate::report::csv::Dialect;

/// The result of a [`Request`](crate::Request): reports, an answer, or a replay.
pub struct Response {
    pub(super) answer: Answer,
    pub(super) notes: Vec<String>,
    pub(super) dialect: Dialect,
    pub(super) wording: Wording,
}

impl Response {
    /// The bytes that the program would print or save. Reports have the forms `table`, `csv`, `json`,
    /// `html` and, with the feature `cli`, `xlsx`; answers the first three; a replay only `table`.
    pub fn render(&self, form: &str) -> Result<Vec<u8>, Error> {
        self.wording.apply(|| {
            let known =
                Form::named(form).ok_or_else(|| invalid!("this result has no form '{form}'"))?;
            let mut bytes = Vec::new();
            let written = self.answer.write(known, self.dialect, &mut bytes);
            written.map(|()| bytes).map_err(|cause| Error::invalid(cause))
        })
    }

    /// For the bindings: the result's `documents`, `records`, `headlines`, `ranking`, `advice`, `hints` or
    /// `facts` as JSON, if it has them.
    #[doc(hidden)]
    pub fn data(&self, part: &str) -> Option<String> {
        self.wording.apply(|| self.answer.data(part)).map(|data| data.to_string())
    }

    /// For the bindings: whether `merge` makes it again from its CSV.
    #[doc(hidden)]
    pub fn is_report(&self) -> bool {
        matches!(self.answer, Answer::Reports(_))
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
