//! A column of the log, typed for a data frame.

/// One column of a table of games, with a value for each row.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Column {
    /// Each value is ASCII, and ends with a line feed.
    Text(Vec<u8>),
    /// Each value is a whole number in eight bytes, lowest first.
    Whole(Vec<u8>),
    /// Each value is a byte of 0 or 1.
    Truth(Vec<u8>),
    /// For the bindings: each value is a whole number in one byte.
    #[doc(hidden)]
    Small(Vec<u8>),
}

impl Column {
    /// In bytes.
    pub(super) fn len(&self) -> usize {
        let (Self::Text(bytes) | Self::Whole(bytes) | Self::Truth(bytes) | Self::Small(bytes)) =
            self;
        bytes.len()
    }

    pub(super) fn bytes(&mut self) -> &mut Vec<u8> {
        let (Self::Text(bytes) | Self::Whole(bytes) | Self::Truth(bytes) | Self::Small(bytes)) =
            self;
        bytes
    }
}

/// Gives the next column's index. The first row gives each column its `kind`.
pub(super) fn add(
    columns: &mut Vec<Column>,
    index: usize,
    kind: fn(Vec<u8>) -> Column,
    value: &[u8],
) -> usize {
    if index == columns.len() {
        columns.push(kind(Vec::new()));
    }
    columns[index].bytes().extend_from_slice(value);
    index + 1
}
