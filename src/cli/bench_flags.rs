//! The flags of `simstats bench`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;
use simstats_core::{Engine, Pool, proportion, tr};

use crate::flags;
use crate::questions::values;

#[derive(Args)]
pub(crate) struct BenchFlags {
    /// Measure only this game
    #[arg(value_parser = [simstats_domino::rules::NAME, simstats_truco::rules::NAME])]
    pub game: Option<String>,
    /// Also measure strategies, matches, drawing, the log, the bots and advice, on the engine that plays them
    #[arg(long)]
    pub all: bool,
    /// Set a saved result beside this one, and say which differences exceed the noise
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,
    /// End with status 3 if a line is below this share of its baseline, as in 0.9, beyond the noise
    #[arg(long, value_name = "R", value_parser = speed_ratio, requires = "baseline")]
    pub fail_below: Option<f64>,
    /// Measure on one thread and on this many; a list (2,4) or a range (1-8) gives a curve [default: all cores]
    #[arg(short = 'j', long, value_name = "N", value_parser = thread_counts)]
    pub threads: Option<values::Sizes>,
    /// Measure only this engine [default: each that this CPU has]
    #[arg(long, value_name = "NAME")]
    pub engine: Option<Engine>,
    /// A run or a comparison to measure in place of the usual ones, as in: -- domino --teams
    #[arg(last = true, value_name = "COMMAND", conflicts_with_all = ["game", "all"])]
    pub command: Vec<OsString>,
}

fn speed_ratio(text: &str) -> Result<f64, String> {
    let ratio = proportion(text).filter(|ratio| (0.01..=5.0).contains(ratio));
    ratio.ok_or_else(|| tr!("give a ratio from 0.01 to 5, such as 0.9 or 90%"))
}

fn thread_counts(text: &str) -> Result<values::Sizes, String> {
    let counts = values::sizes(text)?;
    let are_allowed = counts.0.iter().all(|&threads| Pool::check(threads).is_ok());
    let refusal = || tr!("give a whole number from 1 to {most}", most = Pool::MAX_THREADS);
    are_allowed.then_some(counts).ok_or_else(refusal)
}

impl From<flags::BenchFlags> for BenchFlags {
    fn from(flags::BenchFlags { game, all, baseline, threads, engine }: flags::BenchFlags) -> Self {
        let threads = threads.map(|threads| values::Sizes(vec![threads]));
        BenchFlags { game, all, baseline, fail_below: None, threads, engine, command: Vec::new() }
    }
}
