//! Why a file cannot be read.

/// What is wrong with a file, and where.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Flaw {
    pub line: u64,
    pub cause: String,
}

impl Flaw {
    /// In place of a line. The cause then reads on from the file's name: "is a workbook".
    pub const WHOLE_FILE: u64 = 0;
}
