//! The commands, as typed questions with typed answers. The program, Python and the web page each
//! parse a [`Question`], and answer it in a [`Context`] of their own.
//!
//! A question's fields are declared once. clap reads them from flags and from keywords, with their
//! comments as the help. What they mean together is checked when the question is answered.

mod analyse;
mod answer;
mod bots;
mod fields;
#[cfg(feature = "cli")]
mod process;
mod read;
mod reproduce;
mod run;
mod simulate;
mod table;
pub(crate) mod values;

use std::fmt::Debug;
use std::io::Read;
use std::path::{Path, PathBuf};

use analyse::{Advise, Review, Solve};
pub(crate) use analyse::{EffortOptions, Work};
pub(crate) use answer::{Answer, Form};
pub(crate) use bots::Bots;
use clap::{ArgMatches, Args, Command};
pub(crate) use fields::Fields;
pub(crate) use read::read_report;
use read::{Check, Merge};
pub(crate) use reproduce::Shell;
pub(crate) use run::{Sample, fresh_seed};
use simulate::{Compare, Simulate, SimulateTruco};
pub(crate) use table::{DominoTable, TableArgs, TrucoTable};

use crate::{Error, Report, Setup, Watch, invalid};

/// The arguments of one command.
pub(crate) trait Question: Debug + Send {
    fn answer(&self, context: &mut Context) -> Result<Answer, Error>;

    /// The files that it reads, if it is a question about files.
    fn files(&mut self) -> Option<&mut Vec<PathBuf>> {
        None
    }
}

/// A command's flags, and the way from their values to its question.
pub(crate) struct Parser {
    pub flags: fn(Command) -> Command,
    pub question: fn(&ArgMatches) -> Result<Box<dyn Question>, clap::Error>,
}

impl Parser {
    /// `command` is in the program's words, such as "advise truco".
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

/// A file's name, and its bytes.
pub(crate) type Input = (String, Box<dyn Read + Send>);

/// The row that the caller wants for each game of a run.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Rows {
    Unwanted,
    Log,
    /// Typed columns of these names, which may be any facts too. Without names they are the log's, who
    /// won, and what each seat was dealt.
    Frame(Option<Vec<String>>),
}

type Open<'a> = Box<dyn FnMut(&Path) -> Result<Input, Error> + 'a>;
type Play<'a> = Box<dyn FnMut(&Sample) -> Result<Vec<Report>, Error> + 'a>;

/// All that a question needs from its caller.
pub(crate) struct Context<'a> {
    pub bots: Bots,
    /// Whether `--bot` may start a program.
    pub allows_programs: bool,
    pub watch: Watch,
    pub rows: Rows,
    /// The first setup of the run that is resumed.
    pub resumed: Option<Setup>,
    /// The call that says that a stop must wait from now on, since there is work to save or to end.
    pub defer_stop: fn(),
    pub note: Box<dyn FnMut(String) + 'a>,
    pub open: Open<'a>,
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

/// The refusal of a file that the caller has not brought.
pub(crate) fn no_file(path: &Path) -> Error {
    invalid!("there is no file {name}", name = path.display())
}
