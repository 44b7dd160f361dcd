//! Output that cannot be taken back: the standard streams, pipes and devices.

use std::cell::Cell;
use std::fs::{File, OpenOptions};
use std::io::{
    ErrorKind, Write, {self},
};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::interrupt::{abandonable, is_abandoned};

/// Its reader may never read, so no write to it outlasts a signal.
#[derive(Clone)]
pub(super) enum Stream {
    Stdout,
    Stderr,
    Device(Arc<File>),
}

impl Stream {
    /// It appends, since a descriptor may lead to a file that the shell opened with `>>`.
    pub fn open(path: PathBuf) -> io::Result<Stream> {
        // Opening a FIFO waits for its reader.
        let file = abandonable(move || OpenOptions::new().append(true).open(path))?;
        Ok(Stream::Device(Arc::new(file)))
    }

    fn send(self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Stream::Stdout => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
            Stream::Stderr => io::stderr().write_all(bytes),
            Stream::Device(file) => (&*file).write_all(bytes),
        }
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // Waiting again for a stream that was given up would only delay the exit.
        static GIVEN_UP: [AtomicBool; 3] = [const { AtomicBool::new(false) }; 3];
        let given_up = match self {
            Stream::Stdout => &GIVEN_UP[0],
            Stream::Stderr => &GIVEN_UP[1],
            Stream::Device(_) => &GIVEN_UP[2],
        };
        if given_up.load(Ordering::Relaxed) {
            return Err(ErrorKind::TimedOut.into());
        }
        // A new copy for each write would have the system map its pages again, and stall every core.
        thread_local!(static SPARE: Cell<Vec<u8>> = const { Cell::new(Vec::new()) });
        let mut copy = SPARE.take();
        bytes.clone_into(&mut copy);
        let stream = self.clone();
        let sent =
            abandonable(move || stream.send(&copy).map(|()| copy)).map(|copy| SPARE.set(copy));
        given_up.store(sent.as_ref().is_err_and(is_abandoned), Ordering::Relaxed);
        sent.map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
