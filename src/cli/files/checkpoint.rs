//! `--checkpoint`: a CSV report that is saved as the run goes, and that a run can go on from.

use std::fmt;
use std::path::Path;
use std::time::{Duration, Instant};

use super::draft::{
    Chance, {self},
};
use super::lock::Lock;
use super::{input, output};
use crate::cli::console;
use crate::cli::failure::{Outcome, write_failure};
use crate::error::failed;
use crate::game::ladder::check_playable;
use crate::language::tr;
use crate::questions::read_report;
use crate::report::csv::{
    Dialect, {self},
};
use crate::report::read::Saved;
use crate::{Error, Report};

/// The wait between saves doubles from the first to the last, so a run that is killed again and
/// again soon after it starts still gets on.
const FIRST_WAIT: Duration = Duration::from_millis(100);
const LONGEST_WAIT: Duration = Duration::from_secs(3);

pub(in crate::cli) struct Checkpoint<'a> {
    path: &'a Path,
    dialect: Dialect,
    /// What the file held, unless it had nothing yet.
    pub saved: Option<Saved>,
    last_save: Instant,
    wait: Duration,
    is_failing: bool,
    _lock: Option<Lock>,
}

impl<'a> Checkpoint<'a> {
    /// Takes the file for this run alone, and reads it.
    pub fn claim(path: &'a Path, dialect: Dialect) -> Outcome<Checkpoint<'a>> {
        let _lock = Lock::on(path)?;
        let has_content = path.metadata().is_ok_and(|file| file.len() > 0);
        let saved = has_content.then(|| read_report(input::open(path)?)).transpose()?;
        let reports = saved.iter().flat_map(|saved| &saved.reports);
        for name in reports.flat_map(|report| report.setup.strategies.split(' ')) {
            check_playable(name)
                .map_err(|cause| Error::Failed(format!("{}: {cause}", path.display())))?;
        }
        Ok(Checkpoint {
            path,
            dialect,
            saved,
            last_save: Instant::now(),
            wait: FIRST_WAIT,
            is_failing: false,
            _lock,
        })
    }

    /// A failed save does not stop the run: the disk may have room again at the next one.
    pub fn save_if_due(&mut self, reports: &[Report]) {
        if self.last_save.elapsed() < self.wait {
            return;
        }
        let saved =
            draft::save(self.path, Chance::Passing, |file| csv::write(reports, self.dialect, file));
        let saved = saved.map_err(|cause| write_failure(self.path, &cause));
        if let (Err(Error::Failed(sentence)), false) = (&saved, self.is_failing) {
            console::say(tr!("warning: {sentence}; the run goes on, and will try again"));
        }
        self.is_failing = saved.is_err();
        (self.last_save, self.wait) = (Instant::now(), LONGEST_WAIT.min(2 * self.wait));
    }

    pub fn save(&self, reports: &[Report]) -> Outcome {
        output::save_csv(self.path, reports, self.dialect)
    }

    pub fn refusal(&self, mismatch: &str) -> Error {
        failed!(
            "the checkpoint {self} {mismatch}; repeat the command that made it, or name another file"
        )
    }
}

impl fmt::Display for Checkpoint<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.display().fmt(f)
    }
}
