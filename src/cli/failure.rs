//! How a command ends badly: one sentence and an exit status.

use std::io::{self, ErrorKind};
use std::path::Path;

use super::interrupt::{INTERRUPTED, is_abandoned, is_requested};
use crate::Error;
use crate::error::Complaint;
use crate::language::{tr, translated};

pub(super) type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub(super) enum Failure {
    /// Bad flags or values.
    Usage(String),
    Failed(String),
    /// `check` has a finding, which it has told.
    Found,
    /// A signal. What was saved has been said already.
    Interrupted,
    /// The reader of standard output has all that it wants.
    ClosedPipe,
}

impl Failure {
    pub fn status(&self) -> u8 {
        match self {
            Failure::Usage(_) => 2,
            Failure::Failed(_) => 1,
            Failure::Found => 3,
            Failure::Interrupted => INTERRUPTED,
            Failure::ClosedPipe => 0,
        }
    }
}

impl From<Complaint> for Failure {
    fn from(complaint: Complaint) -> Failure {
        match complaint {
            Complaint::Refused { sentence, .. } => Failure::Usage(sentence),
            Complaint::Failed(sentence) => Failure::Failed(sentence),
            // A signal ends the bots, so what they do after one is no failure of theirs.
            Complaint::Run(Error::Stopped | Error::Bot { .. }) if is_requested() => {
                Failure::Interrupted
            }
            Complaint::Run(error) => Failure::Failed(error.to_string()),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Complaint::from(error).into()
    }
}

pub(super) fn write_failure(path: &Path, cause: &io::Error) -> Failure {
    if is_abandoned(cause) {
        return Failure::Interrupted;
    }
    Failure::Failed(tr!(
        "cannot write {path}: {cause}",
        path = path.display(),
        cause = explained(cause)
    ))
}

pub(super) fn stdout_failure(cause: io::Error) -> Failure {
    match cause.kind() {
        ErrorKind::BrokenPipe => Failure::ClosedPipe,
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
