//! The rows of a comparison: how many deals gave the first strategy each number of half-points.

use crate::counts::tally::{ALL, Tally};

/// The rule that marks a comparison's setup.
pub(crate) const COMPARE: &str = "compare";
/// The same for one that stopped as soon as it could tell.
pub(crate) const SEQUENTIAL: &str = "sequential";
pub(crate) const DEAL_SCORE: &str = "deal_score";
pub(crate) const SCORE: &str = "score";
/// The half-points at stake in the two games of a deal.
pub(crate) const HALF_POINTS: usize = 4;

pub(crate) fn tally(deals: [u64; HALF_POINTS + 1]) -> Tally {
    let mut tally = Tally::new();
    tally.shares(DEAL_SCORE, 0.., &deals);
    let half_points = (0..).zip(deals).map(|(points, count)| points * count).sum();
    tally.rate(SCORE, ALL, half_points, HALF_POINTS as u64 * deals.iter().sum::<u64>());
    tally
}
