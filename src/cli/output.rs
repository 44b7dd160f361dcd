//! Writes an answer to standard output and to the files of `--output`. If a file cannot be written
//! at the end of a run, the run's reports are saved elsewhere.

use std::collections::HashSet;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use simstats_core::report::csv;
use simstats_core::{Dialect, Error, Report, Result, failed, require, tr, translated};
use tempfile::PersistError;

use crate::cli::console::{Stream, has_decimal_comma, stdout_failure, write_failure};
use crate::cli::files::{Attempts, Lock, Target, free_name_beside, identity, target};
use crate::cli::{console, files};
use crate::flags::Output;
use crate::questions::Format;

/// A function that writes an answer in a given format and CSV dialect.
pub(super) type Renderer<'a> = &'a dyn Fn(Format, Dialect, &mut dyn Write) -> io::Result<()>;

/// Checks, before any work, that each output file is writable and differs from the other outputs
/// and from the inputs in `read`.
pub(super) fn check(output: &Output, read: &[PathBuf]) -> Result {
    let log = output.log.iter().filter(|_| !output.prints_log());
    let written = Vec::from_iter(output.files.iter().chain(&output.checkpoint).chain(log));
    let stdin = Handle::stdin().ok().filter(|_| read.iter().any(|path| path == Path::new("-")));
    let is_stdin =
        |path: &Path| stdin.is_some() && path.is_file() && Handle::from_path(path).ok() == stdin;
    let read: HashSet<PathBuf> = read.iter().map(|path| identity(path)).collect();
    let mut taken = HashSet::new();
    for (index, file) in written.iter().enumerate() {
        let path = file.display();
        require!(
            !read.contains(&identity(file)) && !is_stdin(file),
            "{path} is used twice, and would be read and then overwritten; give --output a file of its own"
        );
        let users = match index < output.files.len() {
            true => translated("--output and --output"),
            false => translated("--output and --checkpoint or --log"),
        };
        let is_free = taken.insert(identity(file));
        require!(is_free, "{path} is used twice, by {users}; give each a file of its own");
    }
    written.iter().try_for_each(|path| Lock::check_free(path))?;
    for path in &written {
        files::try_writing(path).map_err(|cause| write_failure(path, &cause))?;
    }
    let is_csv = |path| !output.files.contains(path) || Format::of(path) == Some(Format::Csv);
    if written.iter().any(|path| is_csv(path) && dialect_of(output, path) != output.dialect()) {
        let note = tr!(
            "Note: CSV files get a decimal comma, as your spreadsheet expects; for programs, add --decimal-point."
        );
        console::note(output.quiet, note);
    }
    Ok(())
}

/// Whether the CSV at `path` gets a decimal point or a decimal comma. Only a regular file follows
/// the system's locale, since streams are read by programs.
pub(super) fn dialect_of(output: &Output, path: &Path) -> Dialect {
    let is_file = path != Path::new("-") && matches!(target(path), Target::File(_));
    let follows_locale = is_file && !output.decimal_point && io::stdout().is_terminal();
    Dialect::with_decimal_comma(output.decimal_comma || (follows_locale && has_decimal_comma()))
}

/// Writes each output file and prints the answer. If a file fails, the others are still written,
/// and the run's reports in `counts` are saved elsewhere.
pub(super) fn deliver(output: &Output, counts: &[Report], write: Renderer) -> Result {
    let mut failed = None;
    for path in &output.files {
        let form = Format::of(path).expect("the flag takes no other ending");
        let dialect = dialect_of(output, path);
        let saved = files::save_result(path, &|file| write(form, dialect, file))
            .map(|kept| kept.into_iter().for_each(console::say))
            .map_err(|cause| rescue(path, &cause, counts, dialect));
        if let Some(earlier) = saved.err().and_then(|failure| failed.replace(failure)) {
            console::print_error(&earlier);
        }
    }
    let printed = print(output, write);
    failed.map_or(printed, Err)
}

/// Prints the answer on standard output, unless the log takes its place there.
pub(super) fn print(output: &Output, write: Renderer) -> Result {
    if output.prints_log() {
        return Ok(());
    }
    let form = output.format.unwrap_or(Format::Table);
    files::buffered(&mut Stream::Stdout, &|stream| write(form, output.dialect(), stream))
        .map_err(stdout_failure)
}

/// Saves `reports` as a CSV at `path`. If that fails, saves them elsewhere, and returns an error
/// that says where.
pub(super) fn save_csv(path: &Path, reports: &[Report], dialect: Dialect) -> Result {
    files::save(path, Attempts::Several, &|file| csv::write(reports, dialect, file))
        .map_err(|cause| rescue(path, &cause, reports, dialect))
}

/// Writes a file as `--output` would, for the Python package. Returns a note if an old file was
/// backed up.
pub fn save_rendered(path: &Path, content: &[u8]) -> io::Result<Option<String>> {
    Lock::check_free(path).map_err(|taken| io::Error::new(io::ErrorKind::ResourceBusy, taken))?;
    files::try_writing(path)?;
    files::save_result(path, &|file| file.write_all(content))
}

/// Builds the error for a failed final write to `path`, after saving the `reports` elsewhere:
/// beside `path`, in the current folder, in the temporary folder, or on standard error. The message
/// says where.
fn rescue(path: &Path, cause: &io::Error, reports: &[Report], dialect: Dialect) -> Error {
    let sentence = match write_failure(path, cause) {
        Error::Failed(sentence) if !reports.is_empty() => sentence,
        failure => return failure,
    };
    let name = Path::new(path.file_name().unwrap_or_default());
    let write = |writer: &mut dyn Write| csv::write(reports, dialect, writer);
    for place in [path, name, &std::env::temp_dir().join(name)] {
        let spare = free_name_beside(place, "rescued");
        if files::save(&spare, Attempts::One, &write).is_ok() {
            return failed!("{sentence}; the counts are safe in {path}", path = spare.display());
        }
    }
    match files::buffered(&mut Stream::Stderr, &write) {
        Ok(()) => failed!("{sentence}; no folder took the counts, so they are printed above"),
        Err(_) => Error::Failed(sentence),
    }
}

/// Builds the error for a finished log that could not be moved to `path`, after saving it beside
/// `path`.
pub(super) fn rescue_rows(path: &Path, PersistError { error, file }: PersistError) -> Error {
    let spare = free_name_beside(path, "rescued");
    let (failure, path) = (write_failure(path, &error), spare.display());
    match (failure, file.persist_noclobber(&spare)) {
        (Error::Failed(sentence), Ok(_)) => failed!("{sentence}; the rows are safe in {path}"),
        (failure, _) => failure,
    }
}
