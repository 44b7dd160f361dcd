//! Why a file cannot be read.

use std::fmt::Display;
use std::io;

use crate::language::tr;

/// What is wrong with a file, and where.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct FileError {
    pub line: u64,
    pub cause: String,
}

impl FileError {
    /// In place of a line. The cause then reads on from the file's name: "is a workbook".
    pub const WHOLE_FILE: u64 = 0;

    pub fn of_file(cause: impl Into<String>) -> FileError {
        FileError { line: FileError::WHOLE_FILE, cause: cause.into() }
    }

    pub fn unreadable(cause: &io::Error) -> FileError {
        if cause.kind() == io::ErrorKind::IsADirectory {
            return FileError::of_file(tr!("is a directory; name a file"));
        }
        FileError::of_file(tr!("cannot be read: {cause}", cause = cause.kind()))
    }

    /// The whole sentence, for the file called `name`.
    pub fn sentence(&self, name: impl Display) -> String {
        match self.line {
            FileError::WHOLE_FILE => format!("{name} {}", self.cause),
            line => tr!("{name}, line {line}: {cause}", cause = self.cause),
        }
    }
}
