//! Sends an answer to standard output and to the files of `--output`.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::draft::{self, Chance};
use super::paths::identity;
use super::rescue::rescue;
use crate::Report;
use crate::cli::console;
use crate::cli::failure::{Outcome, stdout_failure, write_failure};
use crate::cli::stream::Stream;
use crate::error::require;
use crate::flags::{Output, OutputFile};
use crate::language::translated;
use crate::questions::Form;
use crate::report::csv::{self, Dialect};

/// Before any work: checks that each file can be written, and is none of the others, nor one that
/// is `read`.
pub(in crate::cli) fn check(output: &Output, read: &[PathBuf]) -> Outcome {
    let log = output.log.iter().filter(|_| !output.prints_log());
    let written: Vec<&PathBuf> =
        output.files.iter().map(|file| &file.path).chain(&output.checkpoint).chain(log).collect();
    let read: HashSet<PathBuf> = read.iter().map(|path| identity(path)).collect();
    let mut taken = HashSet::new();
    for (index, path) in written.iter().enumerate() {
        require!(
            !read.contains(&identity(path)),
            "{path} is used twice, and would be read and then overwritten; give --output a file of its own",
            path = path.display()
        );
        let users = match index < output.files.len() {
            true => translated("--output and --output"),
            false => translated("--output and --checkpoint or --log"),
        };
        require!(
            taken.insert(identity(path)),
            "{path} is used twice, by {users}; give each a file of its own",
            path = path.display(),
            users
        );
    }
    written.into_iter().try_for_each(|path| draft::check_writable(path))
}

/// Writes every file that it can, and prints the answer even if one fails. Where one does, the
/// `counts` of a run are saved elsewhere.
pub(in crate::cli) fn deliver(
    output: &Output,
    counts: &[Report],
    write: impl Fn(Form, &mut dyn Write) -> io::Result<()>,
) -> Outcome {
    let mut failed = None;
    for OutputFile { path, form } in &output.files {
        let saved = save(path, counts, output.dialect, |file| write(*form, file));
        if let Some(earlier) = saved.err().and_then(|failure| failed.replace(failure)) {
            console::complain(&earlier);
        }
    }
    let printed = print(output, write);
    failed.map_or(printed, Err)
}

pub(in crate::cli) fn print(
    output: &Output,
    write: impl Fn(Form, &mut dyn Write) -> io::Result<()>,
) -> Outcome {
    if output.prints_log() {
        return Ok(());
    }
    let form = output.printed.unwrap_or(Form::Table);
    draft::buffered(&mut Stream::Stdout, |stream| write(form, stream)).map_err(stdout_failure)
}

pub(in crate::cli) fn save_csv(path: &Path, reports: &[Report], dialect: Dialect) -> Outcome {
    save(path, reports, dialect, |file| csv::write(reports, dialect, file))
}

/// The last write of a file.
fn save(
    path: &Path,
    counts: &[Report],
    dialect: Dialect,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Outcome {
    draft::save(path, Chance::Last, write).map_err(|cause| {
        let failure = write_failure(path, &cause);
        if counts.is_empty() { failure } else { rescue(path, failure, counts, dialect) }
    })
}
