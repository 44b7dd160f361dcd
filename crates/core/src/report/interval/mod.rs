//! Confidence intervals. They use arithmetic and square roots, which every CPU rounds alike, and
//! quantiles that are rounded well short of the digits in which platforms differ.

#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

use crate::{Level, Result, require};

/// The counts that are so near zero that the Wilson interval's lower bound is too high.
const RARE: RangeInclusive<u64> = 1..=3;
const USUAL: f64 = 0.95;
/// The sample size below which all the games often have the same value by chance.
const FEW: f64 = 5.0;
/// The sample size from which Student's 95% quantile is within about a thousandth of the normal
/// one.
const NEARLY_NORMAL: f64 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Confidence {
    level: f64,
    /// The normal quantile that leaves `level` between `-z` and `z`.
    pub(crate) z: f64,
}

/// The size, mean, variance and range of a sample.
#[derive(Clone, Copy, Debug)]
pub struct Moments {
    size: f64,
    mean: f64,
    variance: f64,
    lowest: f64,
    highest: f64,
}

impl Confidence {
    pub fn new(level: f64) -> Result<Confidence> {
        // A report keeps ten decimals, and must give the same intervals when it is read back.
        let level = (level * 1e10).round() / 1e10;
        let is_allowed = (0.01..=0.999_999_99).contains(&level);
        require!(is_allowed, "a confidence is from 1% to 99.999999%, such as 99% or 0.99");
        Ok(Confidence::at(level))
    }

    fn at(level: f64) -> Confidence {
        // The quantile takes a logarithm, whose last bit differs between platforms.
        let z = (Normal::standard().inverse_cdf(0.5 + level / 2.0) * 1e12).round() / 1e12;
        Confidence { level, z }
    }

    /// The stricter confidence whose error rate is this `share` of the current one: 95% with a
    /// share of 0.5 gives 97.5%.
    pub fn sharing(self, share: f64) -> Confidence {
        Confidence::at(1.0 - share * (1.0 - self.level))
    }

    pub fn level(self) -> f64 {
        self.level
    }

    /// How many games make a rate precise to ± `margin` in the worst case, a rate of one half.
    pub fn games_for(self, margin: f64) -> f64 {
        let root = self.z / (2.0 * margin);
        (root * root).ceil()
    }

    /// Wilson's interval, with the boundary correction of Brown, Cai and DasGupta (2001).
    pub fn rate(self, count: u64, trials: u64) -> Option<(f64, f64)> {
        let misses = trials.checked_sub(count)?;
        let hits = count as f64;
        let n = trials as f64;
        let z2 = self.z * self.z;
        let centre = (hits + z2 / 2.0) / (n + z2);
        let margin = self.z * (hits * misses as f64 / n + z2 / 4.0).sqrt() / (n + z2);
        let (mut low, mut high) = (centre - margin, centre + margin);
        if RARE.contains(&count) {
            low = low.min(self.lowest_poisson_mean(count) / n);
        }
        if RARE.contains(&misses) {
            high = high.max(1.0 - self.lowest_poisson_mean(misses) / n);
        }
        low = self.within_the_risk(low, count, trials);
        let of_misses = self.within_the_risk(1.0 - high, misses, trials);
        high = if of_misses < 1.0 - high { 1.0 - of_misses } else { high };
        Some((low.clamp(0.0, hits / n), high.clamp(hits / n, 1.0)))
    }

    /// Lowers the bound `low` until, at that rate, the chance of `count` or more in `trials` is at
    /// most `1 - level`. The higher the confidence, the larger the counts for which Wilson's bound
    /// needs this.
    fn within_the_risk(self, low: f64, count: u64, trials: u64) -> f64 {
        // Skew shifts the tail by about z³/√count, so Wilson's bound holds for counts from `safe`
        // up.
        let cube = self.z * self.z * self.z;
        let safe = 50 + (cube * cube / 6.0) as u64;
        if !(1..safe).contains(&count) || low <= 0.0 || self.is_unlikely(count, trials, low) {
            return low;
        }
        bisect(low, 48, |rate| self.is_unlikely(count, trials, rate))
    }

    /// The Poisson mean at which the chance of `count` or more events is `1 - level`.
    fn lowest_poisson_mean(self, count: u64) -> f64 {
        // The Poisson distribution is the limit of the binomial as the trials go to infinity.
        const TRIALS: u64 = 1 << 60;
        bisect(16.0, 64, |mean| self.is_unlikely(count, TRIALS, mean / TRIALS as f64))
    }

    fn is_unlikely(self, count: u64, trials: u64, rate: f64) -> bool {
        binomial_tail(count, trials, rate) <= 1.0 - self.level
    }

    /// The confidence interval for the mean of non-negative integers. `None` for a single game,
    /// which says nothing of the variance.
    pub fn mean(self, sample: Moments) -> Option<(f64, f64)> {
        if sample.size < 2.0 {
            return None;
        }
        // A small or nearly constant sample may have missed a value just outside its range.
        let range = ((sample.lowest - 1.0).max(0.0), sample.highest + 1.0);
        // In a tiny sample with no spread, assume that one game could have differed by 1.
        let least_error = if sample.size < FEW { sample.size.recip() } else { 0.0 };
        let error = sample.standard_error().max(least_error);
        let reach = |unseen: f64| {
            if sample.size >= NEARLY_NORMAL {
                return unseen.max(self.z * error);
            }
            // Student's margin alone is too narrow for the skewed distributions that games give.
            let margin = self.student(sample.size) * error;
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

    /// How far outcomes that the sample missed could move the mean, down and up. They are assumed
    /// to lie at `bottom` or `top`, and to be as frequent as Wilson's bound allows for a count of
    /// 0.
    fn unseen(self, sample: Moments, (bottom, top): (f64, f64)) -> (f64, f64) {
        let share = self.z * self.z / (sample.size + self.z * self.z);
        (share * (sample.mean - bottom), share * (top - sample.mean))
    }
}

/// The highest number from 0 to `high` for which `holds` is true, found by bisection.
fn bisect(mut high: f64, halvings: usize, holds: impl Fn(f64) -> bool) -> f64 {
    let mut low = 0.0;
    for _ in 0..halvings {
        let middle = f64::midpoint(low, high);
        *(if holds(middle) { &mut low } else { &mut high }) = middle;
    }
    low
}

/// The chance of `count` or more successes in `trials`, for a `rate` that is not far above
/// `count / trials`. Each term is computed from its neighbour, so that no `exp` is needed.
pub(crate) fn binomial_tail(count: u64, trials: u64, rate: f64) -> f64 {
    let odds = rate / (1.0 - rate);
    let to_next = |hits: u64| (trials - hits) as f64 / (hits + 1) as f64 * odds;
    let (mut term, mut at_least) = (1.0, 1.0);
    for hits in count..trials {
        term *= to_next(hits);
        at_least += term;
        if term < 1e-17 {
            break;
        }
    }
    let (mut term, mut fewer) = (1.0, 0.0);
    for hits in (0..count).rev() {
        term /= to_next(hits);
        fewer += term;
        // An overflow ends the sum too, and gives a chance of 0.
        if term <= 1e-17 * fewer {
            break;
        }
    }
    at_least / (at_least + fewer)
}

impl Default for Confidence {
    fn default() -> Confidence {
        Confidence::at(USUAL)
    }
}

impl Moments {
    /// The moments of a histogram whose `k`-th level has the value `k * unit`.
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

    /// The moments of `values`, which must not be empty.
    pub fn of_values(values: &[f64]) -> Moments {
        let size = values.len() as f64;
        let mean = values.iter().sum::<f64>() / size;
        let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
        let [lowest, highest] =
            [f64::min, f64::max].map(|end| values.iter().copied().fold(mean, end));
        Moments { size, mean, variance: squares / (size - 1.0).max(1.0), lowest, highest }
    }

    pub fn mean(self) -> f64 {
        self.mean
    }

    fn standard_error(self) -> f64 {
        (self.variance / self.size).sqrt()
    }

    /// The two-sided p-value for the hypothesis that the true mean is 0.5, so that two strategies
    /// are equally strong. It agrees with the interval of [`Confidence::score`].
    pub fn p_value_of_even_score(self) -> f64 {
        let gap = (self.mean - 0.5).abs();
        let by_unseen_deals = (2.0 * gap * self.size).sqrt();
        let z = by_unseen_deals.min(gap / self.standard_error().max(f64::MIN_POSITIVE));
        2.0 * Normal::standard().sf(z)
    }
}
