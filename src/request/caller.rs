//! The edge of a request: its caller brings the bots and the files, and gets the notes and the games.

use std::collections::VecDeque;
use std::io::Read;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::Path;

use crate::error::failed;
use crate::game::Recorded;
use crate::game::column::Column;
use crate::game::log::{Log, SCORE_COLUMNS};
use crate::questions::{Bots, Edge, Input, Rows, Sample};
use crate::{Error, Job, Report, Watch};

/// Some games of a run, as columns by their names.
pub(super) type Chunk = Vec<(String, Column)>;

/// What is wanted of each game.
pub(super) struct Frame {
    /// With none, the usual columns.
    pub names: Option<Vec<String>>,
    pub take: Box<dyn FnMut(Chunk) -> Result<(), Error> + Send>,
}

pub(super) struct Caller {
    pub bots: Bots,
    pub inputs: VecDeque<Box<dyn Read + Send>>,
    pub range: Option<RangeInclusive<u64>>,
    pub watch: Watch,
    pub notes: Vec<String>,
    pub frame: Option<Frame>,
}

impl Caller {
    pub fn new() -> Caller {
        Caller {
            bots: Bots::default(),
            inputs: VecDeque::new(),
            range: None,
            watch: Watch::default(),
            notes: Vec::new(),
            frame: None,
        }
    }
}

impl Edge for Caller {
    type Failure = Error;

    fn bots(&mut self) -> &mut Bots {
        &mut self.bots
    }

    fn watch(&self) -> Watch {
        self.watch.clone()
    }

    fn rows(&self) -> Option<Rows> {
        self.frame.as_ref().map(|_| Rows::Frame)
    }

    fn column_names(&self) -> Option<&[String]> {
        self.frame.as_ref()?.names.as_deref()
    }

    fn note(&mut self, sentence: String) {
        self.notes.push(sentence);
    }

    fn open(&mut self, path: &Path) -> Result<Input, Error> {
        let name = path.display().to_string();
        match self.inputs.pop_front() {
            Some(bytes) => Ok((name, bytes)),
            None => Err(failed!("there is no file {name}")),
        }
    }

    fn play(&mut self, sample: &Sample) -> Result<Vec<Report>, Error> {
        let mut job = sample.options.job(&sample.games, None)?;
        if let Some(numbers) = self.range.clone() {
            job = job.range(numbers)?;
        }
        if cfg!(target_family = "wasm") {
            job = job.serial(u64::MAX);
        }
        match self.frame.as_mut().zip(sample.logged) {
            Some((frame, game)) => frame.fill(&mut job, game, &self.watch)?,
            None => {
                job.play_as_needed(|progress| self.watch.observe(progress.played, progress.total))?
            }
        }
        Ok(job.reports().to_vec())
    }
}

impl Frame {
    fn fill(&mut self, job: &mut Job, game: &dyn Recorded, watch: &Watch) -> Result<(), Error> {
        let header = game.log_header();
        let mut taken = Ok(());
        let keep = |rows: &mut Log| {
            let chunk = self.ordered(header.iter().cloned().zip(rows.take_columns()).collect());
            taken = (self.take)(chunk);
            if taken.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        job.play_logged(game, &Log::of_columns(), keep, |progress| {
            watch.observe(progress.played, progress.total)
        })?;
        taken
    }

    fn ordered(&self, mut chunk: Chunk) -> Chunk {
        match &self.names {
            Some(names) => {
                chunk.retain(|(name, _)| names.contains(name));
                chunk.sort_by_key(|(name, _)| names.iter().position(|wanted| wanted == name));
            }
            // Unlike in the log, a match's score comes after the facts.
            None => chunk.sort_by_key(|(name, _)| SCORE_COLUMNS.contains(&name.as_str())),
        }
        chunk
    }
}
