//! Sends an answer to standard output and to the files of `--output`.

use std::collections::HashSet;
use std::io::{
    Write, {self},
};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::draft::{
    Chance, {self},
};
use super::lock::Lock;
use super::paths::{Target, identity, target};
use super::rescue::rescue;
use crate::cli::console;
use crate::cli::failure::{Outcome, stdout_failure, write_failure};
use crate::cli::locale::wants_decimal_comma;
use crate::cli::stream::Stream;
use crate::error::require;
use crate::flags::{Output, OutputFile};
use crate::language::{tr, translated};
use crate::questions::Form;
use crate::report::csv::{
    Dialect, {self},
};
use crate::{Error, Report};

/// Before any work: checks that each file can be written, and is none of the others, nor one that
/// is `read`.
pub(in crate::cli) fn check(output: &Output, read: &[PathBuf]) -> Outcome {
    let log = output.log.iter().filter(|_| !output.prints_log());
    let written: Vec<&PathBuf> =
        output.files.iter().map(|file| &file.path).chain(&output.checkpoint).chain(log).collect();
    let stdin = Handle::stdin().ok().filter(|_| read.iter().any(|path| path == Path::new("-")));
    let is_stdin =
        |path: &Path| stdin.is_some() && path.is_file() && Handle::from_path(path).ok() == stdin;
    let read: HashSet<PathBuf> = read.iter().map(|path| identity(path)).collect();
    let mut taken = HashSet::new();
    for (index, path) in written.iter().enumerate() {
        require!(
            !read.contains(&identity(path)) && !is_stdin(path),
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
            path = path.display()
        );
    }
    written.iter().try_for_each(|path| Lock::check_free(path))?;
    written.iter().try_for_each(|path| {
        draft::try_writing(path).map_err(|cause| write_failure(path, &cause))
    })?;
    let is_csv =
        |path: &Path| output.files.iter().all(|it| it.path != path || it.form == Form::Csv);
    if written.iter().any(|path| is_csv(path) && dialect_of(output, path) != output.dialect) {
        console::note(
            output.quiet,
            tr!(
                "Note: CSV files get a decimal comma, as your spreadsheet expects; for programs, add --decimal-point."
            ),
        );
    }
    Ok(())
}

/// Only a real file follows the locale, since a program reads a stream.
pub(in crate::cli) fn dialect_of(output: &Output, path: &Path) -> Dialect {
    let is_file = path != Path::new("-") && matches!(target(path), Target::File(_));
    output
        .file_dialect
        .unwrap_or_else(|| Dialect::with_decimal_comma(is_file && wants_decimal_comma()))
}

/// Writes every file that it can, and prints the answer even if one fails. Where one does, the
/// `counts` of a run are saved elsewhere.
pub(in crate::cli) fn deliver(
    output: &Output,
    counts: &[Report],
    write: impl Fn(Form, Dialect, &mut dyn Write) -> io::Result<()>,
) -> Outcome {
    let mut failed = None;
    for OutputFile { path, form } in &output.files {
        let dialect = dialect_of(output, path);
        let saved = draft::save_result(path, |file| write(*form, dialect, file))
            .map(|kept| kept.into_iter().for_each(console::say))
            .map_err(|cause| failure(path, &cause, counts, dialect));
        if let Some(earlier) = saved.err().and_then(|failure| failed.replace(failure)) {
            console::complain(&earlier);
        }
    }
    let printed = print(output, write);
    failed.map_or(printed, Err)
}

pub(in crate::cli) fn print(
    output: &Output,
    write: impl Fn(Form, Dialect, &mut dyn Write) -> io::Result<()>,
) -> Outcome {
    if output.prints_log() {
        return Ok(());
    }
    let form = output.printed.unwrap_or(Form::Table);
    draft::buffered(&mut Stream::Stdout, |stream| write(form, output.dialect, stream))
        .map_err(stdout_failure)
}

pub(in crate::cli) fn save_csv(path: &Path, reports: &[Report], dialect: Dialect) -> Outcome {
    draft::save(path, Chance::Last, |file| csv::write(reports, dialect, file))
        .map_err(|cause| failure(path, &cause, reports, dialect))
}

/// For the Python package: writes a file as `--output` would. Gives the sentence on an old file that
/// it has put aside.
pub fn save_rendered(path: &Path, content: &[u8]) -> io::Result<Option<String>> {
    Lock::check_free(path).map_err(|taken| io::Error::new(io::ErrorKind::ResourceBusy, taken))?;
    draft::try_writing(path)?;
    draft::save_result(path, |file| file.write_all(content))
}

/// Of the last write of a file.
fn failure(path: &Path, cause: &io::Error, counts: &[Report], dialect: Dialect) -> Error {
    let failure = write_failure(path, cause);
    if counts.is_empty() { failure } else { rescue(path, failure, counts, dialect) }
}
