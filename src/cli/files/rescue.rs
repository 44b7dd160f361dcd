//! When a file cannot be written at the end of a run, its counts go somewhere else.

use std::path::Path;

use super::draft::{
    Chance, Unplaced, {self},
};
use super::paths::free_name_beside;
use crate::cli::failure::write_failure;
use crate::cli::stream::Stream;
use crate::error::failed;
use crate::report::csv::{
    Dialect, {self},
};
use crate::{Error, Report};

/// Saves the CSV beside `path`, or else in the current or the temporary folder, or else on
/// standard error. Gives the failure to write `path`, with where the counts are.
pub(super) fn rescue(path: &Path, failure: Error, reports: &[Report], dialect: Dialect) -> Error {
    let Error::Failed(sentence) = failure else { return failure };
    let name = Path::new(path.file_name().unwrap_or_default());
    for place in [path, name, &std::env::temp_dir().join(name)] {
        let spare = free_name_beside(place, "rescued");
        if draft::save(&spare, Chance::Passing, |file| csv::write(reports, dialect, file)).is_ok() {
            return failed!("{sentence}; the counts are safe in {path}", path = spare.display());
        }
    }
    match draft::buffered(&mut Stream::Stderr, |stream| csv::write(reports, dialect, stream)) {
        Ok(()) => failed!("{sentence}; no folder took the counts, so they are printed above"),
        Err(_) => Error::Failed(sentence),
    }
}

/// Keeps a log that could not take its place beside that place.
pub(super) fn rescue_rows(path: &Path, Unplaced { cause, file }: Unplaced) -> Error {
    let spare = free_name_beside(path, "rescued");
    match (write_failure(path, &cause), file.persist_noclobber(&spare)) {
        (Error::Failed(sentence), Ok(_)) => {
            failed!("{sentence}; the rows are safe in {path}", path = spare.display())
        }
        (failure, _) => failure,
    }
}
