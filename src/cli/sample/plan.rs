//! Resolves the flags of a run, and what its checkpoint holds, into a job.

use crate::cli::failure::Outcome;
use crate::cli::files::checkpoint::Checkpoint;
use crate::cli::flags::RunFlags;
use crate::cli::flags::values::{Precision, Shard};
use crate::error::require;
use crate::report::Confidence;
use crate::report::span::MAX_GAMES;
use crate::text::counted;
use crate::{Game, Job, Run};

const DEFAULT_GAMES: u64 = 1_000_000;

/// What the flags leave open is taken from the checkpoint.
pub(in crate::cli) fn job<'a>(
    games: &[&'a dyn Game],
    flags: &RunFlags,
    checkpoint: Option<&Checkpoint>,
) -> Outcome<Job<'a>> {
    let saved = checkpoint.map(Checkpoint::load).transpose()?.flatten();
    let confidence = flags
        .output
        .confidence
        .or(saved.as_ref().and_then(|saved| saved.confidence))
        .unwrap_or_default();
    let saved = saved.map_or(Vec::new(), |saved| saved.reports);
    let span = saved.first().and_then(|report| report.span);
    let seed = flags.seed.or(span.map(|span| span.seed)).unwrap_or_else(fresh_seed);
    let planned = planned_games(flags, confidence, span.map(|span| span.planned_games))?;

    let mut run = Run::new(planned, seed).engine(flags.engine).confidence(confidence.level());
    if let Some(threads) = flags.threads {
        run = run.threads(threads);
    }
    let mut job = Job::new(run, games)?;
    if let Some(Shard { number, of }) = flags.shard {
        require!(
            of <= planned,
            "--shard {number}/{of} asks for more shards than the {planned} of --games"
        );
        job = job.shard(number, of)?;
    }
    match checkpoint {
        Some(checkpoint) if !saved.is_empty() => {
            job.fitted(&saved).map_err(|misfit| checkpoint.refusal(&misfit))
        }
        _ => Ok(job),
    }
}

/// Nine digits are easy to copy, and safe in a spreadsheet.
pub(in crate::cli) fn fresh_seed() -> u64 {
    rand::random_range(0..1_000_000_000)
}

/// The number of games that `--games` or `--precision` asks for, else `otherwise`, else the default.
pub(in crate::cli) fn planned_games(
    flags: &RunFlags,
    confidence: Confidence,
    otherwise: Option<u64>,
) -> Outcome<u64> {
    let Some(Precision { margin, is_percent }) = flags.precision else {
        return Ok(flags.games.or(otherwise).unwrap_or(DEFAULT_GAMES));
    };
    let games = confidence.games_for(margin);
    require!(
        games <= MAX_GAMES as f64,
        "--precision {margin:e} needs more than 10^15 games; ask for a wider margin"
    );
    if !is_percent && margin >= 0.01 {
        let (points, games) = ((margin * 1e8).round() / 1e6, counted(games as u64, "game"));
        flags.note(format!(
            "Note: --precision {margin} is ±{points} percentage points, and takes {games}. For ±{margin} points, write {margin}% (in a batch file, {margin}%%)."
        ));
    }
    Ok(games as u64)
}
