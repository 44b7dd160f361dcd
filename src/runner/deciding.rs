//! A job of comparisons that ends once each has a winner.

use std::ops::ControlFlow;

use super::job::{Job, Progress};
use crate::counts::deal_score::SEQUENTIAL;
use crate::report::sequential::next_look;
use crate::{Error, Report};

impl Job<'_> {
    /// As [`Job::play`], but sequential comparisons end at the first look that decides them all.
    pub(crate) fn play_as_needed(
        &mut self,
        mut observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        if !self.reports()[0].setup.has(SEQUENTIAL) {
            return self.play(observer);
        }
        let most = self.progress().total;
        loop {
            let look = next_look(self.progress().played).min(most);
            self.plan(look);
            let played = self.play(|progress| observer(Progress { total: most, ..progress }));
            if played.is_err() || !self.is_finished() {
                self.plan(most);
                return played;
            }
            let pairings = self.reports().len();
            if look == most
                || self.reports().iter().all(|report: &Report| report.is_decided(pairings))
            {
                return Ok(());
            }
        }
    }
}
