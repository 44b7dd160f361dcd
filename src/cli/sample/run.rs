//! Plays a job with all that the program adds: progress, the log, the checkpoint and Ctrl-C.

use std::ops::ControlFlow;
use std::path::Path;

use super::resume;
use crate::cli::failure::{Outcome, is_closed_pipe, is_silent};
use crate::cli::files::checkpoint::Checkpoint;
use crate::cli::files::log_file::LogFile;
use crate::cli::files::output;
use crate::cli::progress::Meter;
use crate::cli::{console, interrupt};
use crate::flags::Output;
use crate::game::Recorded;
use crate::game::log::Log;
use crate::language::{tr, translated};
use crate::questions::{Sample, write_reports};
use crate::report::span::seed_text;
use crate::runner::pool::Pool;
use crate::text::{Noun, grouped};
use crate::{Engine, Error, Job, Progress, Report};

pub(in crate::cli) struct Sampling<'a> {
    pub sample: &'a Sample<'a>,
    pub output: &'a Output,
}

impl Sampling<'_> {
    /// The reports of a finished run, and whether its checkpoint and its log were written to their
    /// ends. A run that stops early is kept as far as it came, and fails.
    pub fn run(&self, mut checkpoint: Option<Checkpoint>) -> Outcome<(Vec<Report>, Outcome)> {
        let mut job = self.job(checkpoint.as_mut())?;
        self.announce(&job, checkpoint.as_ref());
        interrupt::defer();
        let failed = self.play(&mut job, checkpoint.as_mut())?;

        let reports = job.reports();
        let save = || checkpoint.map_or(Ok(()), |checkpoint| checkpoint.save(reports));
        if job.is_finished() {
            return Ok((reports.to_vec(), failed.map_or_else(save, Err)));
        }
        let failure = failed.unwrap_or(Error::Stopped);
        let Some(span) = reports[0].span.filter(|span| span.games > 0) else {
            if is_silent(&failure) && !is_closed_pipe(&failure) {
                console::say(translated("Interrupted before any game was finished."));
            }
            return Err(failure);
        };
        let saved = save();
        if !is_closed_pipe(&failure) {
            // The reason for stopping matters more than a closed pipe.
            let _ = output::print(self.output, |form, dialect, writer| {
                write_reports(reports, form, dialect, writer)
            });
            saved?;
            resume::keep_partial(reports, span, self.sample, self.output)?;
        }
        Err(failure)
    }

    /// What the flags leave open is taken from the checkpoint.
    fn job(&self, mut checkpoint: Option<&mut Checkpoint>) -> Outcome<Job<'_>> {
        let saved = checkpoint.as_mut().and_then(|checkpoint| checkpoint.saved.take());
        let job = self.sample.options.job(&self.sample.games, saved.as_ref())?;
        match checkpoint.zip(saved) {
            Some((checkpoint, saved)) => {
                job.fitted(&saved.reports).map_err(|mismatch| checkpoint.refusal(&mismatch))
            }
            None => Ok(job),
        }
    }

    fn announce(&self, job: &Job, checkpoint: Option<&Checkpoint>) {
        let Some(span) = job.reports()[0].span else { return };
        if let Some(checkpoint) = checkpoint.filter(|_| span.games > 0) {
            let unit = self.sample.unit().one();
            let last = grouped(span.last_game());
            console::note(
                self.output.quiet,
                tr!("Going on from {checkpoint}, after {unit} {last}."),
            );
        }
        if self.output.prints_log() && self.sample.options.seed.is_none() {
            console::say(tr!("Seed {seed}", seed = seed_text(span.seed)));
        }
    }

    /// Gives the failure of a bot or of the log, if there was one.
    fn play(
        &self,
        job: &mut Job,
        mut checkpoint: Option<&mut Checkpoint>,
    ) -> Outcome<Option<Error>> {
        let Progress { played: resumed, total, .. } = job.progress();
        let in_all_setups =
            |games: u64| (games - resumed).saturating_mul(self.sample.games.len() as u64);
        let mut meter = Meter::new(in_all_setups(total), self.sample.unit(), self.output.quiet);
        let observer = |progress: Progress| {
            meter.show(in_all_setups(progress.played));
            if let Some(checkpoint) = checkpoint.as_mut().filter(|_| progress.played > resumed) {
                checkpoint.save_if_due(progress.reports);
            }
            if interrupt::is_requested() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let failed = match self.output.log.as_deref().zip(self.sample.logged) {
            Some((path, game)) => self.play_logged(job, path, game, observer)?,
            None => stopped_by_bot(job.play_as_needed(observer))?,
        };
        if let Some(speed) = meter.finish().filter(|_| failed.is_none() && job.is_finished()) {
            let threads =
                Noun::Thread.counted(Pool::threads_for(self.sample.options.threads) as u64);
            let engine = if self.sample.on_kernel {
                self.sample.options.engine.unwrap_or_default()
            } else {
                Engine::SCALAR
            };
            console::note(self.output.quiet, format!("{speed} ({engine}, {threads})"));
        }
        Ok(failed)
    }

    /// Gives the failure of the log, if it had one.
    fn play_logged(
        &self,
        job: &mut Job,
        path: &Path,
        game: &dyn Recorded,
        observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Outcome<Option<Error>> {
        let dialect = output::dialect_of(self.output, path);
        let mut log = LogFile::create(path, &game.log_header(), dialect)?;
        let mut failed = None;
        let write = |rows: &mut Log| match log.write(rows.csv()) {
            Ok(()) => ControlFlow::Continue(()),
            // The files that were asked for are still wanted.
            Err(error) if is_closed_pipe(&error) && !self.output.files.is_empty() => {
                ControlFlow::Continue(())
            }
            Err(failure) => {
                failed = Some(failure);
                ControlFlow::Break(())
            }
        };
        let played = job.play_logged(game, &Log::of_csv(dialect.delimiter()), write, observer);
        let closed = log.close(!job.is_finished());
        Ok(stopped_by_bot(played)?.or(failed).or(closed.err()))
    }
}

/// A bot that fails stops the run as a signal would, so its finished games are kept.
fn stopped_by_bot(played: Result<(), Error>) -> Outcome<Option<Error>> {
    match played {
        Err(error @ Error::Bot { .. }) => Ok(Some(error.into())),
        other => Ok(other.map(|()| None)?),
    }
}
