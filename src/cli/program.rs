//! From the process's arguments to its exit status.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use super::commands::{advise, check, compare, merge, play, solve};
use super::failure::Outcome;
use super::flags::{Cli, Command, complaint};
use super::{bench, console, interrupt};

/// Runs the program on the process's arguments.
pub fn main() -> ExitCode {
    interrupt::listen();
    let words: Vec<OsString> = std::env::args_os().collect();
    let outcome = match Cli::try_parse_from(&words) {
        Ok(cli) => run(cli.command),
        Err(error) => complaint::answer(error, &words),
    };
    let Err(failure) = outcome else { return ExitCode::SUCCESS };
    console::complain(&failure);
    ExitCode::from(failure.status())
}

fn run(command: Command) -> Outcome {
    match command {
        Command::Domino(flags) => play::domino(&flags),
        Command::Truco(flags) => play::truco(&flags),
        Command::Compare(flags) => compare::run(&flags),
        Command::Advise(flags) => advise::run(&flags),
        Command::Solve(flags) => solve::run(&flags),
        Command::Check(flags) => check::run(&flags),
        Command::Merge(flags) => merge::run(&flags),
        Command::Bench(flags) => bench::run(&flags),
        Command::Completions { shell } => {
            // clap_complete panics if its writer fails, as a closed pipe would.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "simstats", &mut script);
            console::print(&script)
        }
    }
}
