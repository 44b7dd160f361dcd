//! Sends reports to standard output and to the files of `--output`.

use std::io;
use std::path::{Path, PathBuf};

use super::disk;
use crate::Report;
use crate::cli::failure::{Failure, Outcome, write_failure};
use crate::cli::flags::{Form, Format, OutputFlags};
use crate::cli::{console, reproduce};
use crate::error::require;
use crate::present::{html, table, xlsx};
use crate::report::csv::{self, Dialect};
use crate::report::json;

/// Before any game is played: checks that each output, and each of the command's `other_written`
/// files, can be written and is none of the others, nor one that is `read`.
pub(in crate::cli) fn check(
    flags: &OutputFlags,
    other_written: &[&Path],
    read: &[PathBuf],
) -> Outcome {
    let outputs = flags.output.iter().map(|file| file.path.as_path());
    let written: Vec<&Path> = outputs.chain(other_written.iter().copied()).collect();
    let mut taken: Vec<PathBuf> = read.iter().map(|path| disk::resolved(path)).collect();
    for (index, path) in written.iter().enumerate() {
        let users = match index {
            _ if !read.is_empty() => "the reports and --output",
            _ if index < flags.output.len() => "--output and --output",
            _ => "--output and --checkpoint or --log",
        };
        let resolved = disk::resolved(path);
        require!(
            !taken.contains(&resolved),
            "{} is used twice, by {users}; give each a file of its own",
            path.display()
        );
        taken.push(resolved);
    }
    written.into_iter().try_for_each(disk::check_writable)
}

/// Writes every file that it can, and prints the result even if one fails.
pub(in crate::cli) fn deliver(reports: &[Report], flags: &OutputFlags, to_stdout: bool) -> Outcome {
    let written =
        flags.output.iter().map(|file| write(&file.path, file.form, reports, flags.dialect()));
    let mut failures: Vec<Failure> = written.filter_map(Result::err).collect();
    let printed = if to_stdout { print(reports, flags) } else { Ok(()) };
    let last = failures.pop();
    for failure in failures {
        console::complain(&failure);
    }
    last.map_or(printed, Err)
}

pub(in crate::cli) fn print(reports: &[Report], flags: &OutputFlags) -> Outcome {
    let form = match flags.format.unwrap_or_default() {
        Format::Table => Form::Table,
        Format::Csv => Form::Csv,
        Format::Json => Form::Json,
    };
    console::print(&render(form, reports, flags.dialect()).map_err(console::failure)?)
}

pub(in crate::cli) fn write_csv(path: &Path, reports: &[Report], dialect: Dialect) -> Outcome {
    write(path, Form::Csv, reports, dialect)
}

fn write(path: &Path, form: Form, reports: &[Report], dialect: Dialect) -> Outcome {
    let written = render(form, reports, dialect).and_then(|bytes| disk::replace(path, &bytes));
    written.map_err(|cause| write_failure(path, &cause))
}

fn render(form: Form, reports: &[Report], dialect: Dialect) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match form {
        Form::Table => bytes = table::render(reports).into(),
        Form::Csv => csv::write(reports, dialect, &mut bytes)?,
        Form::Json => json::write(reports, &mut bytes)?,
        Form::Xlsx => bytes = xlsx::render(reports).map_err(io::Error::other)?,
        Form::Html => bytes = html::render(reports, reproduce::command)?.into(),
    }
    Ok(bytes)
}
