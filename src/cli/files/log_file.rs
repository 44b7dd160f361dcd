//! `--log`: where the rows of the game log go. A log always ends on a whole row.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::disk::{Replacement, resolved};
use crate::cli::console;
use crate::cli::failure::{Outcome, write_failure};
use crate::report::csv::Dialect;

pub(in crate::cli) struct LogFile<'a> {
    path: &'a Path,
    sink: Sink,
    /// The header, until the first rows take it along.
    pending: Vec<u8>,
    whole_bytes: u64,
    has_failed: bool,
}

enum Sink {
    Stdout,
    /// A new file, which can be watched as it grows.
    Direct(File),
    /// An older log stays whole until this one is closed.
    Replacing(Replacement),
}

pub(in crate::cli) fn is_stdout(path: &Path) -> bool {
    path == Path::new("-")
}

impl<'a> LogFile<'a> {
    pub fn create(path: &'a Path, columns: &[String], dialect: Dialect) -> Outcome<LogFile<'a>> {
        let sink = match (is_stdout(path), path.is_file()) {
            (true, _) => Ok(Sink::Stdout),
            (false, true) => Replacement::begin(path).map(Sink::Replacing),
            (false, false) => File::create(path).map(Sink::Direct),
        };
        let sink = sink.map_err(|cause| write_failure(path, &cause))?;
        let header = columns.join(&char::from(dialect.delimiter()).to_string());
        let pending = [dialect.byte_order_mark(), header.as_bytes(), b"\n"].concat();
        Ok(LogFile { path, sink, pending, whole_bytes: 0, has_failed: false })
    }

    pub fn write(&mut self, rows: &[u8]) -> Outcome {
        let header = std::mem::take(&mut self.pending);
        let mut file: &File = match &self.sink {
            Sink::Stdout => return console::print(&header).and_then(|()| console::print(rows)),
            Sink::Direct(file) => file,
            Sink::Replacing(replacement) => replacement.file(),
        };
        if let Err(cause) = file.write_all(&header).and_then(|()| file.write_all(rows)) {
            // A device cannot be cut back, and then there is nothing more to do.
            let _ = file.set_len(self.whole_bytes);
            self.has_failed = true;
            return Err(write_failure(self.path, &cause));
        }
        self.whole_bytes += (header.len() + rows.len()) as u64;
        Ok(())
    }

    pub fn close(self) -> Outcome {
        let closed: io::Result<()> = match self.sink {
            Sink::Replacing(replacement) if !self.has_failed && self.whole_bytes > 0 => {
                replacement.finish()
            }
            // A file without even a header would only look like a result.
            Sink::Direct(file) if self.whole_bytes == 0 && self.path.is_file() => {
                drop(file);
                fs::remove_file(resolved(self.path))
            }
            _ => Ok(()),
        };
        closed.map_err(|cause| write_failure(self.path, &cause))
    }
}
