//! `--checkpoint`: a CSV report that is saved as the run goes, and that a run can go on from.

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::time::{Duration, Instant};

use super::failure::{Failure, Outcome};
use super::{console, files, output};
use crate::report::csv::Dialect;
use crate::report::{Span, seed_text};
use crate::text::grouped;
use crate::{Report, Setup, Tally};

/// The wait between saves doubles from the first to the last, so a run that is killed again and
/// again soon after it starts still gets on.
const FIRST_WAIT: Duration = Duration::from_millis(100);
const LONGEST_WAIT: Duration = Duration::from_secs(3);

pub(super) struct Checkpoint<'a> {
    path: &'a Path,
    dialect: Dialect,
    last_save: Instant,
    wait: Duration,
    is_failing: bool,
}

impl<'a> Checkpoint<'a> {
    pub fn new(path: &'a Path, dialect: Dialect) -> Checkpoint<'a> {
        Checkpoint { path, dialect, last_save: Instant::now(), wait: FIRST_WAIT, is_failing: false }
    }

    /// The games that the file holds for exactly these setups, or `None` if it has nothing yet.
    pub fn load(&self, setups: &[Setup]) -> Outcome<Option<(Span, Vec<Tally>)>> {
        if !self.path.metadata().is_ok_and(|file| file.len() > 0) {
            return Ok(None);
        }
        let reports = files::read_report(self.path)?.reports;
        let describe = |Setup { game, players, hand_size, strategies, rules }: &Setup| {
            format!("{game}, {players} players, hand size {hand_size}, {strategies}, {rules}")
        };
        if let Some(other) = reports.iter().find(|report| !setups.contains(&report.setup)) {
            return Err(self.misfit(&format!("holds another setup ({})", describe(&other.setup))));
        }
        if let Some(missing) =
            setups.iter().find(|&setup| reports.iter().all(|it| it.setup != *setup))
        {
            return Err(self.misfit(&format!("lacks a setup of this run ({})", describe(missing))));
        }
        let span =
            reports[0].span.filter(|&span| reports.iter().all(|report| report.span == Some(span)));
        let span = span.ok_or_else(|| self.misfit("does not hold one sampled run"))?;
        Ok(Some((span, reports.into_iter().map(|report| report.tally).collect())))
    }

    /// Checks that the saved games are the start of the games `numbers` of `seed`.
    pub fn check_fit(&self, saved: Span, seed: u64, numbers: &Range<u64>) -> Outcome {
        if saved.seed != seed {
            let (saved, seed) = (seed_text(saved.seed), seed_text(seed));
            return Err(self.misfit(&format!("has the seed {saved}, not {seed}")));
        }
        if saved.first_game != numbers.start || saved.last_game() >= numbers.end {
            let [a, b, c, d] =
                [saved.first_game, saved.last_game(), numbers.start, numbers.end - 1].map(grouped);
            return Err(self.misfit(&format!(
                "holds games {a} to {b}, but --games and --shard ask for {c} to {d}"
            )));
        }
        Ok(())
    }

    /// A failed save does not stop the run: the disk may have room again at the next one.
    pub fn save_if_due(&mut self, reports: &[Report]) {
        if self.last_save.elapsed() < self.wait {
            return;
        }
        let saved = self.save(reports);
        if let (Err(Failure::Failed(sentence)), false) = (&saved, self.is_failing) {
            console::say(format!("warning: {sentence}; the run goes on, and will try again"));
        }
        self.is_failing = saved.is_err();
        (self.last_save, self.wait) = (Instant::now(), LONGEST_WAIT.min(2 * self.wait));
    }

    pub fn save(&self, reports: &[Report]) -> Outcome {
        output::write_csv(self.path, reports, self.dialect)
    }

    fn misfit(&self, cause: &str) -> Failure {
        Failure::Failed(format!(
            "the checkpoint {self} {cause}; repeat the command that made it, or name another file"
        ))
    }
}

impl fmt::Display for Checkpoint<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.display().fmt(f)
    }
}
