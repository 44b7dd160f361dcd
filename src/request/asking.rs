//! A command for other languages to call.

use std::ffi::OsString;
use std::fmt;
use std::io::Read;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::call::Call;
use super::caller::{Caller, Frame};
use super::response::Response;
use crate::error::{invalid, require};
use crate::flags::{
    Invocation, {self},
};
use crate::game::column::Column;
use crate::language::Wording;
use crate::questions::{Answer, Question};
use crate::report::csv::Dialect;
use crate::{Error, Watch};

/// Any command of the program that gives a result, in the program's own words, but with no files
/// and no terminal.
///
/// `--bot` is refused unless [`Request::allow_programs`] is called.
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
    allows_programs: bool,
    caller: Caller,
}

impl Request {
    /// Reads the words that would follow `simstats`. `--output`, `--log` and `--checkpoint` are refused.
    pub fn new(words: impl IntoIterator<Item = impl Into<String>>) -> Result<Request, Error> {
        let mut all = vec![OsString::from("simstats")];
        all.extend(words.into_iter().map(|word| OsString::from(word.into())));
        let wording = Wording::in_language(flags::language(&all).unwrap_or_default());
        wording.clone().apply(|| {
            let invocation = flags::parse(&all)
                .map_err(|cause| Error::invalid(flags::complaint::sentence(&cause, &all)))?;
            let mut request = Request {
                question: None,
                wording,
                dialect: Dialect::Plain,
                allows_programs: false,
                caller: Caller::new(),
            };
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
    pub fn of_fields(call: &str) -> Result<Request, Error> {
        let Call { command, fields, wording, dialect } = Call::read(call)?;
        let question = wording.apply(|| Question::of_fields(&command, &fields))?;
        Ok(Request {
            question: Some(question),
            wording,
            dialect,
            allows_programs: false,
            caller: Caller::new(),
        })
    }

    /// Lets `--bot` start a program through the shell. Never allow that for a stranger's words.
    pub fn allow_programs(self) -> Request {
        Request { allows_programs: true, ..self }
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

    /// For the bindings: plays only these games of the run.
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
    pub fn respond(mut self) -> Result<Response, Error> {
        let answer = self.answer()?;
        if let Answer::Findings(findings) = &answer {
            self.caller.notes.extend(findings.notes.iter().cloned());
        }
        Ok(Response {
            answer,
            notes: self.caller.notes,
            dialect: self.dialect,
            wording: self.wording,
        })
    }

    /// For the bindings: the games of `domino` or `truco`, a chunk at a time. They have the columns of
    /// these `names`, or else those of `--log`, who won and the facts of each hand. It gives the seed
    /// and the notes.
    #[doc(hidden)]
    pub fn each_chunk(
        mut self,
        names: Option<Vec<String>>,
        take: impl FnMut(Vec<(String, Column)>) -> Result<(), Error> + Send + 'static,
    ) -> Result<(u64, Vec<String>), Error> {
        let is_run = matches!(self.question, Some(Question::Domino(_) | Question::Truco(_)));
        self.caller.frame = Some(Frame { names, take: Box::new(take) });
        if is_run && let Answer::Reports(reports) = self.answer()? {
            return Ok((
                reports[0].span.expect("only sampled games are listed").seed,
                self.caller.notes,
            ));
        }
        Err(self.wording.apply(|| invalid!("only domino and truco have games to list")).into())
    }

    fn answer(&mut self) -> Result<Answer, Error> {
        let answer = self.wording.apply(|| match &self.question {
            Some(question) if question.starts_programs() && !self.allows_programs => {
                Err(invalid!("{--bot} starts a program, which cannot be done here"))
            }
            Some(question) => question.answer(&mut self.caller),
            None => Err(invalid!("only the program has that command")),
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
