//! Times a workload on an engine, and tells a real difference in speed from noise.

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use simstats_core::{Engine, Log, Noun, Result, join, list, require, tr};

use crate::cli::bench::result::BaselineRow;
use crate::cli::{RUNS, console};
use crate::flags::{self, Invocation, Output};
use crate::questions::{Answer, Context, Rows, Sample, Shell};

/// A command to time.
pub struct Workload {
    /// The command without `simstats`, as the result names it.
    pub name: String,
    /// The command's arguments, without those that set the size, seed, engine and threads of a run.
    pub words: Vec<OsString>,
}

impl Workload {
    /// The user's own `command`, which may come with the flags of a real run.
    pub fn typed(command: &[OsString], output: &Output) -> Result<Workload> {
        const IGNORED: [&str; 7] =
            ["games", "precision", "seed", "shard", "output", "format", "checkpoint"];
        let command = command.strip_prefix(&["simstats".into()]).unwrap_or(command);
        let words = [&["simstats".into()], command].concat();
        let is_run = command.first().is_some_and(|word| RUNS.iter().any(|run| word == run));
        require!(is_run, "after '--', give a run of domino, truco or compare");
        let given = flags::spelled_out(&words).map_err(|it| flags::usage_error(&it, &words))?;
        for (flag, _) in &given {
            let is_for_bench = ["threads", "engine"].contains(&&**flag);
            require!(!is_for_bench, "give --{flag} to bench, before '--'");
            let plays_run = !["exact", "replay", "until-decided"].contains(&&**flag);
            require!(plays_run, "bench times a number of games, so leave --{flag} out");
        }
        let (ignored, kept): (Vec<_>, Vec<_>) =
            given.into_iter().partition(|(flag, _)| IGNORED.contains(&&**flag));
        if !ignored.is_empty() {
            let flags = list(ignored.iter().map(|(flag, _)| format!("--{flag}")), "and");
            let note = tr!(
                "Note: bench sizes and seeds its own runs, and saves none, so it ignores {flags}."
            );
            console::note(output.quiet, note);
        }
        let name = join(command.iter().map(|word| Shell::Posix.word(word)), " ");
        Ok(Workload { name, words: kept.into_iter().map(|(_, word)| word).collect() })
    }

    /// Runs the command, discards its result, and returns whether the SIMD engine played. For
    /// `advise`, `games` counts deals, though each deal is played once for every candidate move.
    pub fn run(&self, games: u64, engine: Engine, threads: usize) -> Result<bool> {
        let run = format!("--seed 1 --games {games} --engine {engine} --threads {threads}");
        let mut words = [&["simstats".into()], &self.words[..]].concat();
        words.extend(run.split(' ').map(OsString::from));
        let invocation = flags::parse(&words).map_err(|it| flags::usage_error(&it, &words))?;
        let Invocation::Ask(question, output) = invocation else {
            unreachable!("each workload is a question")
        };
        let mut on_kernel = true;
        let play = Box::new(|sample: &Sample| {
            on_kernel = sample.is_on_kernel();
            let (mut job, go_on) = (sample.job(None)?, ControlFlow::Continue(()));
            match sample.logged {
                Some(game) => job.play_logged(game, &Log::of_csv(b','), |_| go_on, |_| go_on)?,
                None => job.play(|_| go_on)?,
            }
            Ok(Vec::new())
        });
        let rows = if output.log.is_some() { Rows::Log } else { Rows::Unwanted };
        let mut context = Context { rows, play, allows_programs: true, ..Context::new() };
        let is_run = !matches!(question.answer(&mut context)?, Answer::Facts(..));
        drop(context);
        require!(is_run, "after '--', give a run of domino, truco or compare");
        Ok(on_kernel)
    }
}

/// The number of timed runs of each case.
pub const REPEATS: usize = 5;
/// The most runs of a case that `--fail-below` would fail. The further runs outlast a busy moment of
/// the machine.
const MAX_REPEATS: usize = 25;
/// The total time of all timed runs. Warming up takes about a quarter more.
const BUDGET: Duration = Duration::from_secs(8);
const SHORTEST_RUN: Duration = Duration::from_millis(100);
const LONGEST_RUN: Duration = Duration::from_millis(400);

/// A workload on one engine and one number of threads.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub workload: &'a Workload,
    pub engine: Engine,
    pub threads: usize,
}

/// The median and the extremes of a case's timed runs, in games per second.
#[derive(Clone, Copy)]
pub struct Rates {
    pub median: f64,
    pub min: f64,
    pub max: f64,
}

impl Rates {
    /// The largest gap between the fastest and the slowest run, as a share of the median, that
    /// gives no warning of noise. A wider gap would hide most changes that are worth finding.
    pub const TOLERABLE_SPREAD: f64 = 0.2;

    pub fn of(runs: &[f64]) -> Rates {
        let mut runs = runs.to_vec();
        runs.sort_unstable_by(f64::total_cmp);
        Rates { median: runs[runs.len() / 2], min: runs[0], max: runs[runs.len() - 1] }
    }

    pub fn is_noisy(self) -> bool {
        self.max - self.min > Rates::TOLERABLE_SPREAD * self.median
    }

    /// Whether every run on one side was faster than every run on the other. With five runs each of
    /// equally fast programs on a steady computer, that happens by chance once in 126 times.
    pub fn differs_from(self, other: Rates) -> bool {
        self.min > other.max || self.max < other.min
    }
}

/// Times each case, and pairs it with its row of the `baseline`. The cases take turns, so that a
/// busy moment of the machine slows them all alike. One that is below the `least` ratio to its
/// baseline runs again until it is not.
pub fn measure<'a>(
    cases: &[Case<'a>],
    baseline: &[BaselineRow],
    least: Option<f64>,
) -> Result<Vec<Timing<'a>>> {
    let duration = (BUDGET / (REPEATS * cases.len()) as u32).clamp(SHORTEST_RUN, LONGEST_RUN);
    let mut lines = Vec::new();
    for &case in cases {
        // If several results were stacked in one file, the last one counts.
        let before = baseline.iter().rfind(|row| row.is_of(case)).map(|row| row.rates);
        let games = case.warm_up(duration.as_secs_f64())?;
        lines.push(Timing { case, games, runs: Vec::new(), before });
    }
    for repeat in 0..MAX_REPEATS {
        for line in &mut lines {
            // No busy moment explains a quarter of the speed that is needed.
            let is_in_doubt = |least: f64| line.is_below(least) && !line.is_below(least / 4.0);
            if repeat < REPEATS || least.is_some_and(is_in_doubt) {
                line.runs.push(line.games as f64 / line.case.seconds_for(line.games)?);
            }
        }
    }
    Ok(lines)
}

impl Case<'_> {
    pub fn in_words(&self) -> String {
        let (workload, engine) = (&self.workload.name, self.engine);
        let threads = Noun::THREAD.counted(self.threads as u64);
        tr!("'{workload}' on {engine} with {threads}")
    }

    /// Whether `other` differs at most in its threads.
    pub fn is_on_curve_of(&self, other: Case) -> bool {
        self.workload.name == other.workload.name && self.engine == other.engine
    }

    fn seconds_for(&self, games: u64) -> Result<f64> {
        let start = Instant::now();
        self.workload.run(games, self.engine, self.threads)?;
        Ok(start.elapsed().as_secs_f64())
    }

    /// Times ever longer runs, and returns the number of games that takes about `duration` seconds.
    fn warm_up(&self, duration: f64) -> Result<u64> {
        let mut games = 4 * self.threads as u64;
        loop {
            let seconds = self.seconds_for(games)?;
            if seconds > duration / 4.0 {
                return Ok((games as f64 * duration / seconds).ceil() as u64);
            }
            games *= 3;
        }
    }
}

/// A case's measured speed, and its speed in the `--baseline` file, if that file has the case.
pub struct Timing<'a> {
    pub case: Case<'a>,
    /// The games in each run.
    pub games: u64,
    /// The games per second of each run.
    pub runs: Vec<f64>,
    pub before: Option<Rates>,
}

impl Timing<'_> {
    /// The rates of the usual runs. Further ones would widen the spread, and so hide a difference.
    pub fn rates(&self) -> Rates {
        Rates::of(&self.runs[..self.runs.len().min(REPEATS)])
    }

    /// The speed of the fastest run, as a multiple of the baseline's median.
    pub fn best_ratio(&self) -> Option<f64> {
        Some(Rates::of(&self.runs).max / self.before?.median)
    }

    /// The median speed as a multiple of the baseline's.
    pub fn ratio(&self) -> Option<f64> {
        Some(self.rates().median / self.before?.median)
    }

    /// Whether even the fastest run is below the `least` ratio. Noise slows a run down far more than
    /// it speeds one up, so one fast run clears the program.
    pub fn is_below(&self, least: f64) -> bool {
        self.best_ratio().is_some_and(|ratio| ratio < least)
    }

    /// The verdict of the column `difference`: faster, slower or noise.
    pub fn difference(&self) -> Option<&'static str> {
        Some(match self.rates().differs_from(self.before?) {
            false => "noise",
            true if self.ratio()? > 1.0 => "faster",
            true => "slower",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_fails_only_if_its_fastest_run_is_below_the_ratio() {
        let workload = &Workload { name: "truco".into(), words: Vec::new() };
        let case = Case { workload, engine: Engine::SCALAR, threads: 1 };
        let before = Some(Rates::of(&[100.0, 70.0, 103.0]));
        let line = |runs: &[f64], before| Timing { case, games: 1, runs: runs.into(), before };
        assert!(line(&[80.0, 82.0, 79.0], before).is_below(0.9));
        assert!(!line(&[60.0, 95.0, 65.0], before).is_below(0.9));
        assert!(!line(&[1.0], None).is_below(0.9));
    }

    #[test]
    fn a_difference_is_real_only_when_the_runs_do_not_overlap() {
        let rates = |min: f64, max: f64| Rates { median: min.midpoint(max), min, max };
        assert!(rates(100.0, 104.0).differs_from(rates(105.0, 109.0)));
        assert!(rates(105.0, 109.0).differs_from(rates(100.0, 104.0)));
        assert!(!rates(100.0, 106.0).differs_from(rates(105.0, 140.0)));
        assert!(rates(105.0, 140.0).is_noisy() && !rates(100.0, 106.0).is_noisy());
    }
}
