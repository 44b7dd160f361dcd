//! The edge of a request: its caller brings the bots and the files, and gets the notes.

use std::collections::VecDeque;
use std::io::Read;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::Path;
use std::sync::Arc;

use crate::error::Complaint;
use crate::game::column::Column;
use crate::game::log::{Log, SCORE_COLUMNS};
use crate::language::tr;
use crate::questions::{Bots, Edge, Input, Rows, Sample};
use crate::{Report, Watch};

pub(super) struct Caller {
    pub bots: Bots,
    pub inputs: VecDeque<Box<dyn Read + Send>>,
    pub range: Option<RangeInclusive<u64>>,
    pub watch: Watch,
    pub notes: Vec<String>,
    /// The log's columns by their names, if they are wanted.
    pub columns: Option<Vec<(String, Column)>>,
}

impl Caller {
    pub fn new() -> Caller {
        Caller {
            bots: Bots::default(),
            inputs: VecDeque::new(),
            range: None,
            watch: Watch::of(Arc::default()),
            notes: Vec::new(),
            columns: None,
        }
    }
}

impl Edge for Caller {
    type Failure = Complaint;

    fn bots(&mut self) -> &mut Bots {
        &mut self.bots
    }

    fn watch(&self) -> Watch {
        self.watch.clone()
    }

    fn rows(&self) -> Option<Rows> {
        self.columns.as_ref().map(|_| Rows::Frame)
    }

    fn note(&mut self, sentence: String) {
        self.notes.push(sentence);
    }

    fn open(&mut self, path: &Path) -> Result<Input, Complaint> {
        let name = path.display().to_string();
        match self.inputs.pop_front() {
            Some(bytes) => Ok((name, bytes)),
            None => Err(Complaint::Failed(tr!("there is no file {name}", name))),
        }
    }

    fn play(&mut self, sample: &Sample) -> Result<Vec<Report>, Complaint> {
        let mut job = sample.options.job(&sample.games, None)?;
        if let Some(numbers) = self.range.clone() {
            job = job.range(numbers)?.serial(u64::MAX);
        }
        let Some(game) = sample.logged else {
            job.play_as_needed(|progress| self.watch.observe(progress))?;
            return Ok(job.reports().to_vec());
        };
        let mut all = Log::of_columns();
        let mut kept = Ok(());
        let keep = |rows: &mut Log| {
            kept = all.append(rows);
            if kept.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        job.play_logged(game, &Log::of_columns(), keep, |progress| self.watch.observe(progress))?;
        kept?;
        let mut columns: Vec<_> = game.log_header().into_iter().zip(all.into_columns()).collect();
        // Unlike in the log, a match's score comes after the facts.
        columns.sort_by_key(|(name, _)| SCORE_COLUMNS.contains(&name.as_str()));
        self.columns = Some(columns);
        Ok(job.reports().to_vec())
    }
}
