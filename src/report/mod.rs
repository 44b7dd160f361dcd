//! Reports: counts with their intervals, and the files that store them.

pub(crate) mod csv;
mod interval;
#[cfg(feature = "cli")]
pub(crate) mod json;
#[cfg(feature = "cli")]
pub(crate) mod merge;
#[cfg(feature = "cli")]
pub(crate) mod read;

use std::{fmt, io};

pub(crate) use interval::{Confidence, Moments};

use crate::counts::tally::{Level, MEAN_SUFFIX};
use crate::game::comparison::{DEAL_SCORE, HALF_POINTS, SCORE};
use crate::{Setup, Tally};

/// The version of the CSV layout and of the random stream behind it.
pub(crate) const FORMAT_VERSION: u64 = 1;

/// The result of a run. It displays as the table that the program prints.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub(crate) setup: Setup,
    /// `None` where every deal was counted.
    pub(crate) span: Option<Span>,
    pub(crate) tally: Tally,
    pub(crate) confidence: Confidence,
}

/// The unbroken range of games that a report covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    pub seed: u64,
    pub first_game: u64,
    pub games: u64,
    pub planned_games: u64,
}

/// One figure of a report.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// What was counted, such as `ending`.
    pub metric: String,
    /// Which case of it, such as `shared`, or `all`.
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
        self.tally
            .metrics
            .iter()
            .flat_map(|metric| metric.levels.iter().map(|level| self.estimate(&metric.name, level)))
    }

    /// One row, such as `row("win", "1")` or `row("blocked", "all")`.
    pub fn row(&self, metric: &str, level: &str) -> Option<Row> {
        let found = self.tally.levels(metric).iter().find(|known| known.name == level)?;
        Some(self.estimate(metric, found))
    }

    /// Writes the CSV report, which `simstats merge` shows and converts.
    pub fn write_csv(&self, writer: impl io::Write) -> io::Result<()> {
        csv::write(std::slice::from_ref(self), csv::Dialect::Plain, writer)
    }

    pub(crate) fn rows_of(&self, metric: &str) -> Vec<Row> {
        self.tally.levels(metric).iter().map(|level| self.estimate(metric, level)).collect()
    }

    /// The histogram that `metric` is the mean of, if it is one.
    pub(crate) fn histogram_behind(&self, metric: &str) -> Option<&[Level]> {
        let histogram = self.tally.levels(metric.strip_suffix(MEAN_SUFFIX)?);
        (!histogram.is_empty()).then_some(histogram)
    }

    /// The scores of a comparison's deals, from 0 to 1.
    pub(crate) fn deal_scores(&self) -> Option<Moments> {
        Moments::of(self.tally.levels(DEAL_SCORE), 1.0 / HALF_POINTS as f64)
    }

    fn estimate(&self, metric: &str, level: &Level) -> Row {
        let Level { count, trials, .. } = *level;
        let estimate = (trials > 0).then(|| count as f64 / trials as f64);
        let interval = estimate.and_then(|estimate| {
            if self.span.is_none() {
                Some((estimate, estimate))
            } else if let Some(histogram) = self.histogram_behind(metric) {
                self.confidence.mean(Moments::of(histogram, 1.0)?)
            } else if metric == SCORE && self.setup.has(crate::game::comparison::RULE) {
                Some(self.confidence.score(self.deal_scores()?))
            } else {
                self.confidence.rate(count, trials)
            }
        });
        Row { metric: metric.into(), level: level.name.clone(), count, trials, estimate, interval }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&crate::present::table::render(std::slice::from_ref(self)))
    }
}

impl Span {
    pub fn last_game(self) -> u64 {
        self.first_game + self.games - 1
    }

    pub fn is_whole(self) -> bool {
        self.games == self.planned_games
    }
}

/// Spreadsheets show at most 11 digits in full, so larger seeds are written as text.
pub(crate) fn seed_text(seed: u64) -> String {
    if seed < 100_000_000_000 { seed.to_string() } else { format!("{seed:#x}") }
}

/// A seed in decimal or as `0x…`.
pub(crate) fn parse_seed(text: &str) -> Option<u64> {
    match text.to_ascii_lowercase().strip_prefix("0x") {
        Some(hex) => u64::from_str_radix(hex, 16).ok(),
        None => text.parse().ok(),
    }
}
