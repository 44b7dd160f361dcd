//! Whole-number counts: the only thing that a run produces, and all that a saved report keeps.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;

use crate::FactValue;

/// The level name for a metric that has only one row, such as `blocked`.
pub const ALL: &str = "all";
/// The mean of the histogram `x` is the metric `x_mean`.
pub(crate) const MEAN_SUFFIX: &str = "_mean";

/// The name of the metric that counts the games that meet `--where`, or that fall in one `--by`
/// group, out of all those played.
pub const KEPT: &str = "kept";

/// What happened in a range of games. Each row has a metric (`win`), a level or case of that metric
/// (seat `1`), a count, and the number of trials that the count is out of.
///
/// ```
/// let mut tally = simstats::Tally::new();
/// tally.rate("win", 1, 6, 10);
/// tally.histogram("rolls", &[0, 7, 3]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tally {
    /// The metrics in their order. Only `Tally::push` adds to them, which keeps `places` right.
    #[doc(hidden)]
    pub metrics: Vec<Metric>,
    /// The index in `metrics` of each metric, by name. A user's own game may have thousands.
    pub(crate) places: BTreeMap<String, usize>,
    /// The names of the `--by` facts. `groups` has a tally for each combination of their values
    /// that occurred. A grouped tally has only the row [`KEPT`] in its own `metrics`.
    pub(crate) by: Vec<String>,
    pub(crate) groups: BTreeMap<Vec<FactValue>, Tally>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Metric {
    pub name: String,
    pub levels: Vec<Level>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Level {
    pub name: String,
    pub count: u64,
    pub trials: u64,
}

impl Tally {
    /// A tally with no rows.
    pub fn new() -> Tally {
        Tally::default()
    }

    /// Adds the row for something that happened `count` times in `trials`. `level` names the case,
    /// such as a seat's number. Use `"all"` for a metric with only one row.
    pub fn rate(&mut self, metric: &str, level: impl Display, count: u64, trials: u64) {
        self.extend(metric, vec![Level { name: level.to_string(), count, trials }]);
    }

    /// Adds a histogram, in which `counts[k]` games had the value `k`, and its mean as
    /// `<metric>_mean`. Its rows stop at the highest value that occurred.
    pub fn histogram(&mut self, metric: &str, counts: &[u64]) {
        let highest = counts.iter().rposition(|&count| count > 0);
        self.shares(metric, 0.., highest.map_or(&[0], |highest| &counts[..=highest]));
        let sum = (0..).zip(counts).map(|(value, count)| value * count).sum();
        self.rate(&format!("{metric}{MEAN_SUFFIX}"), ALL, sum, counts.iter().sum());
    }
}

#[doc(hidden)]
impl Tally {
    /// Adds the metric `name`, with a row for each of the mutually exclusive `levels`. The number
    /// of trials is the sum of the `counts`.
    pub fn shares(&mut self, name: &str, levels: impl IntoIterator<Item: Display>, counts: &[u64]) {
        self.rates(name, levels, counts, counts.iter().sum());
    }

    /// Adds the metric `name`, whose `levels` all have the same number of `trials`.
    pub fn rates<L>(&mut self, name: &str, levels: L, counts: &[u64], trials: u64)
    where
        L: IntoIterator<Item: Display>,
    {
        let level =
            |(&count, level): (_, L::Item)| Level { name: level.to_string(), count, trials };
        self.extend(name, counts.iter().zip(levels).map(level).collect());
    }

    /// Adds how often seat 1 held each number of `pieces` (such as doubles), and how often it then
    /// won. `games[n]` is `[lost, won]`, for the games in which it held `n`.
    pub fn holdings(&mut self, pieces: &str, games: &[[u64; 2]]) {
        let totals: Vec<u64> = games.iter().map(|[lost, won]| lost + won).collect();
        self.shares(&format!("{pieces}_held"), 0.., &totals);
        for (held, [lost, won]) in games.iter().enumerate() {
            self.rate(&format!("win_by_{pieces}"), held, *won, lost + won);
        }
    }

    fn extend(&mut self, metric: &str, levels: Vec<Level>) {
        match self.places.get(metric) {
            Some(&place) => self.metrics[place].levels.extend(levels),
            None if levels.is_empty() => {}
            None => self.push(Metric { name: metric.into(), levels }),
        }
    }

    /// Adds a metric that the tally does not have yet.
    pub(crate) fn push(&mut self, metric: Metric) {
        self.places.insert(metric.name.clone(), self.metrics.len());
        self.metrics.push(metric);
    }

    /// A metric's rows, or none if there is no such metric.
    pub fn levels(&self, metric: &str) -> &[Level] {
        self.places.get(metric).map_or(&[], |&place| &self.metrics[place].levels)
    }

    pub fn count(&self, metric: &str, level: &str) -> u64 {
        self.levels(metric).iter().find(|known| known.name == level).map_or(0, |known| known.count)
    }

    pub fn is_histogram(&self, metric: &str) -> bool {
        !self.levels(&format!("{metric}{MEAN_SUFFIX}")).is_empty()
    }

    /// Adds the counts of other games.
    pub(crate) fn add(&mut self, other: Tally) {
        if self.metrics.is_empty() {
            return *self = other;
        }
        for metric in other.metrics {
            match self.places.get(&metric.name) {
                Some(&place) => self.metrics[place].add(metric.levels),
                None => self.push(metric),
            }
        }
        if other.by.is_empty() {
            return;
        }
        self.by = other.by;
        for (values, group) in other.groups {
            self.groups.entry(values).or_default().add(group);
        }
        // Every group is counted out of all games played, even if only one of the tallies had it.
        let played = self.levels(KEPT)[0].trials;
        for group in self.groups.values_mut() {
            group.metrics[group.places[KEPT]].levels[0].trials = played;
        }
    }

    /// Puts the row [`KEPT`] first, to say that these counts are of `kept` games out of `played`.
    pub(crate) fn kept(mut self, kept: u64, played: u64) -> Tally {
        self.rate(KEPT, ALL, kept, played);
        self.metrics.rotate_right(1);
        self.places.values_mut().for_each(|place| *place = (*place + 1) % self.metrics.len());
        self
    }

    /// The number of rows, with those of the groups.
    pub fn row_count(&self) -> usize {
        let own: usize = self.metrics.iter().map(|metric| metric.levels.len()).sum();
        own + self.groups.values().map(Tally::row_count).sum::<usize>()
    }
}

impl Level {
    fn add(&mut self, count: u64, trials: u64) {
        self.count = self.count.saturating_add(count);
        self.trials = self.trials.saturating_add(trials);
    }
}

impl Metric {
    /// Adds the rows of this metric from other games. A row that only one of the two has, as when
    /// their histograms differ in length, counts as 0 out of the other's trials.
    fn add(&mut self, others: Vec<Level>) {
        if self.levels.iter().map(|level| &level.name).eq(others.iter().map(|level| &level.name)) {
            let pairs = self.levels.iter_mut().zip(others);
            return pairs.for_each(|(level, other)| level.add(other.count, other.trials));
        }
        let trials = |levels: &[Level]| levels.first().map_or(0, |level| level.trials);
        let (own_trials, other_trials) = (trials(&self.levels), trials(&others));
        // Levels of the same name pair off in order, so their indices are stored in reverse and
        // popped.
        let mut places: HashMap<String, Vec<usize>> = HashMap::new();
        for (place, other) in others.iter().enumerate().rev() {
            places.entry(other.name.clone()).or_default().push(place);
        }
        let mut others: Vec<Option<Level>> = others.into_iter().map(Some).collect();
        for level in &mut self.levels {
            let other = places.get_mut(&level.name).and_then(|places| others[places.pop()?].take());
            let (count, trials) = other.map_or((0, other_trials), |it| (it.count, it.trials));
            level.add(count, trials);
        }
        for level in others.into_iter().flatten() {
            self.levels.push(Level { trials: level.trials.saturating_add(own_trials), ..level });
        }
    }
}

/// The word in a report's `rules` column that marks a comparison of two strategies.
pub const COMPARE: &str = "compare";
/// The word in a report's `rules` column that marks a comparison that stops once it has a winner.
pub const SEQUENTIAL: &str = "sequential";
pub(crate) const DEAL_SCORE: &str = "deal_score";
pub(crate) const SCORE: &str = "score";
/// The most that a strategy can score in the two games of a deal, at 2 half-points for a win.
pub(crate) const HALF_POINTS: usize = 4;

/// The tally of a comparison. `deals[k]` is the number of deals whose two games gave the first
/// strategy `k` half-points.
pub(crate) fn of_deal_scores(deals: [u64; HALF_POINTS + 1]) -> Tally {
    let mut tally = Tally::new();
    tally.shares(DEAL_SCORE, 0.., &deals);
    let half_points = (0..).zip(deals).map(|(points, count)| points * count).sum();
    tally.rate(SCORE, ALL, half_points, HALF_POINTS as u64 * deals.iter().sum::<u64>());
    tally
}

#[cfg(test)]
mod tests {
    use super::*;

    fn histogram(counts: &[u64]) -> Tally {
        let mut tally = Tally::new();
        tally.histogram("passes", counts);
        tally
    }

    #[test]
    fn histograms_of_different_lengths_add_up_in_either_order() {
        for (a, b) in [(&[1, 2][..], &[0, 1, 0, 4][..]), (&[0, 1, 0, 4], &[1, 2, 0, 0, 0])] {
            let mut sum = histogram(a);
            sum.add(histogram(b));
            assert_eq!(sum, histogram(&[1, 3, 0, 4]));
            assert_eq!(sum.count("passes_mean", ALL), 15);
        }
    }

    #[test]
    fn counts_pass_32_bits() {
        let mut sum = histogram(&[0, 0, 3_000_000_000]);
        sum.add(sum.clone());
        assert_eq!(sum.count("passes", "2"), 6_000_000_000);
        assert_eq!(sum.count("passes_mean", ALL), 12_000_000_000);
    }
}
