//! Why a job cannot go on from some reports.

use std::ops::Range;

use crate::language::tr;
use crate::report::span::{Span, seed_text};
use crate::text::grouped;
use crate::{Report, Setup};

/// Checks that `saved` has just the setups of `fresh`, and the start of the games `numbers`. The
/// error says what the saved run does instead: "has the seed 1, not 2".
pub(super) fn check(
    saved: &[Report],
    fresh: &[Report],
    seed: u64,
    numbers: &Range<u64>,
) -> Result<Span, String> {
    if let Some(setup) = first_unknown(saved, fresh) {
        return Err(tr!("holds another setup ({setup})"));
    }
    if let Some(setup) = first_unknown(fresh, saved) {
        return Err(tr!("lacks a setup of this run ({setup})"));
    }
    let span = saved.first().and_then(|report| report.span);
    let span = span.filter(|&span| saved.iter().all(|report| report.span == Some(span)));
    let span = span.ok_or_else(|| tr!("does not hold one sampled run"))?;
    if span.seed != seed {
        let [saved, asked] = [span.seed, seed].map(seed_text);
        return Err(tr!("has the seed {saved}, not {asked}"));
    }
    if span.first_game != numbers.start || span.last_game() >= numbers.end {
        let [saved, asked] = [&(span.first_game..span.last_game() + 1), numbers].map(spanned);
        return Err(tr!("holds games {saved}, but this run is of games {asked}"));
    }
    Ok(span)
}

fn first_unknown(reports: &[Report], known: &[Report]) -> Option<String> {
    let is_known = |report: &Report| known.iter().any(|other| other.setup == report.setup);
    reports.iter().find(|report| !is_known(report)).map(|report| named(&report.setup))
}

fn named(Setup { game, players, hand_size, strategies, rules }: &Setup) -> String {
    tr!("{game}, {players} players, hand size {hand_size}, {strategies}, {rules}")
}

fn spanned(numbers: &Range<u64>) -> String {
    tr!("{low} to {high}", low = grouped(numbers.start), high = grouped(numbers.end - 1))
}
