//! How a command ends badly: one sentence and an exit status.

use std::io::{
    ErrorKind, {self},
};
use std::path::Path;

use super::interrupt::{INTERRUPTED, is_abandoned, is_requested};
use crate::Error;
use crate::error::failed;
use crate::language::translated;

pub(super) type Outcome<T = ()> = Result<T, Error>;

/// Whether the error needs no sentence. A signal ends the bots, so what they do after one is no
/// failure of theirs. Without a signal, a stop is a reader that has closed standard output.
pub(super) fn is_silent(error: &Error) -> bool {
    *error == Error::Stopped || (matches!(error, Error::Bot { .. }) && is_requested())
}

pub(super) fn is_closed_pipe(error: &Error) -> bool {
    *error == Error::Stopped && !is_requested()
}

pub(super) fn status(error: &Error) -> u8 {
    match error {
        Error::Invalid(_) => 2,
        _ if is_closed_pipe(error) => 0,
        _ if is_silent(error) => INTERRUPTED,
        _ => 1,
    }
}

pub(super) fn write_failure(path: &Path, cause: &io::Error) -> Error {
    if is_abandoned(cause) {
        return Error::Stopped;
    }
    failed!("cannot write {path}: {cause}", path = path.display(), cause = explained(cause))
}

pub(super) fn stdout_failure(cause: io::Error) -> Error {
    match cause.kind() {
        ErrorKind::BrokenPipe => Error::Stopped,
        _ => write_failure(Path::new(translated("to standard output")), &cause),
    }
}

/// Why a write failed, and what to do.
fn explained(cause: &io::Error) -> String {
    let advice = match cause.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
            translated("the disk is full; free some space, or write to another disk")
        }
        ErrorKind::NotFound | ErrorKind::NotADirectory => {
            translated("its folder does not exist; create it, or choose another")
        }
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => translated(
            "permission denied; close any program that has it open, or choose another place",
        ),
        ErrorKind::IsADirectory => translated("it is a folder; name a file"),
        _ => return cause.to_string(),
    };
    advice.into()
}
