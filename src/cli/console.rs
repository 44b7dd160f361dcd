//! Standard output and standard error, without the panics of `println!`.

use std::io::{self, Write};

use super::failure::{Failure, Outcome, explained};

pub(super) fn print(bytes: &[u8]) -> Outcome {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes).and_then(|()| stdout.flush()).map_err(failure)
}

pub(super) fn failure(cause: io::Error) -> Failure {
    match cause.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::Failed(format!("cannot write to standard output: {}", explained(&cause))),
    }
}

pub(super) fn complain(failure: &Failure) {
    if let Failure::Usage(sentence) | Failure::Failed(sentence) = failure {
        say(format!("error: {sentence}"));
    }
}

/// One line on standard error. It may quote users' text, so control codes are taken out.
pub(super) fn say(line: impl AsRef<str>) {
    // There is nowhere left to report that this failed.
    let _ = writeln!(io::stderr(), "{}", line.as_ref().replace(char::is_control, "\u{fffd}"));
}
