//! `--checkpoint`: a CSV report that is saved as the run goes, and that a run can go on from.

use std::fmt;
use std::path::Path;
use std::time::{Duration, Instant};

use super::{disk, output};
use crate::Report;
use crate::cli::console;
use crate::cli::failure::{Failure, Outcome};
use crate::report::csv::Dialect;
use crate::runner::Misfit;

/// The wait between saves doubles from the first to the last, so a run that is killed again and
/// again soon after it starts still gets on.
const FIRST_WAIT: Duration = Duration::from_millis(100);
const LONGEST_WAIT: Duration = Duration::from_secs(3);

pub(in crate::cli) struct Checkpoint<'a> {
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

    /// The reports in the file, or none if it has nothing yet.
    pub fn load(&self) -> Outcome<Vec<Report>> {
        if !self.path.metadata().is_ok_and(|file| file.len() > 0) {
            return Ok(Vec::new());
        }
        Ok(disk::read_report(self.path)?.reports)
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

    pub fn refusal(&self, misfit: &Misfit) -> Failure {
        Failure::Failed(format!(
            "the checkpoint {self} {misfit}; repeat the command that made it, or name another file"
        ))
    }
}

impl fmt::Display for Checkpoint<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.display().fmt(f)
    }
}
