//! The commands: each is a question, and the flags of its output.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Arg, Args, Parser, Subcommand, ValueEnum};

use super::help;
use super::output::{OutputFlags, RunFlags};
use crate::language::Language;
use crate::questions::{
    Advise, AdviseTruco, Check, Compare, DominoTable, Merge, Review, ReviewTruco, Simulate,
    SimulateTruco, Solve, TrucoTable, values,
};
use crate::{Engine, domino, truco};

/// Plays millions of seeded domino and truco games, and reports the odds.
#[derive(Debug, Parser)]
#[command(name = "simstats", version, max_term_width = 100, after_help = help::MAIN)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(super) command: Commands,
    /// The language of all that people read. CSV and JSON never change with it
    #[arg(long, global = true, value_name = "en|pt-BR", help_heading = "Output")]
    lang: Option<Language>,
}

#[derive(Debug, Args)]
pub(super) struct Asked<Q: Args, O: Args = OutputFlags<false>> {
    #[command(flatten)]
    pub question: Q,
    #[command(flatten)]
    pub output: O,
}

#[derive(Debug, Subcommand)]
pub(super) enum Commands {
    /// Play domino: win rates, blocked games and tie-breaks
    #[command(after_help = help::DOMINO, allow_negative_numbers = true, mut_arg("replay", only_printed))]
    Domino(Asked<Simulate<DominoTable>, RunFlags>),
    /// Play truco: win rates, tied tricks and manilhas
    #[command(after_help = help::TRUCO, allow_negative_numbers = true, mut_arg("replay", only_printed), mut_arg("exact", never_resumed))]
    Truco(Asked<SimulateTruco, RunFlags>),
    /// Rank strategies, playing each deal from both sides
    #[command(subcommand, after_help = help::COMPARE, disable_help_subcommand = true)]
    Compare(CompareCommands),
    /// What should I play? Advice from any position of a game
    #[command(subcommand, after_help = help::ADVISE, disable_help_subcommand = true)]
    Advise(AdviseCommands),
    /// Where did I go wrong? Judge each choice of a game, or of a log
    #[command(subcommand, after_help = help::REVIEW, disable_help_subcommand = true)]
    Review(ReviewCommands),
    /// Find perfect play for two at truco: what to lead, and when to call
    #[command(subcommand, after_help = help::SOLVE, disable_help_subcommand = true)]
    Solve(SolveCommands),
    /// Is the shuffle rigged? Check another program's deals and games
    #[command(subcommand, after_help = help::CHECK, disable_help_subcommand = true)]
    Check(CheckCommands),
    /// Join, show or convert saved CSV reports
    #[command(after_help = help::MERGE)]
    Merge(Asked<Merge, OutputFlags<true>>),
    /// Measure how many games a second this computer plays
    #[command(after_help = help::BENCH, allow_negative_numbers = true)]
    Bench(Asked<BenchFlags>),
    /// For scripts/slurm_submit.sh: part a run's flags into those of its shards and of their merge
    #[command(hide = true)]
    Spread {
        shards: u64,
        #[arg(last = true)]
        words: Vec<OsString>,
    },
    /// Print a script that completes simstats commands in a shell
    #[command(after_help = help::COMPLETIONS)]
    Completions {
        /// The shell
        #[arg(value_parser = ["bash", "elvish", "fish", "powershell", "zsh"])]
        shell: String,
    },
}

#[derive(Debug, Subcommand)]
pub(super) enum CompareCommands {
    /// Compare domino strategies, alone or, at a table of four, in pairs
    #[command(after_help = help::COMPARE, allow_negative_numbers = true, mut_arg("until_decided", never_resumed))]
    Domino(Asked<Compare<DominoTable>, RunFlags>),
    /// Compare truco strategies, alone or in pairs
    #[command(after_help = help::COMPARE, allow_negative_numbers = true, mut_arg("until_decided", never_resumed))]
    Truco(Asked<Compare<TrucoTable>, RunFlags>),
}

#[derive(Debug, Subcommand)]
pub(super) enum AdviseCommands {
    /// Which tile to lay
    #[command(after_help = help::ADVISE, allow_negative_numbers = true)]
    Domino(Asked<Advise<DominoTable>>),
    /// Which card to play, and whether to accept, raise or concede
    #[command(after_help = help::ADVISE, allow_negative_numbers = true)]
    Truco(Asked<AdviseTruco>),
}

#[derive(Debug, Subcommand)]
pub(super) enum ReviewCommands {
    /// Review games of domino
    #[command(after_help = help::REVIEW, allow_negative_numbers = true)]
    Domino(Asked<Review<DominoTable>>),
    /// Review hands of truco
    #[command(after_help = help::REVIEW, allow_negative_numbers = true)]
    Truco(Asked<ReviewTruco>),
}

#[derive(Debug, Subcommand)]
pub(super) enum SolveCommands {
    /// Perfect play for two: one hand, one score, or with --match alone all of them
    #[command(after_help = help::SOLVE, allow_negative_numbers = true)]
    Truco(Asked<Solve>),
}

#[derive(Debug, Subcommand)]
pub(super) enum CheckCommands {
    /// Check a log of domino. The table's size comes from the file
    #[command(after_help = help::CHECK, allow_negative_numbers = true)]
    Domino(Asked<Check<DominoTable>>),
    /// Check a log of truco. The table's size comes from the file
    #[command(after_help = help::CHECK, allow_negative_numbers = true)]
    Truco(Asked<Check<TrucoTable>>),
}

fn only_printed(flag: Arg) -> Arg {
    flag.conflicts_with_all(["output", "format", "checkpoint"])
}

fn never_resumed(flag: Arg) -> Arg {
    flag.conflicts_with("checkpoint")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum GameName {
    Domino,
    Truco,
}

impl GameName {
    pub fn name(self) -> &'static str {
        match self {
            GameName::Domino => domino::NAME,
            GameName::Truco => truco::NAME,
        }
    }
}

#[derive(Debug, Args)]
pub(crate) struct BenchFlags {
    /// Measure only this game
    pub game: Option<GameName>,
    /// Also measure strategies, matches, drawing, the log, the bots and advice, on the engine that plays them
    #[arg(long)]
    pub all: bool,
    /// Set a saved result beside this one, and say which differences exceed the noise
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,
    /// Measure on one thread and on this many [default: all cores]
    #[arg(short = 'j', long, value_name = "N", value_parser = values::threads)]
    pub threads: Option<usize>,
    /// Measure only this engine [default: each that this CPU has]
    #[arg(long, value_name = "NAME")]
    pub engine: Option<Engine>,
}
