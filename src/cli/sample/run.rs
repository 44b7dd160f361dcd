//! Plays a job with all that the program adds: progress, the log, the checkpoint and Ctrl-C.

use std::ops::ControlFlow;
use std::path::Path;

use super::progress::Meter;
use super::resume;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::files::checkpoint::Checkpoint;
use crate::cli::files::log_file::{self, LogFile};
use crate::cli::files::output;
use crate::cli::{console, interrupt};
use crate::error::require;
use crate::game::Recorded;
use crate::game::log::Log;
use crate::language::{tr, translated};
use crate::report::span::seed_text;
use crate::request::flags::values::Precision;
use crate::request::flags::{Form, RunFlags};
use crate::request::plan;
use crate::runner::Workers;
use crate::text::{Noun, grouped};
use crate::{Engine, Error, Game, Job, Progress, Tally, catalog};

pub(in crate::cli) struct Sample<'a> {
    /// In the order of their setups.
    pub games: Vec<&'a dyn Game>,
    pub on_kernel: bool,
    pub log: Option<(&'a Path, &'a dyn Recorded)>,
    pub flags: &'a RunFlags,
}

impl Sample<'_> {
    pub fn run(&self) -> Outcome {
        let flags = self.flags;
        self.check()?;
        let claim = |path| Checkpoint::claim(path, flags.output.dialect());
        let mut checkpoint = flags.checkpoint.as_deref().map(claim).transpose()?;
        let mut job = self.job(checkpoint.as_ref())?;
        self.announce(&job, checkpoint.as_ref());
        interrupt::defer();
        let stopped = self.play(&mut job, checkpoint.as_mut())?;

        let reports = job.reports();
        let Some(span) = reports[0].span.filter(|span| span.games > 0) else {
            if matches!(stopped, Some(Failure::Interrupted)) {
                console::say(translated("Interrupted before any game was finished."));
            }
            return stopped.map_or(Ok(()), Err);
        };
        let saved = checkpoint.map_or(Ok(()), |checkpoint| checkpoint.save(reports));
        let Some(failure) = stopped else {
            let delivered = output::deliver(reports, &flags.output, !self.log_replaces_report());
            return both(saved, delivered);
        };
        if job.is_finished() {
            // Only the log failed, and only at its very end.
            return both(Err(failure), output::deliver(reports, &flags.output, true));
        }
        if !matches!(failure, Failure::ClosedPipe) {
            if !self.log_replaces_report() {
                // The reason for stopping matters more than a closed pipe.
                let _ = output::print(reports, &flags.output);
            }
            saved?;
            resume::keep_partial(reports, span, self.unit(), flags, self.log.is_some())?;
        }
        Err(failure)
    }

    /// What the flags leave open is taken from the checkpoint.
    fn job(&self, checkpoint: Option<&Checkpoint>) -> Outcome<Job<'_>> {
        let saved = checkpoint.map(Checkpoint::load).transpose()?.flatten();
        let job = plan::job(&self.games, self.flags, saved.as_ref())?;
        match checkpoint.zip(saved) {
            Some((checkpoint, saved)) => {
                job.fitted(&saved.reports).map_err(|mismatch| checkpoint.refusal(&mismatch))
            }
            None => Ok(job),
        }
    }

    fn check(&self) -> Outcome {
        let flags = self.flags;
        require!(
            !self.log_replaces_report() || flags.output.format.is_none(),
            "--log - takes the place of the report, so it cannot be used with --format"
        );
        let log_path = self.log.map(|(path, _)| path).filter(|_| !self.log_replaces_report());
        let written: Vec<&Path> = flags.checkpoint.as_deref().into_iter().chain(log_path).collect();
        output::check(&flags.output, &written, &[])?;
        for path in
            written.iter().filter(|path| Form::of(path).is_some_and(|form| form != Form::Csv))
        {
            let name = path.display();
            console::note(
                flags.quiet,
                tr!(
                    "Note: {name} gets CSV, whatever its name; other programs open it only as .csv.",
                    name
                ),
            );
        }
        Ok(())
    }

    fn announce(&self, job: &Job, checkpoint: Option<&Checkpoint>) {
        let Some(span) = job.reports()[0].span else { return };
        if let Some(Precision { margin: margin @ 0.01.., is_percent: false }) = self.flags.precision
        {
            let (points, games) =
                ((margin * 1e8).round() / 1e6, Noun::Game.counted(span.planned_games));
            console::note(
                self.flags.quiet,
                tr!(
                    "Note: --precision {margin} is ±{points} percentage points, and takes {games}. For ±{margin} points, write {margin}% (in a batch file, {margin}%%).",
                    margin,
                    points,
                    games
                ),
            );
        }
        if let Some(checkpoint) = checkpoint.filter(|_| span.games > 0) {
            let (unit, last) = (self.unit().one(), grouped(span.last_game()));
            console::note(
                self.flags.quiet,
                tr!("Going on from {checkpoint}, after {unit} {last}.", checkpoint, unit, last),
            );
        }
        if self.log_replaces_report() && self.flags.seed.is_none() {
            console::say(tr!("Seed {seed}", seed = seed_text(span.seed)));
        }
    }

    /// Gives the reason if the job stopped early.
    fn play(
        &self,
        job: &mut Job,
        mut checkpoint: Option<&mut Checkpoint>,
    ) -> Outcome<Option<Failure>> {
        let Progress { played: resumed, total, .. } = job.progress();
        let in_all_setups = |games: u64| (games - resumed).saturating_mul(self.games.len() as u64);
        let mut meter = Meter::new(in_all_setups(total), self.unit(), self.flags.quiet);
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
        let failed = match self.log {
            Some((path, game)) => self.play_logged(job, path, game, observer)?,
            None => stopped_by_bot(job.play_as_needed(observer))?,
        };
        let stopped = failed.or_else(|| (!job.is_finished()).then_some(Failure::Interrupted));
        if let Some(speed) = meter.finish().filter(|_| stopped.is_none()) {
            let threads = Noun::Thread.counted(Workers::threads_for(self.flags.threads) as u64);
            let engine = if self.on_kernel && self.log.is_none() {
                self.flags.engine
            } else {
                Engine::SCALAR
            };
            console::note(self.flags.quiet, format!("{speed} ({engine}, {threads})"));
        }
        Ok(stopped)
    }

    /// Gives the failure of the log, if it had one.
    fn play_logged(
        &self,
        job: &mut Job,
        path: &Path,
        game: &dyn Recorded,
        observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Outcome<Option<Failure>> {
        let dialect = self.flags.output.dialect();
        let (mut log, mut failed) =
            (LogFile::create(path, &game.log_header(false), dialect)?, None);
        let write = |rows: Vec<u8>| match log.write(&rows) {
            Ok(()) => ControlFlow::Continue(()),
            // The files that were asked for are still wanted.
            Err(Failure::ClosedPipe) if !self.flags.output.output.is_empty() => {
                ControlFlow::Continue(())
            }
            Err(failure) => {
                failed = Some(failure);
                ControlFlow::Break(())
            }
        };
        let played = job.play_logged(game, &Log::new(dialect.delimiter()), write, observer);
        let closed = log.close(!job.is_finished());
        Ok(stopped_by_bot(played)?.or(failed).or(closed.err()))
    }

    fn log_replaces_report(&self) -> bool {
        self.log.is_some_and(|(path, _)| log_file::replaces_report(path))
    }

    fn unit(&self) -> Noun {
        catalog::describe(&self.games[0].setup(), &Tally::new()).unit
    }
}

/// A bot that fails stops the run as a signal would, so its finished games are kept.
fn stopped_by_bot(played: Result<(), Error>) -> Outcome<Option<Failure>> {
    match played {
        Err(error @ Error::Bot { .. }) => Ok(Some(error.into())),
        other => Ok(other.map(|()| None)?),
    }
}

/// Neither failure may hide the other.
fn both(first: Outcome, second: Outcome) -> Outcome {
    match (first, second) {
        (Err(first), Err(second @ Failure::Failed(_))) => {
            console::complain(&first);
            Err(second)
        }
        (first, second) => first.and(second),
    }
}
