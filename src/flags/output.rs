//! The flags that say where an answer goes.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, ValueEnum};

use crate::language::translated;
use crate::questions::Form;
use crate::report::csv::Dialect;

/// All that the program does beside answering.
#[derive(Debug)]
pub(crate) struct Output {
    /// What standard output gets, if the flags say.
    pub printed: Option<Form>,
    pub files: Vec<OutputFile>,
    /// That of standard output and other streams.
    pub dialect: Dialect,
    /// `None` leaves that of files to the locale.
    pub file_dialect: Option<Dialect>,
    pub quiet: bool,
    pub log: Option<PathBuf>,
    pub checkpoint: Option<PathBuf>,
}

/// A file of `--output`, whose extension says what it gets.
#[derive(Clone, Debug)]
pub(crate) struct OutputFile {
    pub path: PathBuf,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Printed {
    Table,
    Csv,
    Json,
}

/// Only a report has a workbook and a page.
#[derive(Debug, Args)]
#[command(next_help_heading = "Output", about = None, long_about = None)]
pub(crate) struct OutputFlags<const IS_REPORT: bool> {
    /// What standard output gets [default: table]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Printed>,
    #[arg(short, long, value_name = "FILE", value_parser = file_parser(IS_REPORT), help = file_help(IS_REPORT))]
    output: Vec<OutputFile>,
    /// Write CSV for Brazilian and most European spreadsheets: 0,25 and ; between fields
    #[arg(long)]
    decimal_comma: bool,
    /// Write CSV files with 0.25 and commas, also at a terminal whose locale has a decimal comma
    #[arg(long, conflicts_with = "decimal_comma")]
    decimal_point: bool,
    /// Show no progress, speed or notes
    #[arg(short, long)]
    quiet: bool,
}

#[derive(Debug, Args)]
pub(crate) struct RunFlags {
    /// Save the run here every few seconds, and go on from it if it exists
    #[arg(long, value_name = "FILE", help_heading = "Run")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    output: OutputFlags<true>,
    /// Write every game as a CSV row; '-' prints them in place of the report
    #[arg(long, value_name = "FILE", conflicts_with = "checkpoint", help_heading = "Output")]
    log: Option<PathBuf>,
}

impl Output {
    /// Whether the log is printed in place of the report.
    pub fn prints_log(&self) -> bool {
        self.log.as_deref() == Some(Path::new("-"))
    }
}

impl<const IS_REPORT: bool> From<OutputFlags<IS_REPORT>> for Output {
    fn from(flags: OutputFlags<IS_REPORT>) -> Output {
        let printed = flags.format.map(|printed| match printed {
            Printed::Table => Form::Table,
            Printed::Csv => Form::Csv,
            Printed::Json => Form::Json,
        });
        let dialect = Dialect::with_decimal_comma(flags.decimal_comma);
        Output {
            printed,
            files: flags.output,
            dialect,
            file_dialect: (flags.decimal_comma || flags.decimal_point).then_some(dialect),
            quiet: flags.quiet,
            log: None,
            checkpoint: None,
        }
    }
}

impl From<RunFlags> for Output {
    fn from(flags: RunFlags) -> Output {
        Output { checkpoint: flags.checkpoint, log: flags.log, ..flags.output.into() }
    }
}

fn file_help(is_report: bool) -> &'static str {
    match is_report {
        true => "Also write a .csv, .json, .xlsx or .html file; may be repeated",
        false => "Also write a .csv or .json file; may be repeated",
    }
}

fn file_parser(is_report: bool) -> impl TypedValueParser<Value = OutputFile> {
    PathBufValueParser::new().try_map(move |path| match Form::of(&path) {
        Some(form) if is_report || matches!(form, Form::Csv | Form::Json) => {
            Ok(OutputFile { path, form })
        }
        _ if is_report => {
            Err(translated("the file's name must end in .csv, .json, .xlsx or .html"))
        }
        _ => Err(translated("the file's name must end in .csv or .json")),
    })
}
