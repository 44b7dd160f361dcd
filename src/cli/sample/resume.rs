//! After a run has stopped early: keeps its games, and prints the command that goes on from them.

use std::path::{Path, PathBuf};

use crate::Report;
use crate::cli::console;
use crate::cli::failure::Outcome;
use crate::cli::files::output;
use crate::cli::flags::RunFlags;
use crate::cli::shell::quoted;
use crate::report::span::{Span, seed_text};
use crate::text::{counted, join};

/// A checkpoint has been saved already. Without one, the games go beside the first `--output`.
pub(super) fn keep_partial(
    reports: &[Report],
    span: Span,
    unit: &str,
    flags: &RunFlags,
    has_log: bool,
) -> Outcome {
    let games = counted(span.games, unit);
    console::say(format!("Stopped after {games}; the report is partial."));
    let mut words = arguments_without_log();
    if flags.seed.is_none() {
        words.extend(["--seed".into(), seed_text(span.seed)]);
    }
    let path = match (&flags.checkpoint, flags.output.output.first()) {
        (Some(checkpoint), _) => checkpoint.clone(),
        (None, Some(file)) => {
            let path = free_name_beside(&file.path);
            output::write_csv(&path, reports, flags.output.dialect())?;
            words.extend(["--checkpoint".into(), path.display().to_string()]);
            path
        }
        (None, None) => {
            console::say("With --checkpoint FILE, a stopped run can be resumed.");
            return Ok(());
        }
    };
    let caveat = if has_log { ", without the log" } else { "" };
    console::say(format!("It is saved in {}. To go on{caveat}, run:", path.display()));
    console::say(format!("  {}", join(words.iter().map(|word| quoted(word)), " ")));
    Ok(())
}

/// A log cannot be resumed, and a new one would replace it.
fn arguments_without_log() -> Vec<String> {
    let mut words: Vec<String> =
        std::env::args_os().map(|word| word.to_string_lossy().into()).collect();
    if let Some(place) = words.iter().position(|word| word == "--log") {
        words.drain(place..words.len().min(place + 2));
    }
    words.retain(|word| !word.starts_with("--log="));
    words
}

/// `name.partial.csv`, or `name.partial-2.csv` and so on: an earlier one may hold more games.
fn free_name_beside(output: &Path) -> PathBuf {
    let (mut path, mut number) = (output.with_extension("partial.csv"), 1);
    while path.symlink_metadata().is_ok() {
        number += 1;
        path = output.with_extension(format!("partial-{number}.csv"));
    }
    path
}
