//! The commands, and the flags that only one of them has.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use super::output_file::{AnswerFile, Format};
use super::questions::{AdviseFlags, CheckFlags, SolveFlags};
use super::shared::{GameFlags, OutputFlags, RunFlags};
use super::table::{DominoTable, TrucoTable};
use super::{help, values};
use crate::game::matches::Score;
use crate::language::Language;
use crate::{Engine, domino, truco};

/// Plays millions of seeded domino and truco games, and reports the odds.
#[derive(Debug, Parser)]
#[command(name = "simstats", version, max_term_width = 100, after_help = help::MAIN)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// The language of all that people read. CSV and JSON never change with it
    #[arg(long, global = true, value_name = "en|pt-BR", help_heading = "Output")]
    lang: Option<Language>,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Play domino: win rates, blocked games and tie-breaks
    #[command(after_help = help::DOMINO, allow_negative_numbers = true)]
    Domino(DominoFlags),
    /// Play truco: win rates, tied tricks and manilhas
    #[command(after_help = help::TRUCO, allow_negative_numbers = true)]
    Truco(TrucoFlags),
    /// Rank strategies, playing each deal from both sides
    #[command(subcommand, after_help = help::COMPARE, disable_help_subcommand = true)]
    Compare(CompareFlags),
    /// What should I play? Advice from any position of a game
    #[command(subcommand, after_help = help::ADVISE, disable_help_subcommand = true)]
    Advise(AdviseFlags),
    /// Find perfect play for two at truco: should I play this mão de onze?
    #[command(subcommand, after_help = help::SOLVE, disable_help_subcommand = true)]
    Solve(SolveFlags),
    /// Is the shuffle rigged? Check another program's deals and games
    #[command(subcommand, after_help = help::CHECK, disable_help_subcommand = true)]
    Check(CheckFlags),
    /// Join, show or convert saved CSV reports
    #[command(after_help = help::MERGE)]
    Merge(MergeFlags),
    /// Measure how many games a second this computer plays
    #[command(after_help = help::BENCH, allow_negative_numbers = true)]
    #[cfg(feature = "cli")]
    Bench(BenchFlags),
    /// Print a script that completes simstats commands in a shell
    #[command(after_help = help::COMPLETIONS)]
    #[cfg(feature = "cli")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Debug, Args)]
pub(crate) struct DominoFlags {
    #[command(flatten)]
    pub table: DominoTable,
    /// Strategies by seat, repeated around the table: random, random-tile, heaviest, doubles,
    /// variety, search or expert
    #[arg(
        long,
        value_name = "A[,B…]",
        value_delimiter = ',',
        default_value = "random",
        help_heading = "Game"
    )]
    pub strategy: Vec<String>,
    /// Give tiles to seat 1, as in "6/6 6/5"; repeat it for the next seats, with 'any' to skip one
    #[arg(long, value_name = "PIECES", help_heading = "Game")]
    pub hand: Vec<domino::Hand>,
    #[command(flatten)]
    pub game: GameFlags,
}

#[derive(Debug, Args)]
pub(crate) struct TrucoFlags {
    #[command(flatten)]
    pub table: TrucoTable,
    /// Count every deal instead of sampling: two players, and strategies without randomness
    #[arg(long, help_heading = "Game")]
    #[arg(conflicts_with_all = ["games", "precision", "seed", "shard", "checkpoint", "log", "replay", "confidence"])]
    pub exact: bool,
    /// Strategies by seat, repeated around the table: dealt, random, strongest, thrifty, reckless,
    /// search or expert
    #[arg(
        long,
        value_name = "A[,B…]",
        value_delimiter = ',',
        default_value = "dealt",
        help_heading = "Game"
    )]
    pub strategy: Vec<String>,
    /// Give cards to seat 1, as in "4p 7c Ae" (o ouros, e espadas, c copas, p paus); repeat it for
    /// the next seats, with 'any' to skip one
    #[arg(long, value_name = "PIECES", help_heading = "Game")]
    pub hand: Vec<String>,
    #[command(flatten)]
    pub game: GameFlags,
}

#[derive(Debug, Subcommand)]
pub(crate) enum CompareFlags {
    /// Compare domino strategies, alone or, at a table of four, in pairs
    #[command(after_help = help::COMPARE, allow_negative_numbers = true)]
    Domino {
        /// Two or more of random, random-tile, heaviest, doubles, variety, search and expert
        #[arg(value_name = "STRATEGY", required = true)]
        strategies: Vec<String>,
        #[command(flatten)]
        table: DominoTable,
        #[command(flatten)]
        start: PairingFlags,
        #[command(flatten)]
        run: RunFlags,
    },
    /// Compare truco strategies, alone or in pairs
    #[command(after_help = help::COMPARE, allow_negative_numbers = true)]
    Truco {
        /// Two or more of dealt, random, strongest, thrifty, reckless, search and expert
        #[arg(value_name = "STRATEGY", required = true)]
        strategies: Vec<String>,
        #[command(flatten)]
        table: TrucoTable,
        #[command(flatten)]
        start: PairingFlags,
        #[command(flatten)]
        run: RunFlags,
    },
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Table")]
pub(crate) struct PairingFlags {
    /// With --match, start from this score, seat 1's side first; each strategy plays both sides of it
    #[arg(long, value_name = "5x3", value_parser = values::score)]
    pub score: Option<Score>,
    /// Stop as soon as every pairing has a winner, or else at --games
    #[arg(long, help_heading = "Run", conflicts_with_all = ["shard", "checkpoint", "precision"])]
    pub until_decided: bool,
}

impl CompareFlags {
    pub fn run(&self) -> &RunFlags {
        let (CompareFlags::Domino { run, .. } | CompareFlags::Truco { run, .. }) = self;
        run
    }
}

#[derive(Debug, Args)]
pub(crate) struct MergeFlags {
    /// CSV reports: shards, checkpoints or whole runs, also as a spreadsheet saves them; * and ? work in any shell
    #[arg(value_name = "REPORT", required = true)]
    pub reports: Vec<PathBuf>,
    /// Accept a run whose first or last games are missing
    #[arg(long)]
    pub partial: bool,
    #[command(flatten)]
    pub output: OutputFlags,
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
    /// Also save the result as .csv, for --baseline, or as .json
    #[arg(short, long, value_name = "FILE", value_parser = AnswerFile::parser())]
    pub output: Vec<AnswerFile>,
    /// Measure on one thread and on this many [default: all cores]
    #[arg(short = 'j', long, value_name = "N", value_parser = values::threads)]
    pub threads: Option<usize>,
    /// Measure only this engine [default: each that this CPU has]
    #[arg(long, value_name = "NAME")]
    pub engine: Option<Engine>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}
