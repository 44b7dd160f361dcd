//! The log of a run as typed columns, for a data frame.

use crate::game::log::{Kind, kind_of};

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
}

impl Column {
    pub(super) fn named(name: &str) -> Column {
        match kind_of(name) {
            Kind::Text => Column::Text(Vec::new()),
            Kind::Whole => Column::Whole(Vec::new()),
            Kind::Truth => Column::Truth(Vec::new()),
        }
    }

    /// Adds rows of the log, each of whose fields ends with a line feed.
    pub(super) fn extend(columns: &mut [Column], mut rows: &[u8]) {
        while !rows.is_empty() {
            for column in columns.iter_mut() {
                let (field, rest) =
                    rows.split_at(memchr::memchr(b'\n', rows).map_or(rows.len(), |end| end + 1));
                let digits = field.iter().take_while(|byte| byte.is_ascii_digit());
                let number =
                    || digits.fold(0, |number: u64, digit| 10 * number + u64::from(digit - b'0'));
                match column {
                    Column::Text(bytes) => bytes.extend_from_slice(field),
                    Column::Whole(bytes) => bytes.extend_from_slice(&number().to_le_bytes()),
                    Column::Truth(bytes) => bytes.push(number() as u8),
                }
                rows = rest;
            }
        }
    }
}
