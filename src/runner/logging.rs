//! A job that writes every game down as it plays.

use std::ops::ControlFlow;

use super::job::{Job, Progress};
use crate::game::Recorded;
use crate::game::log::Log;
use crate::{Error, Game, Games};

impl Job<'_> {
    /// As [`Job::play`], for a job of `game` alone. `write` gets the log's rows in order, and games
    /// count only once it has taken theirs, so the log and the report always hold the same games.
    pub(crate) fn play_logged(
        &mut self,
        game: &dyn Recorded,
        blank: &Log,
        write: impl FnMut(Log) -> ControlFlow<()>,
        observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let play = |_: &dyn Game, chunk: &Games| {
            let mut log = blank.clone();
            let tally = game.tally_and_log(chunk, &mut log)?;
            Ok((tally, log))
        };
        self.play_with(play, write, observer)
    }
}
