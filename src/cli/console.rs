//! Standard output and standard error: writes that never panic, the language of each stream, and
//! the message and exit status of an error.

use std::cell::Cell;
use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind, IsTerminal, Write, stderr, stdout};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use simstats_core::{Error, Language, Result, failed, is_unprintable, tr, translated};

use crate::cli::interrupt::{INTERRUPTED, interruptible, is_abandoned, is_requested};
use crate::translation::parse_language;

/// Writes `bytes` to standard output.
pub(super) fn print(bytes: &[u8]) -> Result {
    Stream::Stdout.write_all(bytes).map_err(stdout_failure)
}

/// Prints an error on standard error, unless it [`is_silent`].
pub(super) fn print_error(failure: &Error) {
    if !is_silent(failure) {
        say(tr!("error: {sentence}", sentence = failure));
    }
}

/// Prints a line on standard error, unless `--quiet` was given.
pub(super) fn note(quiet: bool, line: impl AsRef<str>) {
    if !quiet {
        say(line);
    }
}

/// Prints a line on standard error. Control codes are replaced, since the line may quote a user's
/// text.
pub(super) fn say(line: impl AsRef<str>) {
    let line = line.as_ref().replace(is_unprintable, "\u{fffd}") + "\n";
    // There is nowhere left to report that this failed.
    let _ = Stream::Stderr.write_all(line.as_bytes());
}

/// Combines the results of two steps, and returns the first error. If both failed and the second
/// error is `Error::Failed`, it prints the first and returns the second, so that neither is hidden.
pub(super) fn both(first: Result, second: Result) -> Result {
    match (first, second) {
        (Err(first), Err(second @ Error::Failed(_))) => {
            print_error(&first);
            Err(second)
        }
        (first, second) => first.and(second),
    }
}

/// Whether an error needs no message. That holds for `Error::Stopped`, which comes from a signal or
/// a closed pipe, and for a bot's failure after a signal, since the signal killed the bot.
pub(super) fn is_silent(error: &Error) -> bool {
    *error == Error::Stopped || (matches!(error, Error::Bot { .. }) && is_requested())
}

/// Whether an error means that the reader of standard output has closed the pipe. That is
/// `Error::Stopped` when no signal has come.
pub(super) fn is_closed_pipe(error: &Error) -> bool {
    *error == Error::Stopped && !is_requested()
}

/// The exit status for an error.
pub(super) fn status(error: &Error) -> u8 {
    match error {
        Error::Invalid(_) => 2,
        _ if is_closed_pipe(error) => 0,
        _ if is_silent(error) => INTERRUPTED,
        _ => 1,
    }
}

/// The error for a failed write to `path`, with what the user can do about it.
pub(super) fn write_failure(path: &Path, cause: &io::Error) -> Error {
    use ErrorKind::*;

    let cause = match cause.kind() {
        _ if is_abandoned(cause) => return Error::Stopped,
        StorageFull | QuotaExceeded => {
            tr!("the disk is full; free some space, or write to another disk")
        }
        NotFound | NotADirectory => tr!("its folder does not exist; create it, or choose another"),
        PermissionDenied | ReadOnlyFilesystem => {
            tr!("permission denied; close any program that has it open, or choose another place")
        }
        IsADirectory => tr!("it is a folder; name a file"),
        _ => cause.to_string(),
    };
    failed!("cannot write {path}: {cause}", path = path.display())
}

/// The error for a failed write to standard output. A closed pipe gives `Error::Stopped`, which
/// prints no message.
pub(super) fn stdout_failure(cause: io::Error) -> Error {
    match cause.kind() {
        ErrorKind::BrokenPipe => Error::Stopped,
        _ => write_failure(Path::new(translated("to standard output")), &cause),
    }
}

/// An output that cannot be replaced atomically: a standard stream, a pipe or a device. Its reader
/// may block for ever, so a write is abandoned soon after a signal.
#[derive(Clone)]
pub(super) enum Stream {
    Stdout,
    Stderr,
    Device(Arc<File>),
}

impl Stream {
    /// Opens a pipe or a device. It appends, since a path such as `/dev/fd/3` may lead to a file
    /// that the shell opened with `>>`.
    pub fn open(path: PathBuf) -> io::Result<Stream> {
        // Opening a FIFO blocks until it has a reader.
        let file = interruptible(move || OpenOptions::new().append(true).open(path))?;
        Ok(Stream::Device(Arc::new(file)))
    }

    fn send(self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Stream::Stdout => stdout().write_all(bytes).and_then(|()| stdout().flush()),
            Stream::Stderr => stderr().write_all(bytes),
            Stream::Device(file) => (&*file).write_all(bytes),
        }
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // Once a blocked write has been abandoned, later writes to that stream fail at once, so
        // that they do not delay the exit.
        static GIVEN_UP: [AtomicBool; 3] = [const { AtomicBool::new(false) }; 3];
        let given_up = match self {
            Stream::Stdout => &GIVEN_UP[0],
            Stream::Stderr => &GIVEN_UP[1],
            Stream::Device(_) => &GIVEN_UP[2],
        };
        if given_up.load(Ordering::Relaxed) {
            return Err(ErrorKind::TimedOut.into());
        }
        // The buffer is reused: a new one for each write would have the system map its pages again,
        // which stalls every core.
        thread_local!(static SPARE: Cell<Vec<u8>> = const { Cell::new(Vec::new()) });
        let mut copy = SPARE.take();
        bytes.clone_into(&mut copy);
        let stream = self.clone();
        let sent = interruptible(move || stream.send(&copy).map(|()| copy));
        given_up.store(sent.as_ref().is_err_and(is_abandoned), Ordering::Relaxed);
        SPARE.set(sent?);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The language of each output. A terminal gets the system's language. All other output follows
/// `--lang` alone, so that a script gives the same bytes on every computer.
#[derive(Clone, Copy)]
pub(super) struct Languages {
    /// The language of texts that are made while the command runs, which may go to standard output
    /// or standard error.
    pub work: Language,
    /// The language of a report on standard output.
    pub printed: Language,
    /// The language of files.
    pub files: Language,
}

impl Languages {
    pub fn new(asked: Option<Language>) -> Languages {
        let of_system =
            || parse_language(&stdout().is_terminal().then(sys_locale::get_locale)??).ok();
        let printed = asked.or_else(of_system).unwrap_or_default();
        let files = asked.unwrap_or_default();
        Languages { work: if stderr().is_terminal() { printed } else { files }, printed, files }
    }
}

/// Whether the user's region writes a decimal comma. Excel follows this setting, whatever the
/// language of Windows.
#[cfg(windows)]
pub(super) fn has_decimal_comma() -> bool {
    let region = windows_registry::CURRENT_USER.open(r"Control Panel\International");
    region.and_then(|region| region.get_string("sDecimal")).is_ok_and(|mark| mark == ",")
}

/// Whether the user's locale writes a decimal comma, judged by its name, since its data need not be
/// installed. The lists follow Unicode's CLDR.
#[cfg(not(windows))]
pub(super) fn has_decimal_comma() -> bool {
    const LANGUAGES: &str = "af az be bg bs ca cs da de el es et eu fi fr gl hr hu hy id is it ka kk \
        lt lv mk nb nl nn no pl pt ro ru sk sl sq sr sv tr uk uz vi";
    const EXCEPTIONS: &str =
        "de_CH de_LI it_CH es_CU es_DO es_GT es_HN es_MX es_NI es_PA es_PE es_PR es_SV es_US";
    let set = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    let locale = ["LC_ALL", "LC_NUMERIC", "LANG"].into_iter().find_map(set);
    let locale = locale.or_else(sys_locale::get_locale).unwrap_or_default().replace('-', "_");
    let language = locale.split(['_', '.', '@']).next();
    LANGUAGES.split(' ').any(|known| Some(known) == language)
        && !EXCEPTIONS.split(' ').any(|known| locale.starts_with(known))
}
