//! From a command's words to one resolved value. Nothing beyond knows of flags.

use std::ffi::OsString;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Args, FromArgMatches};

use super::commands::{
    AdviseCommands, Asked, BenchFlags, CheckCommands, Cli, Commands, CompareCommands,
    ReviewCommands, SolveCommands,
};
use super::complaint::has_loose_draw;
use super::output::Output;
use super::{everyday, wording};
use crate::language::Language;
use crate::questions::Question;

pub(crate) enum Invocation {
    Ask(Box<Question>, Output),
    Bench(BenchFlags, Output),
    Completions(String),
    Spread { shards: u64, words: Vec<OsString> },
}

pub(crate) fn parse(words: &[OsString]) -> Result<Invocation, clap::Error> {
    if has_loose_draw(words) {
        return Err(clap::Error::new(ErrorKind::NoEquals));
    }
    let matches = match wording::command().try_get_matches_from(words) {
        Err(help) if help.kind() == ErrorKind::DisplayHelp && !words.contains(&"help".into()) => {
            everyday::shortened(wording::command(), "").try_get_matches_from(words)?
        }
        matches => matches?,
    };
    Ok(match Cli::from_arg_matches(&matches)?.command {
        Commands::Domino(asked) => ask(asked, Question::Domino),
        Commands::Truco(asked) => ask(asked, Question::Truco),
        Commands::Compare(CompareCommands::Domino(asked)) => ask(asked, Question::CompareDomino),
        Commands::Compare(CompareCommands::Truco(asked)) => ask(asked, Question::CompareTruco),
        Commands::Advise(AdviseCommands::Domino(asked)) => ask(asked, Question::AdviseDomino),
        Commands::Advise(AdviseCommands::Truco(asked)) => ask(asked, Question::AdviseTruco),
        Commands::Review(ReviewCommands::Domino(asked)) => ask(asked, Question::ReviewDomino),
        Commands::Review(ReviewCommands::Truco(asked)) => ask(asked, Question::ReviewTruco),
        Commands::Solve(SolveCommands::Truco(asked)) => ask(asked, Question::Solve),
        Commands::Check(CheckCommands::Domino(asked)) => ask(asked, Question::CheckDomino),
        Commands::Check(CheckCommands::Truco(asked)) => ask(asked, Question::CheckTruco),
        Commands::Merge(asked) => ask(asked, Question::Merge),
        Commands::Bench(asked) => Invocation::Bench(asked.question, asked.output.into()),
        Commands::Spread { shards, words } => Invocation::Spread { shards, words },
        Commands::Completions { shell } => Invocation::Completions(shell),
    })
}

/// The command's words, and then each flag that is given, by its long name and with its values, as in
/// `--output=a.csv`. So `-qo a.csv` is two words.
pub(crate) fn spelled_out(words: &[OsString]) -> Result<Vec<(String, OsString)>, clap::Error> {
    let root = wording::built();
    let all = root.clone().try_get_matches_from(words)?;
    let (mut command, mut matches) = (&root, &all);
    let mut spelled = Vec::new();
    while let Some((name, below)) = matches.subcommand() {
        (command, matches) = (command.find_subcommand(name).expect("it was matched"), below);
        spelled.push((String::new(), name.into()));
    }
    for flag in command.get_arguments() {
        let id = flag.get_id().as_str();
        if !matches.ids().any(|it| it == id)
            || matches.value_source(id) != Some(ValueSource::CommandLine)
        {
            continue;
        }
        let long = flag.get_long().unwrap_or_default();
        for value in matches.get_raw(id).into_iter().flatten() {
            let word = match (long, flag.get_action().takes_values()) {
                ("", _) => value.into(),
                (_, true) => OsString::from_iter([format!("--{long}=").as_ref(), value]),
                (_, false) => format!("--{long}").into(),
            };
            spelled.push((long.into(), word));
        }
    }
    Ok(spelled)
}

fn ask<Q: Args, O: Args + Into<Output>>(asked: Asked<Q, O>, kind: fn(Q) -> Question) -> Invocation {
    Invocation::Ask(Box::new(kind(asked.question)), asked.output.into())
}

/// The language is needed before the other flags are read, to say what is wrong with them.
pub(crate) fn language(words: &[OsString]) -> Option<Language> {
    let words: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
    let tag = |index: usize| match words[index].strip_prefix("--lang")? {
        "" => words.get(index + 1)?.parse().ok(),
        rest => rest.strip_prefix('=')?.parse().ok(),
    };
    (0..words.len()).rev().find_map(tag)
}
