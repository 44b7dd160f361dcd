//! A sampled run, from its flags to its reports.
//!
//! All the setups of a sweep or a comparison advance together, chunk by chunk. So at any moment
//! they cover the same games, and a checkpoint or a partial report holds every one of them.

use std::ops::ControlFlow;
use std::path::Path;

use super::checkpoint::Checkpoint;
use super::failure::{Failure, Outcome};
use super::flags::RunFlags;
use super::log_file::{self, LogFile};
use super::progress::Progress;
use super::values::Shard;
use super::{console, interrupt, output, resume};
use crate::error::require;
use crate::game::Recorded;
use crate::present::heading::unit;
use crate::report::{Span, seed_text};
use crate::runner::{MAX_GAMES, Workers};
use crate::text::grouped;
use crate::{Engine, Error, Game, Games, Report, Tally};

const DEFAULT_GAMES: u64 = 1_000_000;

pub(super) struct Sample<'a> {
    /// In the order of their setups.
    pub games: Vec<&'a dyn Game>,
    pub on_kernel: Vec<bool>,
    pub log: Option<(&'a Path, &'a dyn Recorded)>,
    pub flags: &'a RunFlags,
}

/// What one chunk gave: a tally for each setup, and its rows of the log.
type Chunk = (Vec<Tally>, Vec<u8>);

/// The number of games that `--games` or `--precision` asks for, else `otherwise`, else the default.
pub(super) fn planned_games(flags: &RunFlags, otherwise: Option<u64>) -> Outcome<u64> {
    let Some(margin) = flags.precision else {
        return Ok(flags.games.or(otherwise).unwrap_or(DEFAULT_GAMES));
    };
    let games = flags.output.confidence.unwrap_or_default().games_for(margin);
    require!(
        games <= MAX_GAMES as f64,
        "--precision {margin:e} needs more than 10^15 games; ask for a wider margin"
    );
    Ok(games as u64)
}

impl Sample<'_> {
    pub fn run(&self) -> Outcome {
        let flags = self.flags;
        let logs_to_stdout = self.log.is_some_and(|(path, _)| log_file::is_stdout(path));
        require!(
            flags.shard.is_none() || flags.seed.is_some(),
            "--shard needs --seed, so that all shards play parts of one run"
        );
        require!(
            !logs_to_stdout || flags.output.format.is_none(),
            "--log - takes the place of the report, so it cannot be used with --format"
        );
        let log_path = self.log.map(|(path, _)| path).filter(|_| !logs_to_stdout);
        let written: Vec<&Path> = flags.checkpoint.as_deref().into_iter().chain(log_path).collect();
        output::check(&flags.output, &written, &[])?;

        let mut checkpoint =
            flags.checkpoint.as_deref().map(|path| Checkpoint::new(path, flags.output.dialect()));
        let (mut reports, unplayed) = self.start(checkpoint.as_ref())?;
        if logs_to_stdout && flags.seed.is_none() {
            console::say(format!("Seed {}", seed_text(unplayed.seed)));
        }
        interrupt::defer();
        let stopped = self.play(&unplayed, &mut reports, checkpoint.as_mut())?;

        let span = reports[0].span.filter(|span| span.games > 0);
        let saved = checkpoint.filter(|_| span.is_some()).map_or(Ok(()), |it| it.save(&reports));
        match (stopped, span) {
            (None, _) => {
                let delivered = output::deliver(&reports, &flags.output, !logs_to_stdout);
                saved.and(delivered)
            }
            (Some(Failure::Interrupted), None) => {
                console::say("Interrupted before any game was finished.");
                Err(Failure::Interrupted)
            }
            (Some(Failure::ClosedPipe), _) => Ok(()),
            (Some(failure), None) => Err(failure),
            (Some(failure), Some(span)) => {
                if !logs_to_stdout {
                    // The reason for stopping matters more than a closed pipe.
                    let _ = output::print(&reports, &flags.output);
                }
                saved?;
                resume::keep_partial(&reports, span, flags, self.log.is_some())?;
                Err(failure)
            }
        }
    }

    /// The reports so far, which are empty unless a checkpoint has some, and the games left.
    fn start(&self, checkpoint: Option<&Checkpoint>) -> Outcome<(Vec<Report>, Games)> {
        let flags = self.flags;
        let setups: Vec<_> = self.games.iter().map(|game| game.setup()).collect();
        let saved = checkpoint.map(|it| it.load(&setups)).transpose()?.flatten();
        let saved_span = saved.as_ref().map(|(span, _)| *span);

        // Nine digits are easy to copy, and safe in a spreadsheet.
        let fresh_seed = || rand::random_range(0..1_000_000_000);
        let seed = flags.seed.or(saved_span.map(|span| span.seed)).unwrap_or_else(fresh_seed);
        let planned_games = planned_games(flags, saved_span.map(|span| span.planned_games))?;
        let shard = flags.shard.unwrap_or(Shard::WHOLE);
        require!(
            shard.of <= planned_games,
            "--shard {}/{} asks for more shards than the {planned_games} of --games",
            shard.number,
            shard.of
        );
        let numbers = shard.games_of(planned_games);
        if let (Some(checkpoint), Some(span)) = (checkpoint, saved_span) {
            checkpoint.check_fit(span, seed, &numbers)?;
            flags.note(format!(
                "Going on from {checkpoint}, after {} {}.",
                unit(&setups[0]),
                grouped(span.last_game())
            ));
        }

        let games = saved_span.map_or(0, |span| span.games);
        let span = Some(Span { seed, first_game: numbers.start, games, planned_games });
        let tallies =
            saved.map_or_else(|| vec![Tally::new(); setups.len()], |(_, tallies)| tallies);
        let confidence = flags.output.confidence.unwrap_or_default();
        let reports = setups.into_iter().zip(tallies).map(|(setup, tally)| Report {
            setup,
            span,
            tally,
            confidence,
        });
        Ok((
            reports.collect(),
            Games { seed, numbers: numbers.start + games..numbers.end, engine: flags.engine },
        ))
    }

    /// Adds `unplayed` to the reports, and gives the reason if it stopped early.
    fn play(
        &self,
        unplayed: &Games,
        reports: &mut [Report],
        mut checkpoint: Option<&mut Checkpoint>,
    ) -> Outcome<Option<Failure>> {
        let (flags, setups) = (self.flags, self.games.len() as u64);
        let mut workers = Workers::new(flags.threads)?;
        workers.chunk_time *= setups.min(20) as u32;
        let dialect = flags.output.dialect();
        let mut log = self
            .log
            .map(|(path, game)| LogFile::create(path, &game.log_header(), dialect))
            .transpose()?;
        let mut progress = Progress::new(
            unplayed.count().saturating_mul(setups),
            unit(&reports[0].setup),
            flags.quiet,
        );
        let mut stopped = None;
        workers.in_order(
            unplayed,
            |chunk| self.play_chunk(chunk),
            |chunk, played| {
                let logged = played.ok_or(Failure::Interrupted).and_then(|(tallies, rows)| {
                    match log.as_mut().map_or(Ok(()), |log| log.write(&rows)) {
                        // The files that were asked for are still wanted.
                        Err(Failure::ClosedPipe) if !flags.output.output.is_empty() => Ok(tallies),
                        written => written.map(|()| tallies),
                    }
                });
                let Ok(tallies) = logged.map_err(|failure| stopped = Some(failure)) else {
                    return ControlFlow::Break(());
                };
                for (report, tally) in reports.iter_mut().zip(tallies) {
                    report.tally.add(tally);
                    report.span =
                        report.span.map(|span| Span { games: span.games + chunk.count(), ..span });
                }
                progress.advance(chunk.count().saturating_mul(setups));
                if let Some(checkpoint) = &mut checkpoint {
                    checkpoint.save_if_due(reports);
                }
                ControlFlow::Continue(())
            },
        )?;
        if let Some(speed) = progress.finish().filter(|_| stopped.is_none()) {
            let threads = crate::text::counted(workers.threads() as u64, "thread");
            flags.note(format!("{speed} ({}, {threads})", self.engines_used()));
        }
        let closed = log.map_or(Ok(()), LogFile::close);
        Ok(stopped.or(closed.err()))
    }

    /// `None` once the run is interrupted.
    fn play_chunk(&self, chunk: &Games) -> Result<Option<Chunk>, Error> {
        let mut tallies = Vec::new();
        let mut log = crate::game::log::Log::new(self.flags.output.dialect().delimiter());
        for game in &self.games {
            if interrupt::is_requested() {
                return Ok(None);
            }
            tallies.push(match self.log {
                Some((_, game)) => game.tally_and_log(chunk, &mut log)?,
                None => game.tally(chunk)?,
            });
        }
        Ok(Some((tallies, log.into_bytes())))
    }

    fn engines_used(&self) -> String {
        let engine = self.flags.engine;
        match (
            self.on_kernel.contains(&true),
            self.on_kernel.contains(&false) || self.log.is_some(),
        ) {
            (true, true) if engine != Engine::SCALAR => format!("{engine} and scalar"),
            (true, _) => engine.to_string(),
            (false, _) => Engine::SCALAR.to_string(),
        }
    }
}
