//! Merges reports. Those with the same setup and seed are added into one, and the others are listed
//! side by side.
//!
//! Counts are added as they come, so memory holds one tally for each setup and a few numbers for
//! each file.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;

use crate::{Confidence, Report, Result, Setup, Span, Tally, failed, grouped, seed_text, tr};

#[derive(Default)]
pub struct Merger {
    /// The runs by setup and seed. The seed is `None` for a run that enumerated every deal.
    runs: BTreeMap<(Setup, Option<u64>), MergedRun>,
    fingerprints: RandomState,
}

#[derive(Default)]
struct MergedRun {
    tally: Tally,
    planned_games: u64,
    /// The ranges of games that were added, keyed by the number of their first game.
    parts: BTreeMap<u64, Part>,
}

struct Part {
    last_game: u64,
    fingerprint: u64,
    file: Rc<str>,
}

impl Merger {
    /// Adds a report from `file`. If an earlier file had the same games with the same counts, the
    /// report is skipped, and that file's name is returned.
    pub fn add(&mut self, report: Report, file: &Rc<str>) -> Result<Option<Rc<str>>> {
        let (first_game, last_game) =
            report.span.map_or((1, 1), |span| (span.first_game, span.last_game()));
        let fingerprint = self.fingerprints.hash_one(&report.tally);
        let run = self.runs.entry((report.setup, report.span.map(|span| span.seed))).or_default();
        run.planned_games = run.planned_games.max(report.span.map_or(1, |span| span.planned_games));
        let before = run.parts.range(..=last_game).next_back();
        if let Some((&first, part)) = before.filter(|(_, part)| part.last_game >= first_game) {
            let other = &part.file;
            let shared = games(first.max(first_game), part.last_game.min(last_game));
            return match (first, part.last_game) == (first_game, last_game) {
                true if part.fingerprint == fingerprint => Ok(Some(other.clone())),
                true => Err(failed!(
                    "{other} and {file} have different counts for the same games; one was changed, so leave it out"
                )),
                false => Err(failed!(
                    "{other} and {file} overlap in {shared}; leave one out, and merge only the shards of one split"
                )),
            };
        }
        if let Some(Part { file: other, .. }) = run.parts.values().next()
            && run.tally.places.keys().ne(report.tally.places.keys())
        {
            return Err(failed!(
                "{other} and {file} have different metrics; play both with one release"
            ));
        }
        run.tally.add(report.tally);
        run.parts.insert(first_game, Part { last_game, fingerprint, file: file.clone() });
        Ok(None)
    }

    pub fn finish(self, allow_partial: bool, confidence: Confidence) -> Result<Vec<Report>> {
        let report = |((setup, seed), run): ((Setup, Option<u64>), MergedRun)| {
            let span = seed.map(|seed| run.span(&setup, seed, allow_partial)).transpose()?;
            Ok(Report { setup, span, tally: run.tally, confidence })
        };
        self.runs.into_iter().map(report).collect()
    }
}

impl MergedRun {
    fn span(&self, setup: &Setup, seed: u64, allow_partial: bool) -> Result<Span> {
        let lacks = |first, last| {
            let (game, seed, games) = (&setup.game, seed_text(seed), games(first, last));
            tr!("the {game} run of seed {seed} lacks {games}")
        };
        for ((_, before), (&first, after)) in self.parts.iter().zip(self.parts.iter().skip(1)) {
            if before.last_game + 1 < first {
                let (lacks, before, after) =
                    (lacks(before.last_game + 1, first - 1), &before.file, &after.file);
                return Err(failed!(
                    "{lacks}, between {before} and {after}; play or finish that shard, and add its file"
                ));
            }
        }
        let first_game = self.parts.keys().next().copied().unwrap_or(1);
        let last_game = self.parts.values().next_back().map_or(0, |part| part.last_game);
        let planned_games = self.planned_games;
        let ends = [(1, first_game - 1), (last_game + 1, planned_games)];
        let gap = ends.into_iter().find(|(first, last)| first <= last && !allow_partial);
        if let Some(lack) = gap.map(|(first, last)| lacks(first, last)) {
            return Err(failed!(
                "{lack}; add the missing shards, or give {--partial} to do without them"
            ));
        }
        Ok(Span { seed, first_game, games: last_game + 1 - first_game, planned_games })
    }
}

fn games(first: u64, last: u64) -> String {
    match first == last {
        true => tr!("game {number}", number = grouped(first)),
        false => tr!("games {first} to {last}", first = grouped(first), last = grouped(last)),
    }
}
