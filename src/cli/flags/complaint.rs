//! What clap has to say, as help or as one sentence.

use clap::error::ErrorKind;

use crate::cli::console;
use crate::cli::failure::{Failure, Outcome};
use crate::text::join;

/// Prints the help that was asked for, or cuts clap's complaint down to one line.
pub(in crate::cli) fn answer(error: &clap::Error) -> Outcome {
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
        paragraphs.take_while(|text| !text.starts_with("Usage:") && !text.starts_with("For more"));
    let lines = complaint.map(|paragraph| join(paragraph.split_whitespace(), " "));
    Err(Failure::Usage(join(lines, "; ")))
}
