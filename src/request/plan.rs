//! Resolves the flags of a run into a job.

use super::flags::RunFlags;
use super::flags::values::{Precision, Shard};
use crate::error::require;
use crate::report::Confidence;
use crate::report::read::Saved;
use crate::report::span::MAX_GAMES;
use crate::{Error, Game, Job, Run};

const DEFAULT_GAMES: u64 = 1_000_000;

/// What the flags leave open is taken from the `saved` run that the job is to go on from.
pub(crate) fn job<'a>(
    games: &[&'a dyn Game],
    flags: &RunFlags,
    saved: Option<&Saved>,
) -> Result<Job<'a>, Error> {
    require!(
        flags.shard.is_none() || flags.seed.is_some(),
        "{--shard} needs {--seed}, so that all shards play parts of one run"
    );
    let confidence =
        flags.output.confidence.or(saved.and_then(|saved| saved.confidence)).unwrap_or_default();
    let span = saved.and_then(|saved| saved.reports.first()?.span);
    let seed = flags.seed.or(span.map(|span| span.seed)).unwrap_or_else(fresh_seed);
    let planned = planned_games(flags, confidence, span.map(|span| span.planned_games))?;

    let mut run = Run::new(planned, seed).engine(flags.engine).confidence(confidence.level());
    if let Some(threads) = flags.threads {
        run = run.threads(threads);
    }
    let job = Job::new(run, games)?;
    let Some(Shard { number, of }) = flags.shard else { return Ok(job) };
    require!(
        of <= planned,
        "{--shard} {number}/{of} asks for more shards than the {planned} of {--games}",
        number,
        of,
        planned
    );
    job.shard(number, of)
}

/// Nine digits are easy to copy, and safe in a spreadsheet.
#[cfg(feature = "cli")]
pub(crate) fn fresh_seed() -> u64 {
    rand::random_range(0..1_000_000_000)
}

/// Where there may be no system to ask for one, the caller gives the seed.
#[cfg(not(feature = "cli"))]
pub(crate) fn fresh_seed() -> u64 {
    1
}

/// The number of games that `--games` or `--precision` asks for, else `otherwise`, else the default.
pub(crate) fn planned_games(
    flags: &RunFlags,
    confidence: Confidence,
    otherwise: Option<u64>,
) -> Result<u64, Error> {
    let Some(Precision { margin, .. }) = flags.precision else {
        return Ok(flags.games.or(otherwise).unwrap_or(DEFAULT_GAMES));
    };
    let (games, margin) = (confidence.games_for(margin), format!("{margin:e}"));
    require!(
        games <= MAX_GAMES as f64,
        "{--precision} {margin} needs more than 10^15 games; ask for a wider margin",
        margin
    );
    Ok(games as u64)
}
