use statrs::distribution::{Binomial, DiscreteCDF};

use crate::report::interval::*;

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
    // The fourth root of 5% is 0.47287.
    assert_eq!(printed(Confidence::default().rate(0, 4).unwrap()), "0.0000000000 0.5271291955");
    assert_eq!(printed(Confidence::default().rate(4, 4).unwrap()), "0.4728708045 1.0000000000");
}

#[test]
fn a_rates_interval_widens_with_the_confidence() {
    let levels = [0.01, 0.5, 0.9, 0.94, 0.949, 0.95, 0.951, 0.96, 0.99, 0.999, 0.999_999_99];
    let confidences = levels.map(|level| Confidence::new(level).unwrap());
    for trials in (1..=40).chain([200, 10_000]) {
        for count in 0..=trials.min(200) {
            let intervals = confidences.map(|confidence| confidence.rate(count, trials).unwrap());
            let widens = intervals.is_sorted_by(|a, b| b.0 <= a.0 && a.1 <= b.1);
            assert!(widens, "{count} in {trials}: {intervals:?}");
        }
    }
}

#[test]
fn a_count_of_one_to_three_has_poissons_bound() {
    // Half the 5% points of chi-square with 2, 4 and 6 degrees of freedom. For a count of 1, the
    // binomial's own bound, 1 - 0.95^0.001, is lower still.
    for (count, mean) in [(1, 0.051292), (2, 0.355362), (3, 0.817691)] {
        let (low, _) = Confidence::default().rate(count, 1000).unwrap();
        let (_, high) = Confidence::default().rate(1000 - count, 1000).unwrap();
        assert!((1000.0 * low - mean).abs() < 1e-6 && (low + high - 1.0).abs() < 1e-12);
    }
}

#[test]
fn the_binomial_tail_is_exact_however_far_out() {
    assert!((binomial_tail(9, 10, 0.5) - 11.0 / 1024.0).abs() < 1e-15);
    assert!((binomial_tail(1000, 1000, 0.5) / 0.5f64.powi(1000) - 1.0).abs() < 1e-9);
    assert_eq!([binomial_tail(2000, 2000, 0.5), binomial_tail(1, 12, 0.0)], [0.0; 2]);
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
    for counts in (0..6u64.pow(5)).map(|n| [0, 1, 2, 3, 4].map(|k| n / 6u64.pow(k) % 6)).skip(1) {
        let sample = moments(&counts, 0.25);
        let (low, high) = Confidence::default().score(sample);
        assert_eq!(sample.p_value_of_even_score() < 0.05, low > 0.5 || high < 0.5, "{counts:?}");
    }
}

#[test]
fn a_rate_is_missed_at_most_twice_as_often_as_stated_at_any_confidence() {
    let mut beyond = Vec::new();
    for level in [0.5, 0.8, 0.9, 0.94, 0.95, 0.96, 0.99, 0.999, 0.999_99, 0.999_999_99] {
        for trials in [1, 2, 4, 7, 12, 30, 100, 1_000, 1_000_000] {
            let confidence = Confidence::new(level).unwrap();
            let intervals: Vec<_> = (0..=trials.min(7_000))
                .map(|count| confidence.rate(count, trials).unwrap())
                .collect();
            // The worst rates lie just outside a bound.
            for &(low, high) in
                intervals.iter().take(60).chain(intervals.iter().take(6_000).step_by(97))
            {
                for rate in [low * (1.0 - 1e-9), high * (1.0 + 1e-9)]
                    .into_iter()
                    .filter(|rate| 0.0 < *rate && *rate < 1.0)
                {
                    let counts = Binomial::new(rate, trials).unwrap();
                    let too_few = intervals.partition_point(|interval| interval.1 < rate) as u64;
                    let too_many = intervals.partition_point(|interval| interval.0 <= rate) as u64;
                    let below = too_few.checked_sub(1).map_or(0.0, |count| counts.cdf(count));
                    let missed = (below + counts.sf(too_many - 1)).min(1.0);
                    if missed > 2.0 * (1.0 - level) {
                        beyond.push(format!("{level} of {trials}: {missed:.3}"));
                    }
                }
            }
        }
    }
    assert_eq!(beyond, [""; 0]);
}
