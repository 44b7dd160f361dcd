//! The commands, as typed questions with typed answers. The program, Python and the web page each
//! parse a [`Question`], answer it in a [`Context`] of their own, and write the [`Answer`] in a
//! [`Format`].
//!
//! A question's fields are declared once. clap reads them from flags and from keywords, and shows
//! their doc comments as the help. Their combination is checked when the question is answered.

mod analyse;
mod bots;
mod fields;
#[cfg(feature = "cli")]
mod process;
mod read;
mod reproduce;
mod simulate;
mod table;
pub mod values;

use std::fmt::Debug;
use std::io;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

pub(crate) use analyse::*;
pub(crate) use bots::*;
use clap::{ArgMatches, Args, Command};
pub(crate) use fields::*;
pub(crate) use read::*;
pub(crate) use reproduce::*;
use serde_json::{Value, json};
use simstats_analysis::advice::{Advice, review};
use simstats_analysis::check::Findings;
use simstats_core::report::records::Records;
use simstats_core::report::{csv, json};
use simstats_core::{
    Dialect, Document, Error, Fact, Facts, Report, Result, Setup, Watch, document, group_reports,
    invalid, present, tr,
};
use simstats_solver::Solution;
pub(crate) use simulate::*;
pub(crate) use table::*;

/// The arguments of one command.
pub(crate) trait Question: Debug + Send {
    fn answer(&self, context: &mut Context) -> Result<Answer>;

    /// The paths that the question reads, if it takes any, so that the caller can expand wildcards.
    fn files(&mut self) -> Option<&mut Vec<PathBuf>> {
        None
    }
}

/// The declaration of a command's flags, and the function that builds its question from their
/// values.
pub(crate) struct Parser {
    pub flags: fn(Command) -> Command,
    pub question: fn(&ArgMatches) -> Result<Box<dyn Question>, clap::Error>,
}

impl Parser {
    /// The parser of a `command` as it is typed, such as "advise truco".
    pub fn named(command: &str) -> Option<Parser> {
        Some(match command {
            "domino" => Parser::of::<Simulate<DominoTable>>(),
            "truco" => Parser::of::<SimulateTruco>(),
            "compare domino" => Parser::of::<Compare<DominoTable>>(),
            "compare truco" => Parser::of::<Compare<TrucoTable>>(),
            "advise domino" => Parser::of::<Advise<DominoTable>>(),
            "advise truco" => Parser::of::<Advise<TrucoTable>>(),
            "review domino" => Parser::of::<Review<DominoTable>>(),
            "review truco" => Parser::of::<Review<TrucoTable>>(),
            "solve truco" => Parser::of::<Solve>(),
            "check domino" => Parser::of::<Check<DominoTable>>(),
            "check truco" => Parser::of::<Check<TrucoTable>>(),
            "merge" => Parser::of::<Merge>(),
            _ => return None,
        })
    }

    fn of<Q: Question + Args + 'static>() -> Parser {
        Parser { flags: Q::augment_args, question: |it| Ok(Box::new(Q::from_arg_matches(it)?)) }
    }
}

/// An input file's name for messages, and its reader.
pub(crate) type Input = (String, Box<dyn Read + Send>);

/// The kind of row that the caller wants for each game of a run.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Rows {
    /// No rows.
    Unwanted,
    /// The rows of `--log`.
    Log,
    /// Typed columns for a data frame, with these names from the log and the facts. Without names,
    /// they are the log's columns, who won, and what each seat was dealt.
    Frame(Option<Vec<String>>),
}

type Open<'a> = Box<dyn FnMut(&Path) -> Result<Input> + 'a>;
type Play<'a> = Box<dyn FnMut(&Sample) -> Result<Vec<Report>> + 'a>;

/// The services that a question needs from its caller: files, notes, bots, and a way to play a run.
pub(crate) struct Context<'a> {
    pub bots: Bots,
    /// Whether `--bot` may start a program.
    pub allows_programs: bool,
    pub watch: Watch,
    pub rows: Rows,
    /// The first setup of the checkpoint, if the run resumes from one.
    pub resumed: Option<Setup>,
    /// Tells the caller that a signal must no longer exit at once, since there is work to save or a
    /// bot to end.
    pub defer_stop: fn(),
    /// Takes a remark for the user that is no part of the answer.
    pub note: Box<dyn FnMut(String) + 'a>,
    /// Opens a file that the question names.
    pub open: Open<'a>,
    /// Plays a sampled run, and returns its reports.
    pub play: Play<'a>,
}

impl Context<'_> {
    /// A context with no files, which drops notes, and in which a run is checked but not played.
    pub fn new() -> Self {
        Context {
            bots: Bots::default(),
            allows_programs: false,
            watch: Watch::default(),
            rows: Rows::Unwanted,
            resumed: None,
            defer_stop: || {},
            note: Box::new(drop),
            open: Box::new(|path| Err(no_file(path))),
            play: Box::new(|sample| sample.job(None).map(|_| Vec::new())),
        }
    }

    fn wants_rows(&self) -> bool {
        self.rows != Rows::Unwanted
    }

    fn notes(&mut self, notes: impl IntoIterator<Item = String>) {
        notes.into_iter().for_each(&mut self.note);
    }
}

/// The error for a file that the caller has not supplied.
pub(crate) fn no_file(path: &Path) -> Error {
    invalid!("there is no file {name}", name = path.display())
}

/// An output format of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub(crate) enum Format {
    Table,
    Csv,
    Json,
    Xlsx,
    Html,
}

impl Format {
    /// The format that a file's extension names.
    pub fn of(path: &Path) -> Option<Format> {
        path.extension()?.to_str()?.parse().ok().filter(|&form| form != Format::Table)
    }
}

/// The result of a question, as data that can still be written in any of its formats.
pub(crate) enum Answer {
    Reports(Vec<Report>),
    Replay(Document),
    /// A table's title, and the facts that `--where` and `--by` can name at that table.
    Facts(String, Facts),
    Advice(Advice),
    Review(review::Review),
    Solution(Solution),
    Findings(Findings),
}

impl Answer {
    /// The answer as a document for people. Reports return `None`, since they have one document for
    /// each run.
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

    /// The answer as rows for CSV and JSON. A replay and a list of facts have none.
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

    /// Writes the answer, or fails if it has no such format.
    pub fn write(&self, form: Format, dialect: Dialect, writer: &mut dyn Write) -> io::Result<()> {
        let no_form = || io::Error::other(tr!("this result has no form '{form}'"));
        let records = || self.records().ok_or_else(no_form);
        match (self, form) {
            (Answer::Reports(reports), _) => match form {
                Format::Table => present::write_table(reports, writer),
                Format::Csv => csv::write(reports, dialect, writer),
                Format::Json => json::write(reports, writer),
                Format::Html => present::write_html(reports, reproduce::command, writer),
                #[cfg(feature = "cli")]
                Format::Xlsx => crate::xlsx::write(reports, writer),
                #[cfg(not(feature = "cli"))]
                Format::Xlsx => Err(io::ErrorKind::Unsupported.into()),
            },
            (_, Format::Table) => write!(writer, "{}", self.document().ok_or_else(no_form)?),
            (_, Format::Csv) => records()?.write_csv(dialect, writer),
            (_, Format::Json) => json::write_value(&records()?.json(), writer),
            (_, Format::Xlsx | Format::Html) => Err(no_form()),
        }
    }

    /// One named `part` of the answer as JSON for the bindings, if the answer has that part.
    pub fn data(&self, part: &str) -> Option<Value> {
        Some(match (self, part) {
            (Answer::Reports(reports), "documents") => {
                let groups = group_reports(reports);
                let documents = present::pages(&groups, reproduce::command);
                documents.map(|document| document::serialize::of(&document)).collect()
            }
            (_, "documents") => json!([document::serialize::of(&self.document()?)]),
            (_, "records") => {
                let records = self.records()?;
                json!({"columns": records.columns, "rows": records.objects()})
            }
            (Answer::Reports(it), "headlines") => present::headlines_json(it, reproduce::command),
            (Answer::Reports(reports), "ranking") => present::comparison::standings_json(reports),
            (Answer::Advice(advice), "advice") => advice.json(),
            (Answer::Findings(findings), "hints") => findings.hints(),
            (Answer::Facts(_, facts), "facts") => facts.all.iter().map(fact).collect(),
            _ => return None,
        })
    }
}

/// A fact as JSON for the page, with as many of its values as a menu can hold.
fn fact(fact: &Fact) -> Value {
    const MAX_VALUES: usize = 200;
    let kind = fact.family.kind;
    let value = |code| json!({"word": kind.spelled(code), "label": kind.label(code)});
    let values = Value::from_iter(fact.possible.iter().take(MAX_VALUES).map(value));
    json!({"name": fact.name, "title": fact.title(), "ordered": kind.has_order(), "values": values})
}
