//! The true figures of a table, from a seeded run or an exact count, and the test of a reported
//! figure against them.
//!
//! A run's figure has an error of its own. So a reported figure is tested against the nearest value
//! in the run's confidence interval, and the interval's risk is added to the test's (Berger and
//! Boos, 1994).

use std::rc::Rc;

use simstats_core::{Job, Level, Report, Result, Run, Table, Watch};

use super::{Effort, Figure, Reading, Unit};
use crate::check::{binomial_p, bisect, chernoff_p};

/// The seed of every reference run. Users seldom pick it, so their own runs are independent.
const SEED: u64 = 0x7265_6665_7265_6e63;
/// The most games that a test takes a figure to come from. More would narrow no range, since the
/// reference's own error is larger, and counting fewer is on the safe side.
const MAX_TRIALS: u64 = 100_000_000;

/// The size of a run that gives a table's true figures.
#[derive(Clone, Copy)]
pub struct ReferenceRun<'a> {
    /// The games to play, if a kernel plays simple strategies. Slower tables play fewer.
    pub(super) games: u64,
    /// Whether to count every deal instead, where that is possible.
    pub(crate) may_count: bool,
    pub(super) watch: &'a Watch,
}

impl<'a> ReferenceRun<'a> {
    /// A run to test a simulator's `games` against. With full `effort` it is long beside them, but
    /// ends in about a second.
    pub(super) fn against(games: u64, effort: Effort, watch: &'a Watch) -> Self {
        let games = 50 * games.clamp(10_000, 100_000) / effort as u64;
        ReferenceRun { games, may_count: effort == Effort::Full, watch }
    }

    pub(crate) fn play(self, table: &impl Table) -> Result<Report> {
        let strategies = table.setup().strategies;
        let thinks = ["sharp", "casual"].iter().any(|name| strategies.contains(name));
        let slow = [!table.has_kernel(), table.match_format().is_some(), thinks];
        let games = slow.iter().filter(|&&is_slow| is_slow).fold(self.games, |games, _| games / 5);
        let mut job = Job::new(Run::new(games.max(1), SEED), &[table])?;
        let watch = self.watch.without_progress();
        job.play(|progress| watch.observe(progress.played, progress.total))?;
        watch.ensure_running().map(|()| job.reports()[0].clone())
    }
}

/// An estimate, with its confidence interval.
#[derive(Clone, Copy)]
struct Estimate {
    value: f64,
    low: f64,
    high: f64,
}

/// What a reference run shows of one figure.
pub(super) struct Truth {
    /// The figure for each game: its share of all games, or its mean.
    overall: Estimate,
    /// For a figure that a report counts among some games only, such as the blocked ones: its share
    /// of those, and their share of all games.
    among: Option<[Estimate; 2]>,
    /// For a mean, the chance of each value from 0 up.
    chances: Option<Rc<[f64]>>,
}

impl Truth {
    /// The `figure` of a `report`, or `None` if the report's table has no such row.
    pub fn of(report: &Report, figure: &Figure) -> Option<Truth> {
        let Report { tally, confidence, span, .. } = report;
        let games = tally.levels("win")[0].trials;
        if let Some(histogram) = figure.histogram() {
            let row = report.row(&figure.metric, &figure.level)?;
            let (value, (low, high)) = row.estimate.zip(row.interval)?;
            let chance = |level: &Level| level.count as f64 / games as f64;
            let chances = Some(tally.levels(histogram).iter().map(chance).collect());
            return Some(Truth { overall: Estimate { value, low, high }, among: None, chances });
        }
        let (count, trials) = match report.row(&figure.metric, &figure.level) {
            Some(row) => (row.count, row.trials),
            None => tally.is_histogram(&figure.metric).then_some((0, games))?,
        };
        let confidence = confidence.sharing(if trials == games { 1.0 } else { 1.0 / 3.0 });
        let rate = |count: u64, trials: u64| {
            let value = count as f64 / trials.max(1) as f64;
            let sampled =
                confidence.rate(count, trials).filter(|_| trials > 0).unwrap_or((0.0, 1.0));
            let (low, high) = if span.is_some() { sampled } else { (value, value) };
            Estimate { value, low, high }
        };
        let among = (trials < games).then(|| [rate(count, trials), rate(trials, games)]);
        Some(Truth { overall: rate(count, games), among, chances: None })
    }

    /// The test of a `reading` from so many `games`, which fails at p-values up to `level`.
    pub fn test(&self, reading: Reading, games: u64, level: f64) -> Expectation {
        let (trials, chances) = (games.min(MAX_TRIALS), self.chances.clone());
        let test =
            Expectation { reading, truth: self.overall, trials, chances, factor: 1.0, level };
        let Some([truth, share]) = self.among.filter(|_| reading.unit != Unit::Count) else {
            return test;
        };
        // The sheet does not say how many games the share is of. Half of the risk goes to taking
        // the fewest that are likely.
        let likeliest = (trials as f64 * share.low) as u64;
        let trials = lowest(likeliest, |count| binomial_p(count, trials, share.low) > level);
        Expectation { truth, trials, factor: 2.0, ..test }
    }
}

/// A reported figure, with the distribution that it has if the program is correct.
pub(super) struct Expectation {
    reading: Reading,
    truth: Estimate,
    trials: u64,
    chances: Option<Rc<[f64]>>,
    /// The Bonferroni factor for risk that was spent on finding `trials`.
    factor: f64,
    level: f64,
}

impl Expectation {
    /// The p-value of the likeliest sum that rounds to the reported figure.
    pub fn p_value(&self) -> f64 {
        const FLOAT_ERROR: f64 = 1e-6;
        let (trials, Reading { value, rounding, .. }) = (self.trials as f64, self.reading);
        let first = ((value - rounding) * trials - FLOAT_ERROR).ceil() as u64;
        let last = ((value + rounding) * trials + FLOAT_ERROR).floor() as u64;
        // If no sum rounds to the figure, `last` and `first` are the two on either side of it.
        self.p_of(self.likeliest().clamp(first.min(last), first.max(last)))
    }

    /// The lowest and the highest figure that pass, before rounding.
    pub fn range(&self) -> [f64; 2] {
        if self.trials == 0 {
            return [0.0, 1.0];
        }
        let passes = |sum| self.p_of(sum) > self.level;
        let most = self.trials * self.chances.as_ref().map_or(1, |it| it.len() as u64 + 1);
        let highest = bisect(self.likeliest()..most + 1, |sum| !passes(sum)) - 1;
        [lowest(self.likeliest(), passes), highest].map(|sum| sum as f64 / self.trials as f64)
    }

    /// The largest error in the program's figure that would pass about half the time.
    pub fn hidden(&self) -> f64 {
        let ([low, high], truth) = (self.range(), self.truth.value);
        (high - truth).max(truth - low) + 2.0 * self.reading.rounding
    }

    fn likeliest(&self) -> u64 {
        (self.truth.value * self.trials as f64).round() as u64
    }

    fn p_of(&self, sum: u64) -> f64 {
        let Expectation { truth, trials, .. } = *self;
        let figure = sum as f64 / trials as f64;
        if trials == 0 || (truth.low..=truth.high).contains(&figure) {
            return 1.0;
        }
        let nearest = figure.clamp(truth.low, truth.high);
        let Some(chances) = &self.chances else {
            return (self.factor * binomial_p(sum.min(trials), trials, nearest)).min(1.0);
        };
        // Moving the sum by the reference's error does the same as moving the distribution.
        let moved = sum as f64 - ((nearest - truth.value) * trials as f64).round();
        chernoff_p(moved as u64, &[(trials, chances.to_vec())])
    }
}

/// The lowest number up to `highest` for which the monotonic predicate `holds`.
fn lowest(highest: u64, holds: impl Fn(u64) -> bool) -> u64 {
    if holds(0) { 0 } else { bisect(0..highest, holds) }
}
