//! Why a job cannot go on from some reports.

use std::ops::Range;

use crate::language::tr;
use crate::report::span::{Span, seed_text};
use crate::text::grouped;
use crate::{Error, Report, Setup};

/// It displays as what the saved run does: "has the seed 1, not 2".
#[derive(Debug, thiserror::Error)]
pub(crate) enum CheckpointMismatch {
    #[error("{}", tr!("holds another setup ({setup})", setup = named(.0)))]
    OtherSetup(Box<Setup>),
    #[error("{}", tr!("lacks a setup of this run ({setup})", setup = named(.0)))]
    MissingSetup(Box<Setup>),
    #[error("{}", tr!("does not hold one sampled run"))]
    NotOneRun,
    #[error("{}", tr!("has the seed {saved}, not {asked}", saved = seed_text(*saved), asked = seed_text(*asked)))]
    OtherSeed { saved: u64, asked: u64 },
    #[error("{}", tr!("holds games {saved}, but this run is of games {asked}", saved = spanned(saved), asked = spanned(asked)))]
    OtherGames { saved: Range<u64>, asked: Range<u64> },
}

/// Checks that `saved` has just the setups of `fresh`, and the start of the games `numbers`.
pub(super) fn check(
    saved: &[Report],
    fresh: &[Report],
    seed: u64,
    numbers: &Range<u64>,
) -> Result<Span, CheckpointMismatch> {
    if let Some(setup) = first_unknown(saved, fresh) {
        return Err(CheckpointMismatch::OtherSetup(setup));
    }
    if let Some(setup) = first_unknown(fresh, saved) {
        return Err(CheckpointMismatch::MissingSetup(setup));
    }
    let span = saved.first().and_then(|report| report.span).ok_or(CheckpointMismatch::NotOneRun)?;
    if saved.iter().any(|report| report.span != Some(span)) {
        return Err(CheckpointMismatch::NotOneRun);
    }
    if span.seed != seed {
        return Err(CheckpointMismatch::OtherSeed { saved: span.seed, asked: seed });
    }
    if span.first_game != numbers.start || span.last_game() >= numbers.end {
        let saved = span.first_game..span.last_game() + 1;
        return Err(CheckpointMismatch::OtherGames { saved, asked: numbers.clone() });
    }
    Ok(span)
}

fn first_unknown(reports: &[Report], known: &[Report]) -> Option<Box<Setup>> {
    let is_known = |report: &Report| known.iter().any(|other| other.setup == report.setup);
    reports.iter().find(|report| !is_known(report)).map(|report| Box::new(report.setup.clone()))
}

fn named(Setup { game, players, hand_size, strategies, rules }: &Setup) -> String {
    tr!(
        "{game}, {players} players, hand size {hand_size}, {strategies}, {rules}",
        game,
        players,
        hand_size,
        strategies,
        rules
    )
}

fn spanned(numbers: &Range<u64>) -> String {
    tr!("{low} to {high}", low = grouped(numbers.start), high = grouped(numbers.end - 1))
}

impl From<CheckpointMismatch> for Error {
    fn from(mismatch: CheckpointMismatch) -> Error {
        Error::Invalid(tr!("the run to resume {mismatch}", mismatch))
    }
}
