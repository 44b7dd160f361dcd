//! Why a file cannot be read.

/// What is wrong with a file, and where.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Flaw {
    pub line: u64,
    pub cause: String,
}
