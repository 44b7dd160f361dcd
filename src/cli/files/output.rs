//! Sends reports to standard output and to the files of `--output`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::draft::{self, Chance};
use super::paths::identity;
use super::rescue::rescue;
use crate::Report;
use crate::cli::console;
use crate::cli::failure::{Failure, Outcome, stdout_failure, write_failure};
use crate::cli::stream::Stream;
use crate::error::require;
use crate::language::{tr, translated};
use crate::present::xlsx;
use crate::report::csv::Dialect;
use crate::request::flags::{Form, Format, OutputFlags};
use crate::request::response::render;

/// Before any game is played: checks that each output, and each of the command's `other_written`
/// files, can be written and is none of the others, nor one that is `read`.
pub(in crate::cli) fn check(
    flags: &OutputFlags,
    other_written: &[&Path],
    read: &[PathBuf],
) -> Outcome {
    let outputs = flags.output.iter().map(|file| file.path.as_path());
    let written: Vec<&Path> = outputs.chain(other_written.iter().copied()).collect();
    let mut taken: HashSet<PathBuf> = read.iter().map(|path| identity(path)).collect();
    for (index, path) in written.iter().enumerate() {
        let users = match index {
            _ if !read.is_empty() => translated("the reports and --output"),
            _ if index < flags.output.len() => translated("--output and --output"),
            _ => translated("--output and --checkpoint or --log"),
        };
        require!(
            taken.insert(identity(path)),
            "{path} is used twice, by {users}; give each a file of its own",
            path = path.display(),
            users
        );
    }
    written.into_iter().try_for_each(draft::check_writable)
}

/// Writes every file that it can, and prints the result even if one fails.
pub(in crate::cli) fn deliver(reports: &[Report], flags: &OutputFlags, to_stdout: bool) -> Outcome {
    let mut failed = None;
    for file in &flags.output {
        let saved = save(&file.path, file.form, reports, flags.dialect());
        if let Some(earlier) = saved.err().and_then(|failure| failed.replace(failure)) {
            console::complain(&earlier);
        }
    }
    let printed = if to_stdout { print(reports, flags) } else { Ok(()) };
    failed.map_or(printed, Err)
}

pub(in crate::cli) fn print(reports: &[Report], flags: &OutputFlags) -> Outcome {
    let form = match flags.format.unwrap_or_default() {
        Format::Table => Form::Table,
        Format::Csv => Form::Csv,
        Format::Json => Form::Json,
    };
    draft::buffered(&mut Stream::Stdout, |stream| render(form, reports, flags.dialect(), stream))
        .map_err(stdout_failure)
}

/// The last write of a file. If it fails, the counts are saved elsewhere.
pub(in crate::cli) fn save(
    path: &Path,
    form: Form,
    reports: &[Report],
    dialect: Dialect,
) -> Outcome {
    let fits = if form == Form::Xlsx { xlsx::check_size(reports) } else { Ok(()) };
    let saved = match fits {
        Ok(()) => draft::save(path, Chance::Last, |file| render(form, reports, dialect, file)),
        Err(cause) => {
            return Err(Failure::Failed(tr!(
                "cannot write {path}: {cause}",
                path = path.display(),
                cause
            )));
        }
    };
    saved.map_err(|cause| rescue(path, write_failure(path, &cause), reports, dialect))
}
