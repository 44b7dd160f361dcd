//! A job that writes every game down as it plays.

use std::ops::ControlFlow;
use std::sync::Mutex;

use super::job::{Job, Progress};
use crate::game::Recorded;
use crate::game::log::Log;
use crate::{Error, Game, Games};

/// Each chunk wakes several threads, and a few chunks for each thread are in memory at once.
const CHUNK_BYTES: u64 = 1 << 22;

impl Job<'_> {
    /// As [`Job::play`], for a job of `game` alone. `write` gets the log's rows in order, and games
    /// count only once it has taken theirs, so the log and the report always hold the same games.
    pub(crate) fn play_logged(
        &mut self,
        game: &dyn Recorded,
        blank: &Log,
        mut write: impl FnMut(&mut Log) -> ControlFlow<()>,
        observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        // New memory for each chunk would cost more than its games.
        let spare = Mutex::new(Vec::new());
        let spare = || spare.lock().expect("nothing panics while it is held");
        let play = |_: &dyn Game, chunk: &Games| {
            let mut log = spare().pop().unwrap_or_else(|| blank.clone());
            Ok((game.tally_and_log(chunk, &mut log)?, log))
        };
        let keep = |mut log: Log| {
            let flow = write(&mut log);
            log.clear();
            spare().push(log);
            flow
        };
        self.play_with(CHUNK_BYTES / game.usual_row_bytes(), play, keep, observer)
    }
}
