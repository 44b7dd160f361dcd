//! Times the workloads.

use std::time::{Duration, Instant};

use super::workloads::Workload;
use crate::{Engine, Error};

pub(super) const REPEATS: usize = 5;
/// The timed runs share this, and warming up takes about a quarter more.
const BUDGET: Duration = Duration::from_secs(8);
const SHORTEST_RUN: Duration = Duration::from_millis(100);
const LONGEST_RUN: Duration = Duration::from_millis(400);

/// A workload on one engine and one number of threads.
#[derive(Clone, Copy)]
pub(super) struct Case<'a> {
    pub workload: &'a Workload,
    pub engine: Engine,
    pub threads: usize,
}

/// Games a second over the timed runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Rates {
    pub median: f64,
    pub min: f64,
    pub max: f64,
}

impl Rates {
    /// A wider spread would hide most changes that are worth finding.
    pub const TOLERABLE_SPREAD: f64 = 0.2;

    pub fn is_noisy(self) -> bool {
        self.max - self.min > Rates::TOLERABLE_SPREAD * self.median
    }

    /// Whether all the runs of one were faster than all of the other. Between equally fast
    /// programs on a steady computer, five runs of each do that once in 126 times.
    pub fn differs_from(self, other: Rates) -> bool {
        self.min > other.max || self.max < other.min
    }
}

/// The cases take turns, so that a busy moment of the machine slows them all alike.
pub(super) fn measure(cases: &[Case]) -> Result<Vec<Rates>, Error> {
    let duration = (BUDGET / (REPEATS * cases.len()) as u32).clamp(SHORTEST_RUN, LONGEST_RUN);
    let sizes = cases.iter().map(|case| case.warm_up(duration.as_secs_f64()));
    let sizes: Vec<u64> = sizes.collect::<Result<_, _>>()?;
    let mut runs = vec![[0.0; REPEATS]; cases.len()];
    for repeat in 0..REPEATS {
        for ((case, &games), rates) in cases.iter().zip(&sizes).zip(&mut runs) {
            rates[repeat] = games as f64 / case.seconds_for(games)?;
        }
    }
    let summary = |mut rates: [f64; REPEATS]| {
        rates.sort_by(f64::total_cmp);
        Rates { median: rates[REPEATS / 2], min: rates[0], max: rates[REPEATS - 1] }
    };
    Ok(runs.into_iter().map(summary).collect())
}

impl Case<'_> {
    fn seconds_for(&self, games: u64) -> Result<f64, Error> {
        let start = Instant::now();
        self.workload.play(games, self.engine, self.threads)?;
        Ok(start.elapsed().as_secs_f64())
    }

    /// Plays ever more games, and gives the number that takes `duration` seconds.
    fn warm_up(&self, duration: f64) -> Result<u64, Error> {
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

#[cfg(test)]
mod tests {
    use super::Rates;

    #[test]
    fn a_difference_is_real_only_when_the_runs_do_not_overlap() {
        let rates = |min: f64, max: f64| Rates { median: min.midpoint(max), min, max };
        assert!(rates(100.0, 104.0).differs_from(rates(105.0, 109.0)));
        assert!(rates(105.0, 109.0).differs_from(rates(100.0, 104.0)));
        assert!(!rates(100.0, 106.0).differs_from(rates(105.0, 140.0)));
        assert!(rates(105.0, 140.0).is_noisy() && !rates(100.0, 106.0).is_noisy());
    }
}
