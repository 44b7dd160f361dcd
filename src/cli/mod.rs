//! The `simstats` program. Only this part prints, touches files, hears signals or exits.

mod bench;
mod checkpoint;
mod compare;
mod console;
mod failure;
mod files;
mod flags;
mod interrupt;
mod log_file;
mod merge;
mod output;
mod play;
mod progress;
mod replay;
mod resume;
mod sample;
mod tables;
mod values;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use failure::{Failure, Outcome};
use flags::{Cli, Command};
pub(crate) use resume::quoted;

/// Runs the program on the process's arguments.
pub fn main() -> ExitCode {
    interrupt::listen();
    let outcome = match Cli::try_parse() {
        Ok(cli) => run(cli.command),
        Err(error) => failure::from_clap(&error),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn run(command: Command) -> Outcome {
    match command {
        Command::Domino(flags) => play::domino(&flags),
        Command::Truco(flags) => play::truco(&flags),
        Command::Compare(flags) => compare::run(&flags),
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
