//! From the process's arguments to its exit status.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::error::ErrorKind;

use super::ask::ask;
use super::failure::{Outcome, status, stdout_failure};
use super::locale::Languages;
use super::sample::resume;
use super::{bench, console, interrupt};
use crate::Error;
use crate::error::invalid;
use crate::flags::{
    Invocation, complaint, {self},
};
use crate::language::Wording;

/// Runs the program on the process's arguments.
pub fn main() -> ExitCode {
    run(std::env::args_os().collect()).into()
}

/// Runs the program on these words, of which the first is its name, and gives its exit status.
pub fn run(words: Vec<OsString>) -> u8 {
    interrupt::listen();
    resume::remember(&words);
    let languages = Languages::new(flags::language(&words));
    Wording::in_language(languages.work).apply(|| {
        let outcome = match flags::parse(&words) {
            Ok(Invocation::Ask(question, output)) => ask(*question, &output, languages),
            Ok(Invocation::Bench(flags, output)) => bench::run(&flags, &output).map(|()| 0),
            Ok(Invocation::Completions(shell)) => print_completions(&shell).map(|()| 0),
            Ok(Invocation::Spread { shards, words }) => {
                super::spread::run(shards, words).map(|()| 0)
            }
            Err(error) => answer(error, &words).map(|()| 0),
        };
        outcome.inspect_err(console::complain).unwrap_or_else(|error| status(&error))
    })
}

fn print_completions(shell: &str) -> Outcome {
    let shell: clap_complete::Shell = shell.parse().map_err(Error::invalid)?;
    // clap_complete panics if its writer fails, as a closed pipe would.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut flags::wording::command(), "simstats", &mut script);
    console::print(&script)
}

/// Prints the help that was asked for, or else says what is wrong with the flags.
fn answer(error: clap::Error, words: &[OsString]) -> Outcome {
    if !error.use_stderr() {
        return error.print().map_err(stdout_failure);
    }
    if error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
        error.render().to_string().lines().for_each(console::say);
        return Err(invalid!("choose one of the commands above"));
    }
    Err(Error::invalid(complaint::sentence(&error, words)))
}
