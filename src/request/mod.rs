//! [`Request`] and [`Response`]: the program's commands for other programs and languages, with no
//! files and no terminal.

mod environments;
mod stepping;

use std::collections::{BTreeMap, VecDeque};
use std::ffi::OsString;
use std::fmt;
use std::io::Read;
use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Arc;

pub use environments::*;
use serde::Deserialize;
use serde_json::{Map, Value};
use simstats_core::{
    Column, Dialect, Error, Language, Locale, Log, Naming, Progress, Report, Result, SCORE_COLUMNS,
    Watch, invalid, require,
};
pub use stepping::*;

use crate::flags::{self, Invocation};
use crate::questions::{Answer, Bots, Context, Fields, Parser, Question, Rows, Sample, no_file};
use crate::translation::parse_language;

/// A command of the `simstats` program, given by its command-line arguments, and run with no files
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
    /// The parsed command, or `None` for one that only the program can run, such as `bench`.
    question: Option<Box<dyn Question>>,
    locale: Locale,
    dialect: Dialect,
    allows_programs: bool,
    bots: Bots,
    inputs: VecDeque<Box<dyn Read + Send>>,
    range: Option<RangeInclusive<u64>>,
    watch: Watch,
}

impl Request {
    /// Parses the arguments that would follow `simstats` on a command line. `--output`, `--log` and
    /// `--checkpoint` are refused.
    pub fn new(words: impl IntoIterator<Item = impl Into<String>>) -> Result<Request> {
        let mut all = vec![OsString::from("simstats")];
        all.extend(words.into_iter().map(|word| OsString::from(word.into())));
        let locale = Locale::in_language(flags::language(&all).unwrap_or_default());
        locale.clone().apply(|| {
            let invocation = flags::parse(&all).map_err(|it| flags::usage_error(&it, &all))?;
            let Invocation::Ask(question, output) = invocation else {
                return Ok(Request::of(None, locale, Dialect::Plain));
            };
            require!(
                output.files.is_empty() && output.log.is_none() && output.checkpoint.is_none(),
                "{--output}, {--log} and {--checkpoint} write files, which only the program does"
            );
            Ok(Request::of(Some(question), locale, output.dialect()))
        })
    }

    /// Reads a [`Call`] in JSON, for the bindings.
    #[doc(hidden)]
    pub fn of_fields(call: &str) -> Result<Request> {
        let Call { command, fields, locale, dialect } = Call::read(call)?;
        let question = locale.apply(|| {
            let parser = Parser::named(&command)
                .ok_or_else(|| invalid!("there is no command '{command}'"))?;
            (parser.question)(&fields.matches(parser.flags)?).map_err(Error::invalid)
        })?;
        Ok(Request::of(Some(question), locale, dialect))
    }

    fn of(question: Option<Box<dyn Question>>, locale: Locale, dialect: Dialect) -> Request {
        let (allows_programs, bots, inputs, range, watch) = Default::default();
        Request { question, locale, dialect, allows_programs, bots, inputs, range, watch }
    }

    /// Lets `--bot` start a program through the shell. Never allow that for untrusted arguments.
    pub fn allow_programs(self) -> Request {
        Request { allows_programs: true, ..self }
    }

    /// Registers `name` as a strategy. `reply` gets each JSON request of the protocol in
    /// docs/extending.md, and returns one of the moves in the request's `options`, or an error
    /// message.
    pub fn bot(
        mut self,
        name: &str,
        reply: impl Fn(&str) -> Result<String, String> + Send + Sync + 'static,
    ) -> Result<Request> {
        self.locale.apply(|| self.bots.add(name, Arc::new(reply)))?;
        Ok(self)
    }

    /// Supplies the bytes of the next file that `check` or `merge` names.
    pub fn input(mut self, bytes: impl Read + Send + 'static) -> Request {
        self.inputs.push_back(Box::new(bytes));
        self
    }

    /// Restricts the run to the games with these numbers, for the bindings.
    #[doc(hidden)]
    pub fn range(mut self, numbers: RangeInclusive<u64>) -> Request {
        self.range = Some(numbers);
        self
    }

    /// A handle with which another thread can follow the work, or stop it.
    pub fn watch(&self) -> Watch {
        self.watch.clone()
    }

    /// Runs the command.
    pub fn respond(self) -> Result<Response> {
        self.answer(Rows::Unwanted, &mut |_| Ok(()))
    }

    /// Runs `domino` or `truco`, and passes the games to `take` as columns, many games at a time,
    /// for the bindings. The columns are those in `names`, or else those of `--log`, who won and
    /// what each seat was dealt. Returns the seed, and the remarks for the user.
    #[doc(hidden)]
    pub fn each_chunk(self, names: Option<Vec<String>>, take: Take) -> Result<(u64, Vec<String>)> {
        let rows = Rows::Frame(names.clone());
        let in_order = &mut |chunk| take(ordered(chunk, names.as_deref()));
        let Response { answer, notes, locale, .. } = self.answer(rows, in_order)?;
        let span = if let Answer::Reports(reports) = answer { reports[0].span } else { None };
        let refusal = || locale.apply(|| invalid!("only domino and truco have games to list"));
        Ok((span.ok_or_else(refusal)?.seed, notes))
    }

    /// Runs the command. If `rows` asks for per-game data, that data is passed to `take`.
    fn answer(mut self, rows: Rows, take: Take) -> Result<Response> {
        let mut notes = Vec::new();
        let mut inputs = std::mem::take(&mut self.inputs);
        let mut context = Context {
            bots: std::mem::take(&mut self.bots),
            allows_programs: self.allows_programs,
            watch: self.watch.clone(),
            rows,
            note: Box::new(|note| notes.push(note)),
            open: Box::new(|path| {
                let bytes = inputs.pop_front().ok_or_else(|| no_file(path))?;
                Ok((path.display().to_string(), bytes))
            }),
            play: Box::new(|sample| self.play(sample, take)),
            ..Context::new()
        };
        let answer = self.locale.apply(|| match &self.question {
            Some(question) => question.answer(&mut context),
            None => Err(invalid!("only the program has that command")),
        });
        // If the work was stopped, report that, and not an error that it caused, such as a bot's
        // exit.
        self.watch.ensure_running()?;
        drop(context);
        if let Ok(Answer::Findings(findings)) = &answer {
            notes.extend(findings.notes.iter().cloned());
        }
        Ok(Response { answer: answer?, notes, dialect: self.dialect, locale: self.locale })
    }

    /// Plays the run's games, or only those in `self.range`, and passes any per-game data to
    /// `take`.
    fn play(&self, sample: &Sample, take: Take) -> Result<Vec<Report>> {
        let mut job = sample.job(None)?;
        if let Some(numbers) = self.range.clone() {
            job = job.range(numbers)?;
        }
        if cfg!(target_family = "wasm") {
            job = job.serial(u64::MAX);
        }
        let observer = |progress: Progress| self.watch.observe(progress.played, progress.total);
        let mut taken = Ok(());
        if let Some(game) = sample.logged {
            let header = game.log_header();
            let keep = |rows: &mut Log| {
                taken = take(header.iter().cloned().zip(rows.take_columns()).collect());
                if taken.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            };
            job.play_logged(game, &Log::of_columns(), keep, observer)?;
        } else {
            job.play_as_needed(observer)?;
        }
        taken.map(|()| job.reports().to_vec())
    }
}

/// Consecutive games of a run, as named columns.
type Chunk = Vec<(String, Column)>;
type Take<'a> = &'a mut dyn FnMut(Chunk) -> Result;

/// Keeps the columns in `names`, in that order. Without names, puts all the columns in their
/// default order.
fn ordered(mut chunk: Chunk, names: Option<&[String]>) -> Chunk {
    match names {
        Some(names) => {
            chunk.retain(|(name, _)| names.contains(name));
            chunk.sort_by_key(|(name, _)| names.iter().position(|wanted| wanted == name));
        }
        // Unlike in the log, a match's score comes after the facts.
        None => chunk.sort_by_key(|(name, _)| SCORE_COLUMNS.contains(&name.as_str())),
    }
    chunk
}

impl fmt::Debug for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Request").field(&self.question).finish()
    }
}

/// The result of a [`Request`](crate::Request), such as reports, advice or a replay.
pub struct Response {
    answer: Answer,
    notes: Vec<String>,
    dialect: Dialect,
    locale: Locale,
}

impl Response {
    /// The bytes that the program would print or save in the format `form`. Reports have `table`,
    /// `csv`, `json`, `html` and, with the feature `cli`, `xlsx`. A replay and `--where help` have
    /// only `table`. Other results have the first three.
    pub fn render(&self, form: &str) -> Result<Vec<u8>> {
        self.locale.apply(|| {
            let known = form.parse().map_err(|_| invalid!("this result has no form '{form}'"))?;
            let mut bytes = Vec::new();
            let written = self.answer.write(known, self.dialect, &mut bytes);
            written.map(|()| bytes).map_err(Error::invalid)
        })
    }

    /// One `part` of the result as JSON, for the bindings: `documents`, `records`, `headlines`,
    /// `ranking`, `advice`, `hints` or `facts`. Returns `None` if the result has no such part.
    #[doc(hidden)]
    pub fn data(&self, part: &str) -> Option<String> {
        self.locale.apply(|| self.answer.data(part)).map(|data| data.to_string())
    }

    /// Whether the result is a report, which `merge` can rebuild from its CSV. The bindings use
    /// this.
    #[doc(hidden)]
    pub fn is_report(&self) -> bool {
        matches!(self.answer, Answer::Reports(_))
    }

    /// The remarks that the program would print on standard error, such as which impossible table
    /// sizes were skipped.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

impl fmt::Debug for Response {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Response").finish_non_exhaustive()
    }
}

/// A command with its arguments, as the Python and JavaScript packages send it.
struct Call {
    /// The command's name, such as "advise truco".
    command: String,
    fields: Fields,
    locale: Locale,
    dialect: Dialect,
}

/// The JSON form of a [`Call`].
#[derive(Deserialize)]
struct CallJson {
    command: String,
    fields: Map<String, Value>,
    /// The web form's labels for the arguments and their values, for use in messages. Without
    /// labels, a message names an argument by its keyword.
    labels: Option<BTreeMap<String, String>>,
    #[serde(default)]
    camel_case: bool,
}

/// The fields that every call accepts, which say how its answer is written.
#[derive(clap::Args)]
struct Presentation {
    #[arg(long, value_parser = parse_language)]
    lang: Option<Language>,
    #[arg(long)]
    decimal_comma: bool,
}

impl Call {
    fn read(json: &str) -> Result<Call> {
        let CallJson { command, fields, labels, camel_case } =
            serde_json::from_str(json).map_err(Error::invalid)?;
        let keywords = if camel_case { Naming::CamelCase } else { Naming::Keywords };
        let naming = labels.map_or(keywords, |labels| Naming::Labels(Arc::new(labels)));
        let mut locale = Locale { naming, ..Locale::default() };
        let mut fields = Fields::new(&command, fields);
        let presentation: Presentation = locale.apply(|| fields.take())?;
        locale.language = presentation.lang.unwrap_or_default();
        let dialect = Dialect::with_decimal_comma(presentation.decimal_comma);
        Ok(Call { command, fields, locale, dialect })
    }
}
