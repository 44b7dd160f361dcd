//! The commands. Each is a struct of arguments that implements [`Question`]. The program, Python
//! and the web page each parse one, run it in a [`Context`] of their own, and write the [`Answer`]
//! in a [`Format`].
//!
//! A command's arguments, called its fields, are declared once. clap parses them from command-line
//! flags and from the bindings' keywords, and shows their doc comments as the help. Whether they
//! fit together is checked when the command runs.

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
use std::io::{self, Read, Write};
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

/// One command with its parsed arguments. `answer` runs it.
pub(crate) trait Question: Debug + Send {
    fn answer(&self, context: &mut Context) -> Result<Answer>;

    /// The paths of the command's input files, if it takes any, so that the caller can expand
    /// wildcards.
    fn files(&mut self) -> Option<&mut Vec<PathBuf>> {
        None
    }
}

/// The two functions that parse one command: `flags` declares its flags to clap, and `question`
/// builds the command's struct from their values.
pub(crate) struct Parser {
    pub flags: fn(Command) -> Command,
    pub question: fn(&ArgMatches) -> Result<Box<dyn Question>, clap::Error>,
}

impl Parser {
    /// The parser of the `command` with this name, such as "advise truco".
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

/// The per-game data that the caller wants from a run, as one row for each game.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Rows {
    /// No rows.
    Unwanted,
    /// The rows of `--log`.
    Log,
    /// Columns for a data frame, chosen by name among the log's columns and the facts of `--where`.
    /// With `None`, they are the log's columns, who won, and what each seat was dealt.
    Frame(Option<Vec<String>>),
}

type Open<'a> = Box<dyn FnMut(&Path) -> Result<Input> + 'a>;
type Play<'a> = Box<dyn FnMut(&Sample) -> Result<Vec<Report>> + 'a>;

/// The caller's services to a command: input files, bots, a place for remarks to the user, and a
/// way to play many games.
pub(crate) struct Context<'a> {
    pub bots: Bots,
    /// Whether `--bot` may start a program.
    pub allows_programs: bool,
    pub watch: Watch,
    pub rows: Rows,
    /// The rules and strategies of the checkpoint's first report, if the run resumes from one.
    pub resumed: Option<Setup>,
    /// Tells the caller that a signal such as Ctrl-C must no longer end the program at once, since
    /// there is work to save or a bot's process to end.
    pub defer_stop: fn(),
    /// Passes on a remark for the user, such as a warning, that is not part of the answer.
    pub note: Box<dyn FnMut(String) + 'a>,
    /// Opens an input file that the command names.
    pub open: Open<'a>,
    /// Plays a run of randomly dealt games, and returns its reports.
    pub play: Play<'a>,
}

impl Context<'_> {
    /// A context that opens no files, discards remarks, and validates a run without playing it.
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

/// The result of a command, as data that has not been formatted yet.
pub(crate) enum Answer {
    Reports(Vec<Report>),
    Replay(Document),
    /// The answer to `--where help`: a title that names the rules, and the facts (values of a game,
    /// such as `blocked`) that `--where` and `--by` accept under those rules.
    Facts(String, Facts),
    Advice(Box<Advice>),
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
            Answer::Findings(findings) => Some(findings.document.clone()),
        }
    }

    /// The answer as rows for CSV and JSON. A replay and a list of facts have none.
    pub fn records(&self) -> Option<Records> {
        match self {
            Answer::Reports(reports) => {
                let (columns, rows) = csv::table(reports);
                Some(Records::new(&columns, rows.collect()))
            }
            Answer::Replay(_) | Answer::Facts(..) => None,
            Answer::Advice(advice) => Some(advice.records()),
            Answer::Review(review) => Some(review.records()),
            Answer::Solution(solution) => Some(solution.records()),
            Answer::Findings(findings) => Some(findings.records.clone()),
        }
    }

    /// Writes the answer, or fails if it has no such format.
    pub fn write(&self, form: Format, dialect: Dialect, writer: &mut dyn Write) -> io::Result<()> {
        let no_form = || io::Error::other(tr!("this result has no form '{form}'"));
        let records = || self.records().ok_or_else(no_form);
        match (self, form) {
            (Answer::Reports(it), Format::Table) => present::write_table(it, writer),
            (Answer::Reports(it), Format::Csv) => csv::write(it, dialect, writer),
            (Answer::Reports(it), Format::Json) => json::write(it, writer),
            (Answer::Reports(it), Format::Html) => {
                present::write_html(it, reproduce::command, writer)
            }
            #[cfg(feature = "cli")]
            (Answer::Reports(it), Format::Xlsx) => crate::xlsx::write(it, writer),
            #[cfg(not(feature = "cli"))]
            (Answer::Reports(_), Format::Xlsx) => Err(io::ErrorKind::Unsupported.into()),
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
                let (columns, rows) = (&records.columns, records.objects());
                json!({"columns": columns, "rows": rows, "further": records.further})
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

/// Describes a fact of `--where` and `--by` as JSON for the web page, with as many of its possible
/// values as a menu can hold.
fn fact(fact: &Fact) -> Value {
    const MAX_VALUES: usize = 200;
    let kind = fact.family.kind;
    let value = |code| json!({"word": kind.spelled(code), "label": kind.label(code)});
    let values = Value::from_iter(fact.possible.iter().take(MAX_VALUES).map(value));
    json!({"name": fact.name, "title": fact.title(), "ordered": kind.has_order(), "values": values})
}
