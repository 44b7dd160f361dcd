//! Sends reports to standard output and to the files of `--output`.

use std::io;
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::failure::{Failure, Outcome};
use super::flags::{Format, OutputFlags};
use super::{console, files};
use crate::Report;
use crate::error::require;
use crate::present::{html, table, xlsx};
use crate::report::csv::{self, Dialect};
use crate::report::json;

#[derive(Clone, Copy, Debug)]
enum Kind {
    Table,
    Csv,
    Json,
    Xlsx,
    Html,
}

#[derive(Clone, Debug)]
pub(super) struct OutputFile {
    pub path: PathBuf,
    kind: Kind,
}

impl OutputFile {
    pub fn parser() -> impl TypedValueParser<Value = OutputFile> {
        PathBufValueParser::new().try_map(|path| {
            let kind =
                match path.extension().map(|it| it.to_string_lossy().to_lowercase()).as_deref() {
                    Some("csv") => Kind::Csv,
                    Some("json") => Kind::Json,
                    Some("xlsx") => Kind::Xlsx,
                    Some("html") => Kind::Html,
                    _ => return Err("the file's name must end in .csv, .json, .xlsx or .html"),
                };
            Ok(OutputFile { path, kind })
        })
    }
}

/// Before any game is played: checks that each output, and each of the command's `other_written`
/// files, can be written and is none of the others, nor one that is `read`.
pub(super) fn check(flags: &OutputFlags, other_written: &[&Path], read: &[PathBuf]) -> Outcome {
    let outputs = flags.output.iter().map(|file| file.path.as_path());
    let written: Vec<&Path> = outputs.chain(other_written.iter().copied()).collect();
    let mut taken: Vec<PathBuf> = read.iter().map(|path| files::resolved(path)).collect();
    for (index, path) in written.iter().enumerate() {
        let users = match index {
            _ if !read.is_empty() => "the reports and --output",
            _ if index < flags.output.len() => "--output and --output",
            _ => "--output and --checkpoint or --log",
        };
        let resolved = files::resolved(path);
        require!(
            !taken.contains(&resolved),
            "{} is used twice, by {users}; give each a file of its own",
            path.display()
        );
        taken.push(resolved);
    }
    written.into_iter().try_for_each(files::check_writable)
}

/// Writes every file that it can, and prints the result even if one fails.
pub(super) fn deliver(reports: &[Report], flags: &OutputFlags, to_stdout: bool) -> Outcome {
    let written =
        flags.output.iter().map(|file| write(&file.path, file.kind, reports, flags.dialect()));
    let mut failures: Vec<Failure> = written.filter_map(Result::err).collect();
    let printed = if to_stdout { print(reports, flags) } else { Ok(()) };
    let last = failures.pop();
    for failure in failures {
        failure.report();
    }
    last.map_or(printed, Err)
}

pub(super) fn print(reports: &[Report], flags: &OutputFlags) -> Outcome {
    let kind = match flags.format.unwrap_or_default() {
        Format::Table => Kind::Table,
        Format::Csv => Kind::Csv,
        Format::Json => Kind::Json,
    };
    console::print(&render(kind, reports, flags.dialect()).map_err(console::failure)?)
}

pub(super) fn write_csv(path: &Path, reports: &[Report], dialect: Dialect) -> Outcome {
    write(path, Kind::Csv, reports, dialect)
}

fn write(path: &Path, kind: Kind, reports: &[Report], dialect: Dialect) -> Outcome {
    let written = render(kind, reports, dialect).and_then(|bytes| files::replace(path, &bytes));
    written.map_err(|cause| files::write_failure(path, &cause))
}

fn render(kind: Kind, reports: &[Report], dialect: Dialect) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match kind {
        Kind::Table => bytes = table::render(reports).into(),
        Kind::Csv => csv::write(reports, dialect, &mut bytes)?,
        Kind::Json => json::write(reports, &mut bytes)?,
        Kind::Xlsx => bytes = xlsx::render(reports).map_err(io::Error::other)?,
        Kind::Html => bytes = html::render(reports)?.into(),
    }
    Ok(bytes)
}
