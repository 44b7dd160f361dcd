//! Jobs, through the public items alone.

use std::ops::ControlFlow;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::ThreadId;

use simstats::truco::{Rules, Truco};
use simstats::{Error, Game, Games, Job, Progress, Run, Setup, Tally};

fn truco(players: usize) -> Truco {
    Truco::new(Rules::new(players), &["thrifty".parse().unwrap()]).unwrap()
}

fn go_on(_: Progress) -> ControlFlow<()> {
    Continue(())
}

/// Counts its games, and adds their first draws up, so that any game lost or repeated shows.
struct Draws<F>(F);

impl<F: Fn(&Games) -> Result<(), Error> + Sync> Game for Draws<F> {
    fn setup(&self) -> Setup {
        Setup::new("draws", 1)
    }

    fn tally(&self, games: &Games) -> Result<Tally, Error> {
        self.0(games)?;
        let mut tally = Tally::new();
        let sum = games.dice().map(|mut dice| dice.below(1000) as u64).sum();
        tally.rate("sum", "all", sum, 1000 * games.count());
        Ok(tally)
    }
}

#[test]
fn a_job_stopped_after_every_chunk_ends_with_the_reports_of_plain_runs() {
    let (alone, in_pairs, run) = (truco(2), truco(4), Run::new(10_001, 3));
    let (mut reports, mut rounds) = (Vec::new(), 0);
    loop {
        let mut job = Job::new(run, &[&alone, &in_pairs]).unwrap().serial(1000);
        if !reports.is_empty() {
            job = job.resume(&reports).unwrap();
        }
        job.play(|_| Break(())).unwrap();
        reports = job.reports().iter().rev().cloned().collect();
        rounds += 1;
        if job.is_finished() {
            break;
        }
    }
    assert_eq!(rounds, 11);
    assert_eq!(reports, [run.play(&in_pairs).unwrap(), run.play(&alone).unwrap()]);
}

#[test]
fn a_stopped_job_can_be_played_on_and_a_finished_one_extended() {
    let game = truco(2);
    let mut job = Job::new(Run::new(50_000, 3), &[&game]).unwrap();
    job.play(|_| Break(())).unwrap();
    assert!(!job.is_finished());
    job.play(go_on).unwrap();
    let mut longer =
        Job::new(Run::new(70_000, 3), &[&game]).unwrap().resume(job.reports()).unwrap();
    longer.play(go_on).unwrap();
    assert_eq!(longer.reports(), [Run::new(70_000, 3).play(&game).unwrap()]);
}

#[test]
fn shards_cover_a_run_without_gaps_or_overlaps() {
    let game = Draws(|_: &Games| Ok(()));
    for (games, of) in [(1, 1), (7, 7), (1000, 7), (1001, 48)] {
        let run = Run::new(games, 1);
        let (mut count, mut trials) = (0, 0);
        for number in 1..=of {
            let mut job = Job::new(run, &[&game]).unwrap().shard(number, of).unwrap().serial(64);
            job.play(go_on).unwrap();
            let row = job.reports()[0].row("sum", "all").unwrap();
            (count, trials) = (count + row.count, trials + row.trials);
        }
        let whole = run.play(&game).unwrap().row("sum", "all").unwrap();
        assert_eq!((count, trials), (whole.count, whole.trials));
    }
}

#[test]
fn a_serial_job_stays_on_the_calling_thread_and_keeps_its_chunks() {
    let caller: ThreadId = std::thread::current().id();
    let game = Draws(|_: &Games| {
        assert_eq!(std::thread::current().id(), caller);
        Ok(())
    });
    let mut heard = Vec::new();
    let mut job = Job::new(Run::new(100, 1), &[&game]).unwrap().range(11..=35).unwrap().serial(10);
    let observer = |progress: Progress| {
        heard.push((progress.played, progress.total));
        Continue(())
    };
    job.play(observer).unwrap();
    assert_eq!(heard, [(10, 25), (20, 25), (25, 25)]);
}

#[test]
fn the_observer_hears_of_a_wait_and_can_stop_the_job_then() {
    let released = AtomicBool::new(false);
    let game = Draws(|_: &Games| {
        while !released.load(Ordering::SeqCst) {
            std::thread::yield_now();
        }
        Ok(())
    });
    let mut job = Job::new(Run::new(100, 1).threads(1), &[&game]).unwrap();
    let observer = |progress: Progress| {
        released.store(true, Ordering::SeqCst);
        assert_eq!(progress.played, 0);
        Break(())
    };
    job.play(observer).unwrap();
    assert_eq!(job.reports()[0].rows().count(), 0);
}

#[test]
fn an_error_keeps_the_chunks_before_it() {
    let game = Draws(|games: &Games| match games.count() {
        10 => Ok(()),
        _ => Err(Error::Invalid("a short chunk".into())),
    });
    let mut job = Job::new(Run::new(25, 1), &[&game]).unwrap().serial(10);
    assert!(job.play(go_on).is_err());
    assert_eq!(job.reports()[0].row("sum", "all").unwrap().trials, 20_000);
}

#[test]
fn a_job_that_cannot_be_is_refused_with_its_cause() {
    let (alone, in_pairs) = (truco(2), truco(4));
    let saved = [Run::new(100, 1).play(&alone).unwrap()];
    let job = |games, seed| Job::new(Run::new(games, seed), &[&alone]).unwrap();
    let cases = [
        (Job::new(Run::new(9, 1), &[]), "at least one game"),
        (job(9, 1).shard(0, 2), "no shard 0 of 2"),
        (job(9, 1).shard(1, 10), "no shard 1 of 10"),
        (job(9, 1).range(5..=u64::MAX), "no part of a run of 9"),
        (job(200, 2).resume(&saved), "has the seed 1, not 2"),
        (job(50, 1).resume(&saved), "holds games 1 to 100"),
        (job(200, 1).resume(&[]), "lacks a setup"),
        (job(200, 1).resume(&[alone.exact().unwrap()]), "one sampled run"),
        (job(200, 1).resume(&saved).unwrap().shard(2, 2), "before it resumes"),
        (Job::new(Run::new(200, 1), &[&in_pairs]).unwrap().resume(&saved), "another setup"),
    ];
    for (refused, cause) in cases {
        assert!(
            matches!(&refused, Err(Error::Invalid(text)) if text.contains(cause)),
            "{refused:?}"
        );
    }
}
