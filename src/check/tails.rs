//! How unlikely a count or a sum is. Each answer is exact or errs towards "likely", at any size.

use statrs::function::factorial::ln_binomial;

/// Twice the chance of `count` or anything further out, in `trials` of this `chance`.
pub(super) fn of_count(count: u64, trials: u64, chance: f64) -> f64 {
    let (count, chance) = match count as f64 >= trials as f64 * chance {
        true => (count, chance),
        false => (trials - count, 1.0 - chance),
    };
    if count == 0 || chance >= 1.0 {
        return 1.0;
    }
    let (hits, misses) = (count as f64, (trials - count) as f64);
    let first = ln_binomial(trials, count) + hits * chance.ln() + misses * (-chance).ln_1p();
    let mut term = 1.0;
    let mut sum = 1.0;
    for hits in count..trials {
        term *= (trials - hits) as f64 / (hits + 1) as f64 * chance / (1.0 - chance);
        sum += term;
        if term < 1e-12 * sum {
            break;
        }
    }
    (2.0 * first.exp() * sum).min(1.0)
}

/// So many independent values, each with these chances of being 0, 1, 2 and so on.
pub(super) type Terms<'a> = (u64, &'a [f64]);

pub(super) fn expected_sum(terms: &[Terms]) -> f64 {
    let mean = |chances: &[f64]| -> f64 {
        chances.iter().enumerate().map(|(value, chance)| value as f64 * chance).sum()
    };
    terms.iter().map(|&(count, chances)| count as f64 * mean(chances)).sum()
}

/// Twice Chernoff's bound on the chance of `sum` or anything further out.
pub(super) fn of_sum(sum: u64, terms: &[Terms]) -> f64 {
    // Any tilt gives a bound. This one keeps the powers of a hand's pips within a float.
    const MOST_TILT: f64 = 4.0;
    let exponent = |tilt: f64| {
        let growth = |chances: &[f64]| -> f64 {
            chances
                .iter()
                .enumerate()
                .map(|(value, chance)| chance * (tilt * value as f64).exp())
                .sum()
        };
        terms.iter().map(|&(count, chances)| count as f64 * growth(chances).ln()).sum::<f64>()
            - tilt * sum as f64
    };
    // It is convex, so cutting a third off each time finds its lowest point.
    let (mut low, mut high) = (-MOST_TILT, MOST_TILT);
    for _ in 0..45 {
        let third = (high - low) / 3.0;
        if exponent(low + third) < exponent(high - third) { high -= third } else { low += third }
    }
    (2.0 * exponent(low).exp()).min(1.0)
}

/// Chernoff's bound on `count` or more rare events, whose chances add up to at most `mean`.
pub(super) fn of_coincidences(count: u64, mean: f64) -> f64 {
    let count = count as f64;
    if count <= mean { 1.0 } else { (count - mean + count * (mean / count).ln()).exp() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_have_their_exact_tails() {
        assert!((of_count(9, 10, 0.5) - 2.0 * 11.0 / 1024.0).abs() < 1e-12);
        assert!((of_count(0, 12, 0.25) - 2.0 * 0.75f64.powi(12)).abs() < 1e-12);
        assert_eq!(
            [of_count(0, 12, 0.0), of_count(1, 12, 0.0), of_count(12, 12, 1.0)],
            [1.0, 0.0, 1.0]
        );
        // Three standard deviations out.
        assert!((of_count(2_504_108, 10_000_000, 0.25) - 0.0027).abs() < 1e-5);
    }

    #[test]
    fn the_bound_on_a_sum_is_safe_and_not_far_off() {
        for heads in [0, 20, 35, 50, 70, 100] {
            let (exact, bound) = (of_count(heads, 100, 0.5), of_sum(heads, &[(100, &[0.5, 0.5])]));
            assert!(exact <= bound && bound < 20.0 * exact, "{heads}: {exact}, {bound}");
        }
    }
}
