//! Standard output and standard error, without the panics of `println!`.

use std::io::Write;

use super::failure::{Outcome, is_silent, stdout_failure};
use super::stream::Stream;
use crate::Error;
use crate::language::{is_unprintable, tr};

pub(super) fn print(bytes: &[u8]) -> Outcome {
    Stream::Stdout.write_all(bytes).map_err(stdout_failure)
}

pub(super) fn complain(failure: &Error) {
    if !is_silent(failure) {
        say(tr!("error: {sentence}", sentence = failure));
    }
}

pub(super) fn note(quiet: bool, line: impl AsRef<str>) {
    if !quiet {
        say(line);
    }
}

/// One line on standard error. It may quote users' text, so control codes are taken out.
pub(super) fn say(line: impl AsRef<str>) {
    let line = line.as_ref().replace(is_unprintable, "\u{fffd}") + "\n";
    // There is nowhere left to report that this failed.
    let _ = Stream::Stderr.write_all(line.as_bytes());
}

/// Neither failure may hide the other.
pub(super) fn both(first: Outcome, second: Outcome) -> Outcome {
    match (first, second) {
        (Err(first), Err(second @ Error::Failed(_))) => {
            complain(&first);
            Err(second)
        }
        (first, second) => first.and(second),
    }
}
