//! A column of the log, typed for a data frame.

use crate::Error;

/// One column of [`Request::games`](crate::Request::games), with a value for each row.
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

    /// Adds the values of a `later` part of it.
    pub(crate) fn append(&mut self, mut later: Column) -> Result<(), Error> {
        make_room(self.bytes(), later.len())?;
        self.bytes().append(later.bytes());
        Ok(())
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

/// Any other allocation that fails ends the process, so room is left for those too.
fn make_room(bytes: &mut Vec<u8>, more: usize) -> Result<(), Error> {
    const SPARE: usize = 128 << 20;
    if bytes.capacity() - bytes.len() >= more {
        return Ok(());
    }
    let mut spare = Vec::<u8>::new();
    let reserved =
        spare.try_reserve(SPARE.min(8 * bytes.len())).and_then(|()| bytes.try_reserve(more));
    // The compiler would drop an allocation that is never used.
    std::hint::black_box(spare);
    reserved.map_err(|_| Error::OutOfMemory)
}
