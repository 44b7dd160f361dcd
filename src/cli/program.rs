//! From the process's arguments to its exit status.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::CommandFactory;
use clap::error::ErrorKind;

use super::commands::{answers, compare, merge, play};
use super::failure::{Failure, Outcome, stdout_failure};
use super::sample::resume;
use super::{bench, console, interrupt};
use crate::language::tr;
use crate::request::bots::Bots;
use crate::request::flags::{self, Cli, Command, complaint};
use crate::request::tables;

/// Runs the program on the process's arguments.
pub fn main() -> ExitCode {
    run(std::env::args_os().collect()).into()
}

/// Runs the program on these words, of which the first is its name, and gives its exit status.
pub fn run(words: Vec<OsString>) -> u8 {
    interrupt::listen();
    resume::remember(&words);
    crate::language::Wording::in_language(flags::language(&words)).apply(|| {
        let outcome = match flags::parse(&words) {
            Ok(command) => obey(&command),
            Err(error) => answer(error, &words),
        };
        let Err(failure) = outcome else { return 0 };
        console::complain(&failure);
        failure.status()
    })
}

fn obey(command: &Command) -> Outcome {
    let mut bots = Bots::default();
    if let Some(flags) = command.bots().filter(|flags| !flags.bot.is_empty()) {
        // Ending at once would leave the bots running.
        interrupt::defer();
        bots = bots.with_programs(flags, &interrupt::watch())?;
    }
    let notes = tables::notes(command);
    let note = |quiet| notes.iter().for_each(|note| console::note(quiet, note));
    match command {
        Command::Domino(flags) => play::domino(flags, &bots, &notes),
        Command::Truco(flags) => play::truco(flags, &bots, &notes),
        Command::Compare(flags) => compare::run(flags, &bots),
        Command::Advise(flags) => {
            answers::advise(flags, &bots).map(|()| note(flags.output().quiet))
        }
        Command::Solve(flags @ flags::SolveFlags::Truco { output, .. }) => {
            answers::solve(flags).map(|()| note(output.quiet))
        }
        Command::Check(flags) => answers::check(flags),
        Command::Merge(flags) => merge::run(flags),
        Command::Bench(flags) => bench::run(flags),
        Command::Completions { shell } => {
            // clap_complete panics if its writer fails, as a closed pipe would.
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Cli::command(), "simstats", &mut script);
            console::print(&script)
        }
    }
}

/// Prints the help that was asked for, or else says what is wrong with the flags.
fn answer(error: clap::Error, words: &[OsString]) -> Outcome {
    if !error.use_stderr() {
        return error.print().map_err(stdout_failure);
    }
    if error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
        error.render().to_string().lines().for_each(console::say);
        return Err(Failure::Usage(tr!("choose one of the commands above")));
    }
    Err(Failure::Usage(complaint::sentence(error, words)))
}
