//! How a command ends badly: one sentence and an exit status.

use std::process::ExitCode;

use clap::error::ErrorKind;

use super::console;
use crate::Error;

pub(super) type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub(super) enum Failure {
    /// Bad flags or values.
    Usage(String),
    Failed(String),
    /// Ctrl-C or SIGTERM. What was saved has been said already.
    Interrupted,
    /// The reader of standard output has all that it wants.
    ClosedPipe,
}

pub(super) const INTERRUPTED: u8 = 130;

impl Failure {
    pub fn report(self) -> ExitCode {
        let (status, sentence) = match self {
            Failure::Usage(sentence) => (2, Some(sentence)),
            Failure::Failed(sentence) => (1, Some(sentence)),
            Failure::Interrupted => (INTERRUPTED, None),
            Failure::ClosedPipe => (0, None),
        };
        if let Some(sentence) = sentence {
            console::say(format!("error: {sentence}"));
        }
        ExitCode::from(status)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        match error {
            Error::Invalid(sentence) => Failure::Usage(sentence),
            other => Failure::Failed(other.to_string()),
        }
    }
}

/// Prints the help that was asked for, or cuts clap's complaint down to one line.
pub(super) fn from_clap(error: &clap::Error) -> Outcome {
    if !error.use_stderr() {
        return error.print().map_err(console::failure);
    }
    let text = error.render().to_string();
    if error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
        text.lines().for_each(console::say);
        return Err(Failure::Usage("choose one of the commands above".into()));
    }
    let paragraphs = text.trim_start_matches("error: ").split("\n\n");
    let complaint =
        paragraphs.take_while(|it| !it.starts_with("Usage:") && !it.starts_with("For more"));
    let lines = complaint.map(|paragraph| crate::text::join(paragraph.split_whitespace(), " "));
    Err(Failure::Usage(crate::text::join(lines, "; ")))
}
