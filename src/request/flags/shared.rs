//! The flags that several commands share.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::output_file::{Format, OutputFile};
use super::values::{self, Precision, Shard, Which};
use crate::Engine;
use crate::game::matches::Score;
use crate::report::Confidence;
use crate::report::csv::Dialect;

#[derive(Debug, Args)]
#[command(next_help_heading = "Game")]
pub(crate) struct GameFlags {
    /// With --match, start from this score, seat 1's side first
    #[arg(long, value_name = "5x3", value_parser = values::score)]
    pub score: Option<Score>,
    /// Write every game as a CSV row; '-' prints them in place of the report
    #[arg(long, value_name = "FILE", conflicts_with = "checkpoint")]
    pub log: Option<PathBuf>,
    /// Tell one game move by move: its number, or a report row such as ending=shared for the first
    /// game that counts there. Needs --seed
    #[arg(long, value_name = "WHICH", value_parser = values::which)]
    #[arg(conflicts_with_all = ["output", "log", "shard", "checkpoint", "format"])]
    pub replay: Option<Which>,
    #[command(flatten)]
    pub run: RunFlags,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Run")]
pub(crate) struct RunFlags {
    /// How many games, matches or compared deals, as in 50000, 10k, 1.5M or 2B [default: 1M]
    #[arg(short = 'n', long, value_name = "N", value_parser = values::count)]
    pub games: Option<u64>,
    /// Instead of --games, play enough for rates this precise (±), as in 0.1%
    #[arg(long, value_name = "P", value_parser = values::precision, conflicts_with = "games")]
    pub precision: Option<Precision>,
    /// The same seed gives the same games, on any computer [default: a fresh one]
    #[arg(long, value_name = "S", value_parser = values::seed)]
    pub seed: Option<u64>,
    /// How many threads play, up to 8 for each core [default: one for each core]
    #[arg(short = 'j', long, value_name = "N", value_parser = values::threads)]
    pub threads: Option<usize>,
    /// auto, scalar, or an instruction set: sse4.2, avx2, avx512, neon. It never changes a result
    #[arg(long, value_name = "NAME", default_value = "auto")]
    pub engine: Engine,
    /// Play only the K-th of N equal parts, for 'simstats merge' to join. Needs --seed
    #[arg(long, value_name = "K/N", value_parser = values::shard)]
    pub shard: Option<Shard>,
    /// Save the run here every few seconds, and go on from it if it exists
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,
    /// Show no progress, speed or notes
    #[arg(short, long)]
    pub quiet: bool,
    #[command(flatten)]
    pub bots: BotFlags,
    #[command(flatten)]
    pub output: OutputFlags,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct OutputFlags {
    /// What standard output gets [default: table]
    #[arg(long, value_enum, ignore_case = true)]
    pub format: Option<Format>,
    /// Also write a .csv, .json, .xlsx or .html file; may be repeated
    #[arg(short, long, value_name = "FILE", value_parser = OutputFile::parser())]
    pub output: Vec<OutputFile>,
    /// Write CSV for Brazilian and most European spreadsheets: 0,25 and ; between fields
    #[arg(long)]
    pub decimal_comma: bool,
    /// The confidence of the intervals, as in 99% or 0.99 [default: 95%]
    #[arg(long, value_name = "C", value_parser = values::confidence)]
    pub confidence: Option<Confidence>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Bots")]
pub(crate) struct BotFlags {
    /// Make a program a strategy, as in mine="python3 bot.py"; may be repeated. It reads a line of
    /// JSON, and prints one of its "options"
    #[arg(long, value_name = "NAME=COMMAND", value_parser = values::bot)]
    pub bot: Vec<(String, String)>,
    /// How long a bot may take over one answer
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, default_value = "10")]
    pub bot_timeout: Duration,
}

impl OutputFlags {
    pub fn dialect(&self) -> Dialect {
        if self.decimal_comma { Dialect::DecimalComma } else { Dialect::Plain }
    }
}
