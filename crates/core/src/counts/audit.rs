//! Checks that the counts of a saved report add up. Each game lists the sums that must hold among
//! its rows.

use crate::{DEAL_SCORE, Fact, HALF_POINTS, SCORE, Tally, of_deal_scores};

/// The rows that a setup's report must have, and the sums that must hold among them.
#[derive(Clone)]
pub struct Schema {
    /// The tally of zero games, which lists every required row.
    pub blank: Tally,
    pub audit: fn(&mut Audit),
    /// Whether the run uses `--where` or `--by`, and so has the row `kept`.
    pub is_selected: bool,
    /// The facts that the games are grouped by (`--by`).
    pub by: Vec<Fact>,
}

impl Schema {
    pub fn new(blank: Tally, audit: fn(&mut Audit)) -> Schema {
        Schema { blank, audit, is_selected: false, by: Vec::new() }
    }

    pub fn of_comparison() -> Schema {
        Schema::new(of_deal_scores([0; HALF_POINTS + 1]), |audit| {
            audit.shares(DEAL_SCORE, audit.games);
            audit.out_of(SCORE, HALF_POINTS as i128 * audit.games);
            audit.check(SCORE, audit.sum(SCORE) == audit.weighted_sum(DEAL_SCORE));
        })
    }
}

/// A check of a tally, which remembers the first metric whose counts are wrong. Its sums are in
/// `i128`, so they cannot overflow.
pub struct Audit<'a> {
    pub(crate) tally: &'a Tally,
    pub games: i128,
    pub fault: Option<String>,
}

impl Audit<'_> {
    pub fn count(&self, metric: &str, level: &str) -> i128 {
        self.tally.count(metric, level).into()
    }

    pub fn counts(&self, metric: &str) -> Vec<i128> {
        self.tally.levels(metric).iter().map(|level| level.count.into()).collect()
    }

    pub fn sum(&self, metric: &str) -> i128 {
        self.counts(metric).iter().sum()
    }

    /// The total of the values in the histogram `metric`: each value times its count, summed.
    pub fn weighted_sum(&self, metric: &str) -> i128 {
        (0..).zip(self.counts(metric)).map(|(value, count)| value * count).sum()
    }

    pub fn check(&mut self, metric: &str, holds: bool) {
        if !holds && self.fault.is_none() {
            self.fault = Some(metric.into());
        }
    }

    /// Checks that every row of `metric` has this many trials.
    pub fn out_of(&mut self, metric: &str, trials: i128) {
        let levels = self.tally.levels(metric);
        self.check(metric, levels.iter().all(|level| i128::from(level.trials) == trials));
    }

    /// Checks that every row of `metric` has this many trials, and that their counts sum to it.
    pub fn shares(&mut self, metric: &str, trials: i128) {
        self.out_of(metric, trials);
        self.check(metric, self.sum(metric) == trials);
    }

    /// Checks that partners win together, and that two sides won all the games but `draws`.
    pub fn two_sides(&mut self, draws: i128) {
        let wins = self.counts("win");
        self.out_of("win", self.games);
        self.check("win", wins.iter().take(2).sum::<i128>() + draws == self.games);
        self.check("win", wins.iter().zip(wins.iter().skip(2)).all(|(a, b)| a == b));
    }

    /// Checks the rows that [`Tally::holdings`] adds.
    pub fn holdings(&mut self, pieces: &str) {
        let (held, wins) = (format!("{pieces}_held"), format!("win_by_{pieces}"));
        self.shares(&held, self.games);
        let trials = self.tally.levels(&wins).iter().map(|level| i128::from(level.trials));
        self.check(&wins, trials.eq(self.counts(&held)));
        self.check(&wins, self.sum(&wins) == self.count("win", "1"));
    }
}
