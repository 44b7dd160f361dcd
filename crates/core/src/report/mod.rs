//! Reports: counts, the estimates and intervals computed from them, and the files that store them.

pub mod csv;
mod interval;
#[cfg(feature = "requests")]
pub mod json;
#[cfg(feature = "requests")]
pub mod merge;
#[cfg(feature = "requests")]
pub mod read;
#[cfg(feature = "requests")]
pub mod records;
mod significance;

use std::ops::RangeInclusive;
use std::{io, slice};

pub use csv::{Cell, Dialect, ROW_COLUMNS};
pub use interval::*;
pub(crate) use significance::*;

use crate::*;

/// The result of a run. It displays as the table that the program prints.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    #[doc(hidden)]
    pub setup: Setup,
    /// The games that were sampled, or `None` if every deal was counted.
    #[doc(hidden)]
    pub span: Option<Span>,
    #[doc(hidden)]
    pub tally: Tally,
    #[doc(hidden)]
    pub confidence: Confidence,
}

/// One row of a report: a count, with the rate or mean that is estimated from it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// What was counted, such as `ending`.
    pub metric: String,
    /// Which case of the metric, such as `shared` for `ending`, or `all` if it has only one row.
    pub level: String,
    /// How often it happened; for a mean, the sum of the values.
    pub count: u64,
    /// How often it could have happened.
    pub trials: u64,
    /// `count / trials`, if there were trials.
    pub estimate: Option<f64>,
    /// The low and the high end of the confidence interval, if the sample can give one.
    pub interval: Option<(f64, f64)>,
}

impl Report {
    /// Every row, in the order of the CSV.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        self.tally.metrics.iter().flat_map(|metric| self.rows_of(&metric.name))
    }

    /// One row, such as `row("win", "1")` or `row("blocked", "all")`.
    pub fn row(&self, metric: &str, level: &str) -> Option<Row> {
        let found = self.tally.levels(metric).iter().find(|known| known.name == level)?;
        Some(self.estimate(metric, found))
    }

    /// Writes the CSV report, which `simstats merge` shows and converts.
    pub fn write_csv(&self, mut writer: impl io::Write) -> io::Result<()> {
        csv::write(slice::from_ref(self), Dialect::Plain, &mut writer)
    }

    /// Each `--by` group, as its facts' values and a report of its own with the `wanted` metrics.
    pub(crate) fn parts(
        &self,
        wanted: impl Fn(&str) -> bool,
    ) -> impl Iterator<Item = (&[FactValue], Report)> {
        self.tally.groups.iter().map(move |(values, all)| {
            let (&Report { ref setup, span, confidence, .. }, mut tally) = (self, Tally::new());
            all.metrics.iter().filter(|it| wanted(&it.name)).for_each(|it| tally.push(it.clone()));
            (&values[..], Report { setup: setup.clone(), span, tally, confidence })
        })
    }

    pub(crate) fn rows_of(&self, metric: &str) -> Vec<Row> {
        self.tally.levels(metric).iter().map(|level| self.estimate(metric, level)).collect()
    }

    /// The histogram that `metric` is the mean of, if it is one.
    pub(crate) fn histogram_behind(&self, metric: &str) -> Option<&[Level]> {
        let histogram = self.tally.levels(metric.strip_suffix(MEAN_SUFFIX)?);
        (!histogram.is_empty()).then_some(histogram)
    }

    /// The mean and variance of the first strategy's score per deal in a comparison, from 0 to 1.
    pub(crate) fn deal_scores(&self) -> Option<Moments> {
        Moments::of(self.tally.levels(DEAL_SCORE), 1.0 / HALF_POINTS as f64)
    }

    /// Whether a sequential comparison has a significant winner. The allowed chance of a false
    /// winner is divided among `pairings`, the number of comparisons that run together.
    pub(crate) fn is_decided(&self, pairings: usize) -> bool {
        let confidence = self.confidence_of_score().sharing(1.0 / pairings as f64);
        let interval = self.deal_scores().map(|scores| confidence.score(scores));
        interval.is_some_and(|(low, high)| low > 0.5 || high < 0.5)
    }

    fn confidence_of_score(&self) -> Confidence {
        match self.span.filter(|_| self.setup.has(SEQUENTIAL)) {
            Some(span) => self.confidence.sharing(share_of_risk(span.games)),
            None => self.confidence,
        }
    }

    /// Makes a report's row from the counts in `level`, adding the estimate and its interval.
    pub(crate) fn estimate(&self, metric: &str, level: &Level) -> Row {
        let Level { count, trials, .. } = *level;
        let estimate = (trials > 0).then(|| count as f64 / trials as f64);
        let interval = estimate.and_then(|estimate| {
            if self.span.is_none() {
                Some((estimate, estimate))
            } else if let Some(histogram) = self.histogram_behind(metric) {
                self.confidence.mean(Moments::of(histogram, 1.0)?)
            } else if metric == SCORE && self.setup.has(COMPARE) {
                Some(self.confidence_of_score().score(self.deal_scores()?))
            } else {
                self.confidence.rate(count, trials)
            }
        });
        Row { metric: metric.into(), level: level.name.clone(), count, trials, estimate, interval }
    }
}

/// The most games in a run. More could overflow the sums behind the means.
pub const MAX_GAMES: u64 = 1_000_000_000_000_000;

/// The unbroken range of games that a report covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub seed: u64,
    pub first_game: u64,
    pub games: u64,
    pub planned_games: u64,
}

impl Span {
    pub fn last_game(self) -> u64 {
        self.first_game + self.games - 1
    }

    /// Which shard of the run this range is, as `(number, of)`, or `None` if no even split of the
    /// run gives it.
    pub fn shard(self) -> Option<(u64, u64)> {
        // Shards differ in size by a game, so several shard counts may fit a short range. This many
        // are tried on each side of the likeliest.
        const DOUBT: u64 = 64;
        let (planned, last) = (self.planned_games, self.last_game());
        let likeliest = planned / self.games;
        let around = |step: u64| [likeliest.saturating_sub(step), likeliest + step + 1];
        let nearby = (0..DOUBT).flat_map(around).filter(|of| (1..=planned).contains(of));
        let number_in = |of: u64| (u128::from(last) * u128::from(of)).div_ceil(planned.into());
        let mut shards = nearby.map(|of| (number_in(of) as u64, of));
        shards.find(|&(number, of)| shard_games(planned, number, of) == (self.first_game..=last))
    }

    pub fn is_whole(self) -> bool {
        self.games == self.planned_games
    }
}

/// The game numbers in part `number`, counted from 1, when `planned` games are cut into `of` nearly
/// equal parts.
pub(crate) fn shard_games(planned: u64, number: u64, of: u64) -> RangeInclusive<u64> {
    let last_of = |shard: u64| (u128::from(shard) * u128::from(planned) / u128::from(of)) as u64;
    last_of(number - 1) + 1..=last_of(number)
}

/// A seed as reports write it. Spreadsheets show at most 11 digits in full, so larger seeds are in
/// hexadecimal.
pub fn seed_text(seed: u64) -> String {
    if seed < 100_000_000_000 { seed.to_string() } else { format!("{seed:#x}") }
}

/// Parses a seed in decimal or as `0x…`.
pub fn parse_seed(text: &str) -> Option<u64> {
    match text.to_ascii_lowercase().strip_prefix("0x") {
        Some(hex) => u64::from_str_radix(hex, 16).ok(),
        None => text.parse().ok(),
    }
}
