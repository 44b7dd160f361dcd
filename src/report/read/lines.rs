//! Text with one kind of line end, and rows of a bounded length.

use std::io::{
    ErrorKind, Read, {self},
};

use crate::language::translated;

/// The longest row. An unclosed quote would otherwise make one row of the rest of the file.
pub(crate) const ROW_LIMIT: usize = 1 << 20;

/// Turns `\r\n` and `\r` into `\n`, and fails once a row has outgrown [`ROW_LIMIT`].
pub(super) struct Lines<R> {
    source: R,
    after_return: bool,
    in_row: usize,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Lines<R> {
        Lines { source, after_return: false, in_row: 0 }
    }

    pub fn start_row(&mut self) {
        self.in_row = 0;
    }

    /// Gives the new length.
    fn unify_ends(&mut self, bytes: &mut [u8]) -> usize {
        if !self.after_return && !bytes.contains(&b'\r') {
            return bytes.len();
        }
        let mut kept = 0;
        for index in 0..bytes.len() {
            let byte = bytes[index];
            bytes[kept] = if byte == b'\r' { b'\n' } else { byte };
            kept += usize::from(!(self.after_return && byte == b'\n'));
            self.after_return = byte == b'\r';
        }
        kept
    }
}

impl<R: Read> Read for Lines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.in_row > ROW_LIMIT {
            let cause =
                translated("a row is over 1 MiB long; look for a quote that is never closed");
            return Err(io::Error::new(ErrorKind::InvalidData, cause));
        }
        loop {
            let read = self.source.read(buffer)?;
            let kept = self.unify_ends(&mut buffer[..read]);
            if kept > 0 || read == 0 {
                self.in_row += kept;
                return Ok(kept);
            }
        }
    }
}
