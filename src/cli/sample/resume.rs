//! After a run has stopped early: keeps its games, and prints the command that goes on from them.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::sync::OnceLock;

use crate::Report;
use crate::cli::console;
use crate::cli::failure::Outcome;
use crate::cli::files::output;
use crate::cli::files::paths::free_name_beside;
use crate::counts::deal_score::SEQUENTIAL;
use crate::flags::Output;
use crate::language::{tr, translated};
use crate::questions::{Sample, Shell};
use crate::report::csv::Dialect;
use crate::report::span::{Span, seed_text};
use crate::text::proportion;

static TYPED: OnceLock<Vec<OsString>> = OnceLock::new();

/// Keeps the command as it was typed. Under Python, the process's own arguments start with more.
pub(in crate::cli) fn remember(words: &[OsString]) {
    TYPED.get_or_init(|| words.to_vec());
}

/// A checkpoint has been saved already. Without one, the games go beside the first `--output`.
pub(super) fn keep_partial(
    reports: &[Report],
    span: Span,
    sample: &Sample,
    output: &Output,
) -> Outcome {
    console::say(tr!(
        "Stopped after {games}; the report is partial.",
        games = sample.unit().counted(span.games)
    ));
    if reports[0].setup.has(SEQUENTIAL) {
        return output.files.first().map_or(Ok(()), |file| {
            keep_apart(&file.path, reports, output::dialect_of(output, &file.path))
        });
    }
    let mut added: Vec<OsString> = Vec::new();
    if sample.options.seed.is_none() {
        added.extend(["--seed".into(), seed_text(span.seed).into()]);
    }
    let path = match (&output.checkpoint, output.files.first()) {
        (Some(checkpoint), _) => checkpoint.clone(),
        (None, Some(file)) => {
            let path = free_name_beside(&file.path, "partial");
            output::save_csv(&path, reports, output::dialect_of(output, &path))?;
            let looks_like_a_flag = path.as_os_str().as_encoded_bytes().starts_with(b"-");
            let folder = Path::new(if looks_like_a_flag { "." } else { "" });
            added.extend(["--checkpoint".into(), folder.join(&path).into()]);
            path
        }
        (None, None) => {
            console::say(translated("With --checkpoint FILE, a stopped run can be resumed."));
            return Ok(());
        }
    };
    let caveat = if output.log.is_some() { translated(", without the log") } else { "" };
    console::say(tr!("It is saved in {path}. To go on{caveat}, run:", path = path.display()));
    let mut typed = TYPED.get().into_iter().flatten().cloned();
    let program = typed.next().unwrap_or_default();
    print_command(&program, &arguments_to_go_on(typed, added));
    Ok(())
}

/// For a run that cannot be resumed.
fn keep_apart(output: &Path, reports: &[Report], dialect: Dialect) -> Outcome {
    let path = free_name_beside(output, "partial");
    output::save_csv(&path, reports, dialect)?;
    console::say(tr!("It is saved in {path}.", path = path.display()));
    Ok(())
}

/// Windows has two shells that quote differently, and does not tell which one is at hand.
fn print_command(program: &OsStr, arguments: &[OsString]) {
    if !cfg!(windows) {
        return console::say(format!("  {}", Shell::Posix.command(program, arguments)));
    }
    console::say(translated("In cmd:"));
    console::say(format!("  {}", Shell::Cmd.command(program, arguments)));
    // Unlike cmd, PowerShell does not look for a program in the current folder.
    let whole_path = std::env::current_exe().map_or(program.into(), OsString::from);
    console::say(translated("In PowerShell:"));
    console::say(format!("  {}", Shell::PowerShell.command(&whole_path, arguments)));
}

/// The arguments as they were typed, with the flags `added`. A log cannot be resumed, and a new
/// one would replace it, so that is left out.
fn arguments_to_go_on(
    mut typed: impl Iterator<Item = OsString>,
    added: Vec<OsString>,
) -> Vec<OsString> {
    let (mut arguments, mut after_flags) = (Vec::new(), Vec::new());
    while let Some(word) = typed.next() {
        let text = word.to_string_lossy();
        let (flag, attached) =
            text.split_once('=').map_or((&*text, None), |(flag, value)| (flag, Some(value)));
        match flag {
            "--" => after_flags = [word].into_iter().chain(&mut typed).collect(),
            "--log" | "--precision" | "--confidence" => {
                let value =
                    attached.map(OsString::from).or_else(|| typed.next()).unwrap_or_default();
                // A fraction means the same in a batch file, which drops a percent sign.
                if let Some(share) =
                    proportion(&value.to_string_lossy()).filter(|_| flag != "--log")
                {
                    arguments.extend([flag.into(), share.to_string().into()]);
                }
            }
            _ => arguments.push(word),
        }
    }
    [arguments, added, after_flags].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn going_on(typed: &str) -> String {
        let added = vec!["--seed".into(), "1".into()];
        let arguments = arguments_to_go_on(typed.split(' ').map(OsString::from), added);
        arguments.join(OsStr::new(" ")).into_string().unwrap()
    }

    #[test]
    fn flags_are_added_before_the_end_of_flags() {
        assert_eq!(
            going_on("compare truco -o c.csv -- dealt thrifty"),
            "compare truco -o c.csv --seed 1 -- dealt thrifty"
        );
    }

    #[test]
    fn the_log_and_percent_signs_are_left_out() {
        assert_eq!(
            going_on("domino --log a --precision 0,1% --log=b --confidence=99% -o=c.csv"),
            "domino --precision 0.001 --confidence 0.99 -o=c.csv --seed 1"
        );
    }
}
