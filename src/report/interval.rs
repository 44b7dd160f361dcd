//! Confidence intervals. They use only arithmetic and square roots, which every CPU rounds alike.

use statrs::distribution::{ContinuousCDF, Normal};

use crate::Error;
use crate::counts::tally::Level;
use crate::error::require;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Confidence {
    level: f64,
    /// The normal quantile that leaves `level` between `-z` and `z`.
    z: f64,
}

/// The size, mean and variance of a sample.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moments {
    size: f64,
    mean: f64,
    variance: f64,
}

impl Confidence {
    pub fn new(level: f64) -> Result<Confidence, Error> {
        // A report keeps ten decimals, and must give the same intervals when it is read back.
        let level = (level * 1e10).round() / 1e10;
        require!(
            (0.01..=0.999_999_99).contains(&level),
            "a confidence is from 1% to 99.999999%, such as 99% or 0.99"
        );
        Ok(Confidence::at(level))
    }

    fn at(level: f64) -> Confidence {
        // The quantile takes a logarithm, whose last bit differs between platforms.
        let z = (Normal::standard().inverse_cdf(0.5 + level / 2.0) * 1e12).round() / 1e12;
        Confidence { level, z }
    }

    pub fn level(self) -> f64 {
        self.level
    }

    /// How many games make a rate precise to ± `margin` in the worst case, a rate of one half.
    #[cfg(feature = "cli")]
    pub fn games_for(self, margin: f64) -> f64 {
        let root = self.z / (2.0 * margin);
        (root * root).ceil()
    }

    /// Wilson's interval.
    pub fn rate(self, count: u64, trials: u64) -> Option<(f64, f64)> {
        let misses = trials.checked_sub(count)? as f64;
        let (hits, n, z2) = (count as f64, trials as f64, self.z * self.z);
        let centre = (hits + z2 / 2.0) / (n + z2);
        let margin = self.z * (hits * misses / n + z2 / 4.0).sqrt() / (n + z2);
        Some(((centre - margin).clamp(0.0, hits / n), (centre + margin).clamp(hits / n, 1.0)))
    }

    /// The normal interval. One game says nothing of the spread, so it has none.
    pub fn mean(self, sample: Moments) -> Option<(f64, f64)> {
        let margin = self.z * sample.standard_error();
        (sample.size > 1.0).then(|| ((sample.mean - margin).max(0.0), sample.mean + margin))
    }

    /// The interval of a mean of values from 0 to 1.
    pub fn score(self, sample: Moments) -> (f64, f64) {
        // Few deals, or deals that all scored alike, understate the spread. By Wilson's bound,
        // this share of all deals could be of a kind that the sample has missed.
        let unseen = self.z * self.z / (sample.size + self.z * self.z);
        let margin = self.z * sample.standard_error();
        let low = sample.mean - margin.max(unseen * sample.mean);
        let high = sample.mean + margin.max(unseen * (1.0 - sample.mean));
        (low.max(0.0), high.min(1.0))
    }
}

impl Default for Confidence {
    fn default() -> Confidence {
        Confidence::at(0.95)
    }
}

impl Moments {
    /// Of a histogram whose `k`-th level has the value `k * unit`.
    pub fn of(histogram: &[Level], unit: f64) -> Option<Moments> {
        let sum = |term: &dyn Fn(f64) -> f64| -> f64 {
            let levels = histogram.iter().enumerate();
            levels.map(|(k, level)| level.count as f64 * term(k as f64 * unit)).sum()
        };
        let size = sum(&|_| 1.0);
        (size > 0.0).then(|| {
            let mean = sum(&|value| value) / size;
            let squares = sum(&|value| (value - mean) * (value - mean));
            Moments { size, mean, variance: squares / (size - 1.0).max(1.0) }
        })
    }

    fn standard_error(self) -> f64 {
        (self.variance / self.size).sqrt()
    }

    /// The two-sided p-value of a true score of one half: the test that [`Confidence::score`] inverts.
    pub fn p_value_of_even_score(self) -> f64 {
        let gap = (self.mean - 0.5).abs();
        let by_unseen_deals = (2.0 * gap * self.size).sqrt();
        let z = by_unseen_deals.min(gap / self.standard_error().max(f64::MIN_POSITIVE));
        2.0 * Normal::standard().sf(z)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moments(counts: &[u64], unit: f64) -> Moments {
        let level = |&count| Level { name: String::new(), count, trials: 0 };
        Moments::of(&counts.iter().map(level).collect::<Vec<_>>(), unit).unwrap()
    }

    fn printed((low, high): (f64, f64)) -> String {
        format!("{low:.10} {high:.10}")
    }

    #[test]
    fn wilson_matches_a_worked_example() {
        let interval = Confidence::default().rate(250_703, 1_000_000).unwrap();
        assert_eq!(printed(interval), "0.2498544754 0.2515534399");
    }

    #[test]
    fn a_rate_never_seen_still_has_an_interval() {
        assert_eq!(printed(Confidence::default().rate(0, 1).unwrap()), "0.0000000000 0.7934506856");
        assert_eq!(printed(Confidence::default().rate(1, 1).unwrap()), "0.2065493144 1.0000000000");
    }

    #[test]
    fn a_mean_has_the_normal_interval_from_two_games_on() {
        // The values 1 and 3: mean 2, standard error 1.
        let interval = Confidence::default().mean(moments(&[0, 1, 0, 1], 1.0)).unwrap();
        assert_eq!(printed(interval), "0.0400360155 3.9599639845");
        assert_eq!(Confidence::default().mean(moments(&[0, 1], 1.0)), None);
    }

    #[test]
    fn a_strategy_that_never_scored_is_not_called_certain_to_lose() {
        let (low, high) = Confidence::default().score(moments(&[100, 0, 0, 0, 0], 0.25));
        assert_eq!(low, 0.0);
        assert!((high - 0.037).abs() < 0.001);
    }

    #[test]
    fn the_test_of_a_score_agrees_with_its_interval() {
        for counts in (0..6u64.pow(5)).map(|n| [0, 1, 2, 3, 4].map(|k| n / 6u64.pow(k) % 6)).skip(1)
        {
            let sample = moments(&counts, 0.25);
            let (low, high) = Confidence::default().score(sample);
            assert_eq!(
                sample.p_value_of_even_score() < 0.05,
                low > 0.5 || high < 0.5,
                "{counts:?}"
            );
        }
    }
}
