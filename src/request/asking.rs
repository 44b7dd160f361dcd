//! A command for other languages to call.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fmt;
use std::io::Read;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::caller::Caller;
use super::response::Response;
use crate::error::{Complaint, refusal, require};
use crate::flags::{self, Invocation};
use crate::game::column::Column;
use crate::language::{Naming, Wording};
use crate::questions::{Answer, Fields, Presentation, Question};
use crate::report::csv::Dialect;
use crate::{Error, Watch, domino, truco};

/// Any command of the program that gives a result, in the program's own words, but with no files
/// and no terminal.
///
/// With the feature `cli`, `--bot` starts a program, so never pass a stranger's words on unread.
/// Without that feature no seed is drawn: it is 1 unless `--seed` gives it.
///
/// ```
/// let request = simstats::Request::new("truco --games 1k --seed 1".split(' '))?;
/// let csv = request.respond()?.render("csv")?;
/// assert!(csv.starts_with(b"game,players"));
/// # Ok::<(), simstats::Error>(())
/// ```
#[must_use]
pub struct Request {
    /// `None` for a command that only the program has.
    question: Option<Question>,
    wording: Wording,
    dialect: Dialect,
    caller: Caller,
}

/// A question as the Python package and the web page put it.
#[derive(Deserialize)]
struct Call {
    command: String,
    fields: Map<String, Value>,
    /// A form's words for the fields and their values. Without them, texts name keywords.
    labels: Option<BTreeMap<String, String>>,
}

impl Request {
    /// Reads the words that would follow `simstats`. `--output`, `--log` and `--checkpoint` are refused.
    pub fn new(words: impl IntoIterator<Item = impl Into<String>>) -> Result<Request, Error> {
        let mut all = vec![OsString::from("simstats")];
        all.extend(words.into_iter().map(|word| OsString::from(word.into())));
        let wording = Wording::in_language(flags::language(&all).unwrap_or_default());
        wording.clone().apply(|| {
            let invocation = flags::parse(&all)
                .map_err(|cause| Error::Invalid(flags::complaint::sentence(&cause, &all)))?;
            let mut request =
                Request { question: None, wording, dialect: Dialect::Plain, caller: Caller::new() };
            let Invocation::Ask(question, output) = invocation else { return Ok(request) };
            require!(
                output.files.is_empty() && output.log.is_none() && output.checkpoint.is_none(),
                "{--output}, {--log} and {--checkpoint} write files, which only the program does"
            );
            request.question = Some(*question);
            request.dialect = output.dialect;
            Ok(request)
        })
    }

    /// For the bindings: reads a [`Call`] in JSON.
    #[doc(hidden)]
    pub fn of_fields(call: &str) -> Result<Request, Complaint> {
        let call: Call =
            serde_json::from_str(call).map_err(|cause| Error::Invalid(cause.to_string()))?;
        let naming =
            call.labels.map_or(Naming::Keywords, |labels| Naming::Labels(Arc::new(labels)));
        let mut wording = Wording { naming, ..Wording::default() };
        let mut fields = Fields::new(call.fields);
        let presentation: Presentation = wording.apply(|| fields.take())?;
        wording.language = presentation.lang.unwrap_or_default();
        let question = wording.apply(|| Question::of_fields(&call.command, &fields))?;
        let dialect = Dialect::with_decimal_comma(presentation.decimal_comma);
        Ok(Request { question: Some(question), wording, dialect, caller: Caller::new() })
    }

    /// Makes `name` a strategy. `reply` gets each request of the bots' protocol, and gives one of its
    /// options or says why it cannot.
    pub fn bot(
        mut self,
        name: &str,
        reply: impl Fn(&str) -> Result<String, String> + Send + Sync + 'static,
    ) -> Result<Request, Error> {
        self.wording.apply(|| self.caller.bots.add(name, Arc::new(reply)))?;
        Ok(self)
    }

    /// Gives the bytes of the next file that `check` or `merge` names.
    pub fn input(mut self, bytes: impl Read + Send + 'static) -> Request {
        self.caller.inputs.push_back(Box::new(bytes));
        self
    }

    /// For the web page: plays only these games of the run, on the calling thread and with no clock.
    #[doc(hidden)]
    pub fn range(mut self, numbers: RangeInclusive<u64>) -> Request {
        self.caller.range = Some(numbers);
        self
    }

    /// For another thread to follow the work, or to stop it.
    pub fn watch(&self) -> Watch {
        self.caller.watch.clone()
    }

    /// Does the work.
    pub fn respond(self) -> Result<Response, Error> {
        Ok(self.respond_or_complain()?)
    }

    /// For the bindings: as [`Request::respond`], with the field that is to blame.
    #[doc(hidden)]
    pub fn respond_or_complain(mut self) -> Result<Response, Complaint> {
        let answer = self.answer()?;
        Ok(Response {
            answer,
            notes: self.caller.notes,
            dialect: self.dialect,
            wording: self.wording,
        })
    }

    /// For `domino` and `truco`: the columns of `--log`, with who won and the facts of each hand.
    pub fn games(mut self) -> Result<Vec<(String, Column)>, Error> {
        if !matches!(self.question, Some(Question::Domino(_) | Question::Truco(_))) {
            return Err(self
                .wording
                .apply(|| refusal!("only domino and truco have games to list"))
                .into());
        }
        self.caller.columns = Some(Vec::new());
        self.answer()?;
        Ok(self.caller.columns.expect("it was set above"))
    }

    /// For `advise` with a position that is still being entered: JSON that tells how it stands, and
    /// all that can come next. `--seat` is the asker's, whoever is to play.
    #[doc(hidden)]
    pub fn next_steps(self) -> Result<String, Complaint> {
        let steps = self.wording.apply(|| match &self.question {
            Some(Question::AdviseDomino(question)) => {
                domino::analysis::advice::next_steps(&question.account()?)
            }
            Some(Question::AdviseTruco(question)) => {
                truco::analysis::advice::next_steps(&question.account()?)
            }
            _ => Err(refusal!("only advise has steps")),
        });
        Ok(steps?.to_string())
    }

    fn answer(&mut self) -> Result<Answer, Complaint> {
        let answer = self.wording.apply(|| match &self.question {
            Some(question) => question.answer(&mut self.caller),
            None => Err(refusal!("only the program has that command")),
        });
        // Whatever went wrong after a stop, such as a bot's end, came of the stop.
        self.caller.watch.go_on()?;
        answer
    }
}

impl fmt::Debug for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Request").field(&self.question).finish()
    }
}
