//! Decides which comparisons of two strategies have a significant winner, limiting the chance of
//! any false winner among all that are shown together.
//!
//! A sequential comparison stops as soon as it has a winner. It tests at fixed numbers of deals,
//! called looks. Each look spends a fixed part of the significance level (alpha spending), so the
//! result is valid wherever it stops.

use std::collections::BTreeMap;

use crate::{COMPARE, Report, SEQUENTIAL, sort_by};

const FIRST_LOOK: u64 = 50;

/// For each report, whether it compares two strategies and their difference is significant.
pub(crate) fn winners_beyond_luck(reports: &[Report]) -> Vec<bool> {
    let mut has_winner = vec![false; reports.len()];
    let mut fixed = Vec::new();
    // A sequential run has already corrected for the number of comparisons in it.
    let mut sequential = BTreeMap::<_, Vec<usize>>::new();
    for (place, report) in reports.iter().enumerate().filter(|(_, it)| it.setup.has(COMPARE)) {
        if report.setup.has(SEQUENTIAL) {
            sequential.entry((&report.setup.game, report.span)).or_default().push(place);
        } else if let Some(scores) = report.deal_scores() {
            fixed.push((place, scores.p_value_of_even_score()));
        }
    }
    for run in sequential.values() {
        run.iter().for_each(|&place| has_winner[place] = reports[place].is_decided(run.len()));
    }
    let (places, p_values): (Vec<usize>, Vec<f64>) = fixed.into_iter().unzip();
    let risk = reports.first().map_or(0.0, |report| 1.0 - report.confidence.level());
    places.into_iter().zip(holm(&p_values, risk)).for_each(|(place, is)| has_winner[place] = is);
    has_winner
}

/// The Holm-Bonferroni method: which tests pass, with a chance of at most `alpha` that any passes
/// by luck.
fn holm(p_values: &[f64], alpha: f64) -> Vec<bool> {
    let tests = p_values.len();
    let mut order = Vec::from_iter(0..tests);
    sort_by(&mut order, |&a, &b| p_values[a].total_cmp(&p_values[b]));
    let fails = |&rank: &usize| p_values[order[rank]] >= alpha / (tests - rank) as f64;
    let first_failure = (0..tests).find(fails).unwrap_or(tests);
    let mut passed = vec![false; tests];
    order[..first_failure].iter().for_each(|&test| passed[test] = true);
    passed
}

/// The number, from 1, of the first look (interim test) at `deals` or later. Looks come at 50, 100,
/// 200… deals, and a run that ends between two counts as the later one.
fn look_at(deals: u64) -> u32 {
    deals.div_ceil(FIRST_LOOK).next_power_of_two().ilog2() + 1
}

/// The number of deals at the first look (interim test) after `deals`: 50, 100, 200 and so on.
pub(crate) fn next_look(deals: u64) -> u64 {
    FIRST_LOOK << (look_at(deals + 1) - 1)
}

/// The share of the significance level that a sequential comparison's test at `deals` spends.
/// Successive tests spend 1/2, 1/6, 1/12 and so on, which add up to 1.
pub(super) fn share_of_risk(deals: u64) -> f64 {
    let look = f64::from(look_at(deals));
    1.0 / (look * (look + 1.0))
}

#[cfg(test)]
mod tests {
    use super::holm;

    #[test]
    fn holm_steps_down_and_stops_at_the_first_failure() {
        // The thresholds are 0.05/3, 0.05/2 and 0.05.
        assert_eq!(holm(&[0.04, 0.01, 0.02], 0.05), [true, true, true]);
        assert_eq!(holm(&[0.04, 0.01, 0.03], 0.05), [false, true, false]);
        assert_eq!(holm(&[0.02, 0.02, 0.02], 0.05), [false, false, false]);
    }
}
