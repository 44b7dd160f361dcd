//! From a command's words to its flags, and what all commands can be asked.

use std::ffi::OsString;

use clap::Parser;

use super::commands::{Cli, Command};
use super::complaint::has_loose_draw;
use super::questions::SolveFlags;
use super::shared::{BotFlags, OutputFlags, RunFlags};
use crate::language::Language;
use crate::report::csv::Dialect;

pub(crate) fn parse(words: &[OsString]) -> Result<Command, clap::Error> {
    if has_loose_draw(words) {
        return Err(clap::Error::new(clap::error::ErrorKind::NoEquals));
    }
    Cli::try_parse_from(words).map(|cli| cli.command)
}

/// The language is needed before the other flags are read, to say what is wrong with them.
pub(crate) fn language(words: &[OsString]) -> Language {
    let words: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
    let tag = |index: usize| match words[index].strip_prefix("--lang")? {
        "" => words.get(index + 1)?.parse().ok(),
        rest => rest.strip_prefix('=')?.parse().ok(),
    };
    (0..words.len()).rev().find_map(tag).unwrap_or_default()
}

impl Command {
    pub fn bots(&self) -> Option<&BotFlags> {
        match self {
            Command::Advise(flags) => Some(flags.bots()),
            _ => self.run().map(|run| &run.bots),
        }
    }

    pub fn names_output(&self) -> bool {
        let logs = match self {
            Command::Domino(flags) => flags.game.log.is_some(),
            Command::Truco(flags) => flags.game.log.is_some(),
            _ => false,
        };
        logs || self.run().is_some_and(|run| run.checkpoint.is_some()) || self.outputs().0 > 0
    }

    pub fn dialect(&self) -> Dialect {
        self.outputs().1
    }

    fn run(&self) -> Option<&RunFlags> {
        match self {
            Command::Domino(flags) => Some(&flags.game.run),
            Command::Truco(flags) => Some(&flags.game.run),
            Command::Compare(flags) => Some(flags.run()),
            _ => None,
        }
    }

    /// How many files it names, and the dialect of its CSV.
    fn outputs(&self) -> (usize, Dialect) {
        let of_reports = |flags: &OutputFlags| (flags.output.len(), flags.dialect());
        let answer = match self {
            Command::Advise(flags) => flags.output(),
            Command::Solve(SolveFlags::Truco { output, .. }) => output,
            Command::Check(flags) => &flags.logs().output,
            Command::Merge(flags) => return of_reports(&flags.output),
            _ => return self.run().map_or((0, Dialect::Plain), |run| of_reports(&run.output)),
        };
        (answer.output.len(), answer.dialect())
    }
}
