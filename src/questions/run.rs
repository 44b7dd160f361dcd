//! The fields of a sampled run, and the job that they ask for.

use std::hash::{BuildHasher, RandomState};

use clap::Args;

use crate::game::Simulation;
use crate::language::Field;
use crate::questions::bots::BotOptions;
use crate::questions::values;
use crate::questions::values::Precision;
use crate::report::read::{Saved, agreed};
use crate::report::{Confidence, MAX_GAMES};
use crate::text::Noun;
use crate::{Engine, Error, Game, Job, Run, Tally, catalog, require, tr};

const DEFAULT_GAMES: u64 = 1_000_000;

#[derive(Debug, Args)]
#[command(next_help_heading = "Run")]
pub(crate) struct RunOptions {
    /// How many games, matches or compared deals, as in 50000, 10k, 1.5M or 2B [default: 1M]
    #[arg(short = 'n', long, value_name = "N", value_parser = values::count)]
    pub games: Option<u64>,
    /// Instead of --games, play enough for rates this precise (±), as in 0.1%
    #[arg(long, value_name = "P", value_parser = values::precision)]
    pub precision: Option<Precision>,
    /// The confidence of the intervals, as in 99% or 0.99 [default: 95%]
    #[arg(long, value_name = "C", value_parser = values::confidence)]
    pub confidence: Option<Confidence>,
    /// The same seed gives the same games, on any computer [default: a fresh one]
    #[arg(long, value_name = "S", value_parser = values::seed)]
    pub seed: Option<u64>,
    /// How many threads play, up to 8 for each core [default: one for each core]
    #[arg(short = 'j', long, value_name = "N", value_parser = values::threads)]
    pub threads: Option<usize>,
    /// auto, scalar, or an instruction set: sse4.2, avx2, avx512, neon. It never changes a result [default: auto]
    #[arg(long, value_name = "NAME")]
    pub engine: Option<Engine>,
    /// Play only the K-th of N equal parts, for 'simstats merge' to join. Needs --seed
    #[arg(long, value_name = "K/N", value_parser = values::shard)]
    pub shard: Option<(u64, u64)>,
    #[command(flatten)]
    pub bots: BotOptions,
}

/// The games of a sampled run, ready to be played.
pub(crate) struct Sample<'a> {
    /// In the order of their setups.
    pub games: Vec<&'a dyn Game>,
    pub on_kernel: bool,
    /// The one game, if the run is logged.
    pub logged: Option<&'a dyn Simulation>,
    pub options: &'a RunOptions,
}

impl<'a> Sample<'a> {
    pub fn unit(&self) -> Noun {
        catalog::describe(&self.games[0].setup(), &Tally::new()).unit
    }

    /// The job that plays them. What the options leave open is taken from the `saved` run that it resumes.
    pub fn job(&self, saved: Option<&Saved>) -> Result<Job<'a>, Error> {
        let RunOptions { shard, seed, confidence, engine, threads, .. } = *self.options;
        let lacks_seed = shard.is_some() && seed.is_none();
        require!(!lacks_seed, "{--shard} needs {--seed}, so that all shards play parts of one run");
        let stated = saved.and_then(|saved| agreed(&saved.confidences));
        let confidence = confidence.or(stated).unwrap_or_default();
        let span = saved.and_then(|saved| saved.reports.first()?.span);
        let seed = seed.or(span.map(|span| span.seed)).unwrap_or_else(fresh_seed);
        let planned = self.options.planned_games(confidence, span.map(|it| it.planned_games))?;
        let run = Run::new(planned, seed).engine(engine.unwrap_or_default());
        let run = threads.map_or(run, |threads| run.threads(threads));
        let job = Job::new(run.confidence(confidence.level()), &self.games)?;
        let Some((number, of)) = shard else { return Ok(job) };
        require!(
            of <= planned,
            "{--shard} {number}/{of} asks for more shards than the {planned} of {--games}"
        );
        job.shard(number, of)
    }
}

impl RunOptions {
    /// A note, if `--precision 0.1` may have been meant as 0.1%.
    pub(super) fn doubt(&self) -> Result<Option<String>, Error> {
        let Some(Precision { margin: margin @ 0.01.., is_percent: false }) = self.precision else {
            return Ok(None);
        };
        let games = self.planned_games(self.confidence.unwrap_or_default(), None)?;
        Ok(Some(tr!(
            "Note: {--precision} {margin} is ±{points} percentage points, and takes {games}. For ±{margin} points, write {margin}% (in a batch file, {margin}%%).",
            points = (margin * 1e8).round() / 1e6,
            games = Noun::Game.counted(games)
        )))
    }

    /// The number of games that the fields ask for, else that of a `saved` run, else the default.
    pub fn planned_games(&self, confidence: Confidence, saved: Option<u64>) -> Result<u64, Error> {
        apart(("precision", self.precision.is_some()), &[("games", self.games.is_some())])?;
        let Some(Precision { margin, .. }) = self.precision else {
            return Ok(self.games.or(saved).unwrap_or(DEFAULT_GAMES));
        };
        let games = confidence.games_for(margin);
        require!(
            games <= MAX_GAMES as f64,
            "{--precision} {margin} needs more than 10^15 games; ask for a wider margin",
            margin = format!("{margin:e}")
        );
        Ok(games as u64)
    }
}

/// Nine digits are easy to copy, and safe in a spreadsheet. A browser gives the standard library no
/// chance, so JavaScript draws its own.
pub(crate) fn fresh_seed() -> u64 {
    // A forked process inherits its parent's keys.
    let process = if cfg!(target_family = "wasm") { 0 } else { std::process::id() };
    RandomState::new().hash_one(process) % 1_000_000_000
}

/// Refuses `field` beside any of the `others`. Each comes with whether it is given.
pub(super) fn apart((field, is_given): (&str, bool), others: &[(&str, bool)]) -> Result<(), Error> {
    let Some((other, _)) = others.iter().find(|other| is_given && other.1) else { return Ok(()) };
    let sentence =
        tr!("{field} cannot be used with {other}", field = Field(field), other = Field(other));
    Err(Error::about(field, sentence))
}
