//! Confidence intervals. They use arithmetic and square roots, which every CPU rounds alike, and
//! quantiles that are rounded well short of the digits in which platforms differ.

use std::ops::RangeInclusive;

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

use crate::Error;
use crate::counts::tally::Level;
use crate::error::require;

/// For these counts, Wilson's bound on the side of none is too tight.
const RARE: RangeInclusive<u64> = 1..=3;
/// From this size on, Student's 95% quantile is within about a thousandth of the normal one.
const NEARLY_NORMAL: f64 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Confidence {
    level: f64,
    /// The normal quantile that leaves `level` between `-z` and `z`.
    z: f64,
}

/// The size, mean, variance and range of a sample.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moments {
    size: f64,
    mean: f64,
    variance: f64,
    lowest: f64,
    highest: f64,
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

    /// The confidence that takes only this `share` of the risk.
    pub fn sharing(self, share: f64) -> Confidence {
        Confidence::at(1.0 - share * (1.0 - self.level))
    }

    pub fn level(self) -> f64 {
        self.level
    }

    pub fn z(self) -> f64 {
        self.z
    }

    /// How many games make a rate precise to ± `margin` in the worst case, a rate of one half.
    pub fn games_for(self, margin: f64) -> f64 {
        let root = self.z / (2.0 * margin);
        (root * root).ceil()
    }

    /// Wilson's interval, with the boundary correction of Brown, Cai and DasGupta (2001).
    pub fn rate(self, count: u64, trials: u64) -> Option<(f64, f64)> {
        let misses = trials.checked_sub(count)?;
        let (hits, n, z2) = (count as f64, trials as f64, self.z * self.z);
        let centre = (hits + z2 / 2.0) / (n + z2);
        let margin = self.z * (hits * misses as f64 / n + z2 / 4.0).sqrt() / (n + z2);
        let (mut low, mut high) = (centre - margin, centre + margin);
        if RARE.contains(&count) {
            low = low.min(self.lowest_poisson_mean(count) / n);
        }
        if RARE.contains(&misses) {
            high = high.max(1.0 - self.lowest_poisson_mean(misses) / n);
        }
        Some((low.clamp(0.0, hits / n), high.clamp(hits / n, 1.0)))
    }

    /// The mean at which `count` or more events are just as unlikely as the confidence allows.
    fn lowest_poisson_mean(self, count: u64) -> f64 {
        let (mut low, mut high) = (0.0, 16.0);
        for _ in 0..64 {
            let mean = f64::midpoint(low, high);
            // The terms of the exponential series, so that no `exp` is needed.
            let (mut term, mut fewer, mut others) = (1.0, 0.0, 0.0);
            for events in 0..64 {
                *(if events < count { &mut fewer } else { &mut others }) += term;
                term *= mean / (events + 1) as f64;
            }
            *(if others < (1.0 - self.level) * (fewer + others) { &mut low } else { &mut high }) =
                mean;
        }
        low
    }

    /// The interval of a mean of whole numbers from 0 up. One game says nothing of the spread, so
    /// it has none.
    pub fn mean(self, sample: Moments) -> Option<(f64, f64)> {
        if sample.size < 2.0 {
            return None;
        }
        // A few games, or games that nearly all agree, may have missed a value beyond their own.
        let range = ((sample.lowest - 1.0).max(0.0), sample.highest + 1.0);
        let reach = |unseen: f64| {
            if sample.size >= NEARLY_NORMAL {
                return unseen.max(self.z * sample.standard_error());
            }
            // Student's margin alone is too short for the lopsided counts of a game.
            let margin = self.student(sample.size) * sample.standard_error();
            (margin * margin + unseen * unseen).sqrt()
        };
        let (below, above) = self.unseen(sample, range);
        Some(((sample.mean - reach(below)).max(0.0), sample.mean + reach(above)))
    }

    /// Student's quantile for a sample of two or more.
    fn student(self, size: f64) -> f64 {
        let Ok(student) = StudentsT::new(0.0, 1.0, size - 1.0) else { return self.z };
        let t = student.inverse_cdf(0.5 + self.level / 2.0);
        format!("{t:.5e}").parse().unwrap_or(t).max(self.z)
    }

    /// The interval of a mean of values from 0 to 1.
    pub fn score(self, sample: Moments) -> (f64, f64) {
        let margin = self.z * sample.standard_error();
        let (below, above) = self.unseen(sample, (0.0, 1.0));
        ((sample.mean - margin.max(below)).max(0.0), (sample.mean + margin.max(above)).min(1.0))
    }

    /// By Wilson's bound, a share of all games could be of a kind that the sample has missed. This
    /// is how far they would move the mean from either end of the range.
    fn unseen(self, sample: Moments, (bottom, top): (f64, f64)) -> (f64, f64) {
        let share = self.z * self.z / (sample.size + self.z * self.z);
        (share * (sample.mean - bottom), share * (top - sample.mean))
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
        let lowest = histogram.iter().position(|level| level.count > 0)? as f64 * unit;
        let highest = histogram.iter().rposition(|level| level.count > 0)? as f64 * unit;
        let size = sum(&|_| 1.0);
        let mean = sum(&|value| value) / size;
        let squares = sum(&|value| (value - mean) * (value - mean));
        Some(Moments { size, mean, variance: squares / (size - 1.0).max(1.0), lowest, highest })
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
        assert_eq!(printed(Confidence::default().rate(0, 4).unwrap()), "0.0000000000 0.4898908365");
        assert_eq!(printed(Confidence::default().rate(4, 4).unwrap()), "0.5101091635 1.0000000000");
    }

    #[test]
    fn a_count_of_one_to_three_has_poissons_bound() {
        // Half the 5% points of chi-square with 2, 4 and 6 degrees of freedom.
        for (count, mean) in [(1, 0.051293), (2, 0.355362), (3, 0.817691)] {
            let (low, _) = Confidence::default().rate(count, 1000).unwrap();
            let (_, high) = Confidence::default().rate(1000 - count, 1000).unwrap();
            assert!((1000.0 * low - mean).abs() < 1e-6 && (low + high - 1.0).abs() < 1e-12);
        }
    }

    #[test]
    fn a_mean_has_students_interval_from_two_games_on() {
        // The values 1 and 3: mean 2, standard error 1, a quantile of 12.7062, and 65.8% of
        // games unseen that could be 4. So the high end is 2 + √(12.7062² + 1.3152²).
        let interval = Confidence::default().mean(moments(&[0, 1, 0, 1], 1.0)).unwrap();
        assert!(interval.0 == 0.0 && (interval.1 - 14.77409).abs() < 1e-5);
        assert_eq!(Confidence::default().mean(moments(&[0, 1], 1.0)), None);
    }

    #[test]
    fn a_mean_of_games_that_all_agree_has_some_width() {
        let interval = Confidence::default().mean(moments(&[0, 100], 1.0)).unwrap();
        assert_eq!(printed(interval), "0.9630065018 1.0369934982");
    }

    #[test]
    fn a_mean_has_an_interval_at_every_confidence_and_size() {
        for level in [0.01, 0.5, 0.99, 0.999_999_99] {
            for games in 1..1010 {
                let sample = moments(&[1, 0, games], 1.0);
                let (low, high) = Confidence::new(level).unwrap().mean(sample).unwrap();
                assert!(low < sample.mean && sample.mean < high && high.is_finite());
            }
        }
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
