//! `--log`: where the rows of the game log go. A log always ends on a whole row.

use std::path::Path;

use super::draft::Draft;
use super::rescue::rescue_rows;
use crate::cli::console;
use crate::cli::failure::{Outcome, stdout_failure, write_failure};
use crate::cli::stream::Stream;
use crate::report::csv::Dialect;

pub(in crate::cli) struct LogFile<'a> {
    path: &'a Path,
    draft: Draft,
    /// The header, until the first rows take it along.
    pending: Vec<u8>,
    whole_bytes: u64,
    has_failed: bool,
}

impl<'a> LogFile<'a> {
    pub fn create(path: &'a Path, columns: &[String], dialect: Dialect) -> Outcome<LogFile<'a>> {
        let draft = match path == Path::new("-") {
            true => Draft::Stream(Stream::Stdout),
            false => Draft::begin_in_sight(path).map_err(|cause| write_failure(path, &cause))?,
        };
        let header = columns.join(&char::from(dialect.delimiter()).to_string());
        let pending = [dialect.byte_order_mark(), header.as_bytes(), b"\n"].concat();
        Ok(LogFile { path, draft, pending, whole_bytes: 0, has_failed: false })
    }

    pub fn write(&mut self, rows: &[u8]) -> Outcome {
        let header = std::mem::take(&mut self.pending);
        let writer = self.draft.writer();
        if let Err(cause) = writer.write_all(&header).and_then(|()| writer.write_all(rows)) {
            self.has_failed = true;
            return Err(match self.draft {
                Draft::Stream(Stream::Stdout) => stdout_failure(cause),
                _ => write_failure(self.path, &cause),
            });
        }
        self.whole_bytes += (header.len() + rows.len()) as u64;
        Ok(())
    }

    /// A log that `is_cut` short is kept, but never at the cost of an older one.
    pub fn close(self, is_cut: bool) -> Outcome {
        let LogFile { path, draft, .. } = self;
        if self.has_failed || self.whole_bytes == 0 {
            draft.abandon(self.whole_bytes);
            return Ok(());
        }
        let kept =
            draft.finish_keeping(path, !is_cut).map_err(|unplaced| rescue_rows(path, unplaced))?;
        kept.into_iter().for_each(console::say);
        Ok(())
    }
}
