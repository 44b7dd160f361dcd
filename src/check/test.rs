//! One test of the shuffle, and what it found.

use crate::language::Sentence;
use crate::text::percent;

pub(super) struct Test {
    pub family: &'static str,
    pub subject: String,
    pub observed: f64,
    pub expected: f64,
    pub p: f64,
    pub sentence: Sentence,
}

impl Test {
    /// The lower, the more plainly its sentence names a cause.
    fn obscurity(&self) -> usize {
        match self.family {
            "draws" | "repeated_deals" => 0,
            "holder" | "vira" => 1,
            "drawn_pips" | "previous_deal" => 3,
            "together" => 4,
            "all_holders" => 5,
            _ => 2,
        }
    }

    /// The zeros of its p-value, as far as they tell tests apart.
    fn strength(&self) -> f64 {
        -self.p.max(1e-30).log10()
    }
}

/// Puts first the plainest of the tests that failed about as badly as any. One cause fails many tests,
/// and chi-square, which often fails worst, names none.
pub(super) fn plainest_first(failed: &mut [&Test]) {
    failed.sort_by_key(|test| test.family == "all_holders");
    let Some(enough) = failed.first().map(|test| 0.75 * test.strength()) else { return };
    let gap = |test: &Test| (test.observed - test.expected).abs();
    let strong = (0..failed.len()).filter(|&index| failed[index].strength() >= enough);
    let plainest = strong.min_by(|&a, &b| {
        let (a, b) = (failed[a], failed[b]);
        a.obscurity().cmp(&b.obscurity()).then(a.p.total_cmp(&b.p)).then(gap(b).total_cmp(&gap(a)))
    });
    failed[..=plainest.expect("the first is strong enough")].rotate_right(1);
}

/// Two shares, with enough decimals to tell them apart.
pub(super) fn shares(seen: f64, fair: f64) -> [String; 2] {
    let decimals =
        (1..6).find(|&decimals| 100.0 * (seen - fair).abs() >= 0.1f64.powi(decimals)).unwrap_or(6);
    [seen, fair].map(|share| percent(share, decimals as usize))
}
