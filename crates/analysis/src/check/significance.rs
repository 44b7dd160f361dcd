//! The significance tests of the shuffle and of the draws.
//!
//! The p-values have a Bonferroni correction in two steps: each family of tests gets an equal part
//! of the significance level, and each test an equal part of its family's. Each p-value is exact or
//! conservative, for any number of deals.

use std::collections::BTreeMap;

use simstats_core::{
    LazyText, Noun, Seat, fixed, grouped, lazy_tr, percent, sort_by, sort_by_key, tr,
};
use statrs::distribution::{ChiSquared, ContinuousCDF};
use statrs::function::factorial::ln_binomial;

use crate::check::{DealCounts, Feature, Holder, Place, members};

/// A closure that words a test's result, given the observed and the expected figure as text.
trait Describe: Fn([String; 2]) -> String + Send + Sync + 'static {}
impl<F: Fn([String; 2]) -> String + Send + Sync + 'static> Describe for F {}

/// The result of one test of the shuffle.
pub(super) struct Test {
    /// The kind of test, as the CSV names it.
    pub family: &'static str,
    /// The piece or the seat that was tested, as the CSV names it.
    pub subject: String,
    pub observed: f64,
    pub expected: f64,
    pub p: f64,
    pub sentence: LazyText,
}

/// A test's family and subject.
type Name = (&'static str, String);

impl Test {
    /// The exact binomial test of a `count` in so many `deals`, each with this `chance`. `tell`
    /// words the result, from the observed and the expected share.
    fn of_count(name: Name, count: u64, deals: u64, chance: f64, tell: impl Describe) -> Test {
        let (family, subject) = name;
        let observed = count as f64 / deals as f64;
        let sentence = LazyText::new(move || tell(shares(observed, chance)));
        let p = binomial_p(count, deals, chance);
        Test { family, subject, observed, expected: chance, p, sentence }
    }

    /// The test of a `sum` of independent `terms`, by a Chernoff bound. `tell` words the result,
    /// from the observed and the expected mean.
    fn of_mean((family, subject): Name, sum: u64, terms: &[Summands], tell: impl Describe) -> Test {
        let deals = terms.iter().map(|term| term.0).sum::<u64>() as f64;
        let observed = sum as f64 / deals;
        let expected = sum_over(terms, |chances| mean_of(chances, |value| value)) / deals;
        let decimals = decimals_to_show(observed - expected, 2);
        let means = move || [observed, expected].map(|mean| fixed(mean, decimals));
        let sentence = LazyText::new(move || tell(means()));
        Test { family, subject, observed, expected, p: chernoff_p(sum, terms), sentence }
    }

    /// How vaguely a failure of this test points to a cause, from 0 (most specific) to 5.
    fn vagueness(&self) -> usize {
        match self.family {
            "draws" | "repeated_deals" => 0,
            "holder" | "vira" => 1,
            "drawn_pips" | "previous_deal" => 3,
            "together" => 4,
            "all_holders" => 5,
            _ => 2,
        }
    }
}

/// Moves to the front the most specific test among those that failed about as badly as the worst.
/// One cause fails many tests, and chi-square, which often fails worst, names no cause.
pub(super) fn plainest_first(failed: &mut Vec<&Test>) {
    sort_by_key(failed, |test| test.family == "all_holders");
    // The negative base-10 logarithm of the p-value, capped at 30.
    let strength = |test: &Test| -test.p.max(1e-30).log10();
    let Some(enough) = failed.first().map(|&test| 0.75 * strength(test)) else { return };
    let gap = |test: &Test| (test.observed - test.expected).abs();
    let strong = (0..failed.len()).filter(|&index| strength(failed[index]) >= enough);
    let plainest = strong.min_by(|&a, &b| {
        let (a, b) = (failed[a], failed[b]);
        a.vagueness().cmp(&b.vagueness()).then(a.p.total_cmp(&b.p)).then(gap(b).total_cmp(&gap(a)))
    });
    failed[..=plainest.expect("the first is strong enough")].rotate_right(1);
}

/// Two shares as percentages, with enough decimals to tell them apart.
pub(super) fn shares(seen: f64, fair: f64) -> [String; 2] {
    [seen, fair].map(|share| percent(share, decimals_to_show(100.0 * (seen - fair), 1)))
}

pub(super) fn decimals_to_show(gap: f64, fewest: i32) -> usize {
    (fewest..6).find(|&decimals| gap.abs() >= 0.1f64.powi(decimals)).unwrap_or(6) as usize
}

/// The fewest deals for which the chi-square approximation holds far into its tail.
const ENOUGH_FOR_CHI_SQUARE: u64 = 2_000;

/// All the tests of a log's shuffle.
pub(super) struct ShuffleTests {
    /// The tests, in ascending order of their adjusted p-values.
    pub all: Vec<Test>,
    /// The chance that a fair shuffle puts a given piece in the first hand, and the Bonferroni
    /// factor of the tests of who gets each piece.
    holding: (f64, f64),
    pub deals: u64,
    /// The word for a piece.
    pub noun: Noun,
    /// The significance level: the chance that a fair log fails any test.
    pub alpha: f64,
}

impl ShuffleTests {
    pub fn of(deals: &mut DealCounts, draws: &DrawCounts, alpha: f64) -> ShuffleTests {
        let mut tests = vec![repeats(deals)];
        tests.extend([holders, pairs, features, carried_over].iter().flat_map(|of| of(deals)));
        tests.extend(all_holders(deals));
        let draws = Vec::from_iter(draws.iter().map(|(&trial, &times)| (trial, times as f64)));
        let key = |(trial, _): &(DrawTrial, f64)| (trial.criterion, trial.seat);
        tests.extend(draws.chunk_by(|a, b| key(a) == key(b)).map(test_of_draws));
        sort_by_key(&mut tests, |test| test.family);
        let families = tests.chunk_by(|a, b| a.family == b.family).count();
        let piece = members(deals.fair.deck).next().expect("a deck has pieces");
        let mut holding = (deals.fair.holds(&deals.fair.holders[0], 1 << piece), 1.0);
        for family in tests.chunk_by_mut(|a, b| a.family == b.family) {
            let factor = (families * family.len()) as f64;
            holding.1 = if family[0].family == "holder" { factor } else { holding.1 };
            family.iter_mut().for_each(|test| test.p = (test.p * factor).min(1.0));
        }
        sort_by(&mut tests, |a, b| a.p.total_cmp(&b.p));
        ShuffleTests { all: tests, holding, deals: deals.count, noun: deals.fair.noun, alpha }
    }

    /// The tests that the log fails, the worst first.
    pub fn failed(&self) -> Vec<&Test> {
        self.all.iter().filter(|test| test.p <= self.alpha).collect()
    }

    /// The fair share of deals in which a seat holds a given piece, and the highest share that the
    /// tests would miss at least half the time. The second is `None` if they would miss any share.
    pub fn detection_limit(&self) -> (f64, Option<f64>) {
        // Other tests may also detect the bias, so this test's own power is set below one half.
        const FOUND: f64 = 0.44;
        let ShuffleTests { holding: (chance, factor), deals, alpha, .. } = *self;
        let fair = (deals as f64 * chance) as u64;
        let is_alarming = |count| binomial_p(count, deals, chance) * factor <= alpha;
        let alarming = bisect(fair..deals + 1, is_alarming);
        if alarming > deals {
            return (chance, None);
        }
        let is_found =
            |count| binomial_p(alarming, deals, count as f64 / deals as f64) / 2.0 > FOUND;
        (chance, Some((bisect(fair..alarming, is_found) - 1) as f64 / deals as f64))
    }
}

/// The lowest number above the start of `range` for which the monotonic predicate `holds`, or else
/// the range's end.
pub(super) fn bisect(mut range: std::ops::Range<u64>, holds: impl Fn(u64) -> bool) -> u64 {
    while range.end - range.start > 1 {
        let middle = range.start.midpoint(range.end);
        if holds(middle) { range.end = middle } else { range.start = middle }
    }
    range.end
}

/// The tests of how often each piece went to each hand, or was turned up or first to be drawn.
fn holders(DealCounts { fair, held, count, .. }: &DealCounts) -> Vec<Test> {
    let mut tests = Vec::new();
    for (holder @ &Holder { place, .. }, held) in fair.holders.iter().zip(held) {
        let family = if place == Place::Vira { "vira" } else { "holder" };
        for piece in members(fair.deck) {
            let [subject, name] = (fair.names)(piece);
            let describe = move |[seen, fair]: [String; 2]| match place {
                Place::Hand(seat) => tr!(
                    "Seat {seat} held the {name} in {seen} of deals; a fair shuffle gives {fair}."
                ),
                Place::Vira => {
                    tr!("The {name} was the vira in {seen} of deals; a fair shuffle gives {fair}.")
                }
                Place::FirstDrawn => tr!(
                    "The {name} was first in the dorme in {seen} of deals; a fair shuffle gives {fair}."
                ),
            };
            let seen = held[usize::from(piece)];
            let chance = fair.holds(holder, 1 << piece);
            tests.push(Test::of_count((family, subject), seen, *count, chance, describe));
        }
    }
    tests
}

/// The chi-square test of where all the pieces were dealt. Many small biases can add up where no
/// single piece stands out.
fn all_holders(DealCounts { fair, held, count, .. }: &DealCounts) -> Option<Test> {
    if *count < ENOUGH_FOR_CHI_SQUARE || fair.special != 0 {
        return None;
    }
    let pieces = f64::from(fair.deck.count_ones());
    let deals = *count as f64;
    let elsewhere = pieces - fair.holders.iter().map(|holder| holder.size as f64).sum::<f64>();
    let mut statistic = 0.0;
    for piece in members(fair.deck).map(usize::from) {
        let cell = |(holder, held): (&Holder, &[u64; 64])| (held[piece] as f64, holder.size as f64);
        let mut cells = Vec::from_iter(fair.holders.iter().zip(held).map(cell));
        cells.push((deals - cells.iter().map(|cell| cell.0).sum::<f64>(), elsewhere));
        for (seen, size) in cells.into_iter().filter(|cell| cell.1 > 0.0) {
            let expected = deals * size / pieces;
            statistic += (seen - expected) * (seen - expected) / expected * (pieces - 1.0) / pieces;
        }
    }
    let expected = (pieces - 1.0) * (fair.holders.len() - usize::from(elsewhere == 0.0)) as f64;
    let sentence = lazy_tr!(
        "Over all the pieces, who gets what is uneven: chi-square is {statistic}; a fair shuffle gives about {expected}.",
        statistic = fixed(statistic, 0),
        expected = fixed(expected, 0)
    );
    let p = ChiSquared::new(expected).ok()?.sf(statistic);
    let (family, subject) = ("all_holders", "all".into());
    Some(Test { family, subject, observed: statistic, expected, p, sentence })
}

/// The tests of how often each pair of pieces was in one hand.
fn pairs(DealCounts { fair, together, count, .. }: &DealCounts) -> Vec<Test> {
    let mut tests = Vec::new();
    let later = |one: u8| members(fair.deck & !1 << one).map(move |other| (one, other));
    for (one, other) in members(fair.deck).flat_map(later) {
        let ([first, one_name], [second, other_name]) = ((fair.names)(one), (fair.names)(other));
        let chance = fair.holders.iter().map(|it| fair.holds(it, 1 << one | 1 << other)).sum();
        let seen = together[usize::from(one)][usize::from(other)];
        let name = ("together", format!("{first} {second}"));
        tests.push(Test::of_count(name, seen, *count, chance, move |[seen, fair]| {
            tr!("The {one_name} and the {other_name} were in one hand in {seen} of deals; a fair shuffle gives {fair}.")
        }));
    }
    tests
}

/// The tests of each seat's hand statistics, such as the number of doubles: of their means, and of
/// the frequency of each value.
fn features(DealCounts { fair, features, count: deals, .. }: &DealCounts) -> Vec<Test> {
    let mut tests = Vec::new();
    for (holder, histograms) in fair.holders.iter().zip(features) {
        let Place::Hand(seat) = holder.place else { continue };
        for (feature, counts) in fair.features.iter().zip(histograms) {
            let Feature { test: family, ref counted, ref chances, by_value } = *feature;
            let sum = (0u64..).zip(counts).map(|(value, count)| value * count).sum();
            let (terms, what) = ([(*deals, chances.clone())], counted.clone());
            let describe = move |[seen, fair]: [String; 2]| {
                tr!("For seat {seat}, {what} averaged {seen}; a fair shuffle gives {fair}.")
            };
            tests.push(Test::of_mean((family, format!("seat {seat}")), sum, &terms, describe));
            for value in (0..chances.len()).filter(|&value| by_value && chances[value] > 0.0) {
                let (name, what) = ((family, format!("seat {seat} with {value}")), counted.clone());
                tests.push(Test::of_count(name, counts[value], *deals, chances[value], move |[seen, fair]| {
                    tr!("For seat {seat}, {what} was {value} in {seen} of deals; a fair shuffle gives {fair}.")
                }));
            }
        }
    }
    tests
}

/// The tests of how many pieces went from each hand (or other place) to each one in the next deal.
fn carried_over(DealCounts { fair, carried, before, count, .. }: &DealCounts) -> Vec<Test> {
    let (mut tests, holders) = (Vec::new(), fair.holders.iter().filter(|_| *count > 1));
    for (holder, carried) in holders.clone().zip(carried) {
        for ((earlier, &sum), before) in holders.clone().zip(carried).zip(before) {
            let kinds = before.iter().enumerate().filter(|(_, deals)| **deals > 0);
            let overlap =
                |(specials, &deals)| (deals, fair.overlap(holder, earlier.size, specials));
            let terms = Vec::from_iter(kinds.map(overlap));
            let (now, now_told) = place_names(holder.place);
            let (then, then_told) = place_names(earlier.place);
            let name = ("previous_deal", format!("{now} after {then}"));
            tests.push(Test::of_mean(name, sum, &terms, move |[seen, fair]| {
                tr!("On average, {seen} pieces went from {then_told} to {now_told} in the next deal; a fair shuffle gives {fair}.")
            }));
        }
    }
    tests
}

/// The names of a place that pieces are dealt to: for the CSV, and for people.
fn place_names(place: Place) -> (String, LazyText) {
    match place {
        Place::Hand(seat) => (format!("seat {seat}"), lazy_tr!("seat {seat}")),
        Place::Vira => ("vira".into(), lazy_tr!("the vira")),
        Place::FirstDrawn => ("dorme".into(), lazy_tr!("the top of the dorme")),
    }
}

/// The test of how many deals repeat an earlier one.
fn repeats(deals: &mut DealCounts) -> Test {
    deals.fingerprints.sort_unstable();
    let among = deals.fingerprints.len() as u64;
    let repeats = deals.fingerprints.windows(2).filter(|pair| pair[0] == pair[1]).count() as u64;
    // Two different deals can also have the same hash by chance.
    let chance = deals.fair.likeliest_deal() + (u64::MAX as f64).recip();
    let expected = among as f64 * among.saturating_sub(1) as f64 / 2.0 * chance;
    let sentence = LazyText::new(move || {
        let among = Noun::DEAL.counted(among);
        let seen = grouped(repeats);
        if expected < 0.05 {
            return tr!(
                "Of {among}, {seen} repeated an earlier one; a fair shuffle gives none. Its generator may have too few seeds."
            );
        }
        tr!(
            "Of {among}, {seen} repeated an earlier one; a fair shuffle gives about {expected}. Its generator may have too few seeds.",
            expected = fixed(expected, 1)
        )
    });
    let p = poisson_p(repeats, expected);
    let (family, subject) = ("repeated_deals", "all".into());
    Test { family, subject, observed: repeats as f64, expected, p, sentence }
}

/// The alternative hypotheses for drawn tiles: the shares of a seat's draws that might be rigged,
/// for it or against it.
const RIGGED_SHARES: [f64; 10] = [0.003, 0.01, 0.03, 0.06, 0.12, 0.2, 0.35, 0.5, 0.75, 0.97];

/// A property that makes a drawn tile good for the seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DrawCriterion {
    /// The tile fits an end of the line.
    Fits,
    /// The tile has fewer pips than the average of the tiles left to draw.
    IsLight,
}

/// One drawn tile, as a Bernoulli trial of a property such as fitting an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DrawTrial {
    pub criterion: DrawCriterion,
    pub seat: Seat,
    /// The number of tiles left to draw, including this one.
    pub left: u8,
    /// The number of tiles left to draw that met the criterion.
    pub hits: u8,
    /// Whether the drawn tile met the criterion.
    pub is_hit: bool,
}

/// The tiles drawn in one game, each as one trial for each property that is tested.
pub(crate) type Draws = Vec<DrawTrial>;

/// The number of times that each distinct trial of a drawn tile occurred in the log.
pub(super) type DrawCounts = BTreeMap<DrawTrial, u64>;

impl DrawTrial {
    fn chance(self) -> f64 {
        f64::from(self.hits) / f64::from(self.left)
    }

    /// The likelihood ratio of this trial, of rigged draws to fair ones. On this `share` of the
    /// draws, the rigging forces a tile that meets the criterion if `hit`, and else one that does
    /// not.
    fn likelihood_ratio(self, share: f64, hit: bool) -> f64 {
        let fair = if self.is_hit { self.chance() } else { 1.0 - self.chance() };
        match self.is_hit == hit {
            _ if fair == 1.0 => 1.0,
            true => 1.0 - share + share / fair,
            false => 1.0 - share,
        }
    }
}

/// The mixture likelihood-ratio test of one seat's draws, for one criterion.
///
/// A draw's chance depends on the draws before it, so no binomial test applies. But under a fair
/// shuffle each likelihood ratio has a mean of 1, and so has their average. By Markov's inequality,
/// it reaches 1/p with a chance of at most p.
fn test_of_draws(counts: &[(DrawTrial, f64)]) -> Test {
    let sum = |term: &dyn Fn(DrawTrial) -> f64| -> f64 {
        counts.iter().map(|&(drawn, times)| times * term(drawn)).sum()
    };
    let ratio = |share, hit| sum(&|drawn| drawn.likelihood_ratio(share, hit).ln()).exp();
    let ratios = RIGGED_SHARES.map(|share| [ratio(share, true), ratio(share, false)]);
    let draws = sum(&|_| 1.0);
    let observed = sum(&|drawn| u8::from(drawn.is_hit).into()) / draws;
    let expected = sum(&DrawTrial::chance) / draws;
    let DrawTrial { criterion, seat, .. } = counts[0].0;
    let sentence = LazyText::new(move || {
        let [seen, fair] = shares(observed, expected);
        match criterion {
            DrawCriterion::Fits => tr!(
                "Seat {seat} got a tile that fits in {seen} of its draws; a fair dorme gives {fair}."
            ),
            DrawCriterion::IsLight => tr!(
                "Seat {seat} got one of the dorme's lighter tiles in {seen} of its draws; a fair dorme gives {fair}."
            ),
        }
    });
    let family = if criterion == DrawCriterion::Fits { "draws" } else { "drawn_pips" };
    let p = (2.0 * RIGGED_SHARES.len() as f64 / ratios.iter().flatten().sum::<f64>()).min(1.0);
    Test { family, subject: format!("seat {seat}"), observed, expected, p, sentence }
}

/// The two-sided binomial p-value: twice the tail from `count` outwards, in `trials` of this
/// `chance`.
pub(super) fn binomial_p(count: u64, trials: u64, chance: f64) -> f64 {
    let (count, chance) = match count as f64 >= trials as f64 * chance {
        true => (count, chance),
        false => (trials - count, 1.0 - chance),
    };
    if count == 0 || chance >= 1.0 {
        return 1.0;
    }
    let (hits, misses) = (count as f64, (trials - count) as f64);
    let first = ln_binomial(trials, count) + hits * chance.ln() + misses * (-chance).ln_1p();
    let (mut term, mut sum) = (1.0, 1.0);
    for hits in count..trials {
        term *= (trials - hits) as f64 / (hits + 1) as f64 * chance / (1.0 - chance);
        sum += term;
        if term < 1e-12 * sum {
            break;
        }
    }
    (2.0 * first.exp() * sum).min(1.0)
}

/// A number of independent, identically distributed values, and their chances of being 0, 1, 2 and
/// so on.
type Summands = (u64, Vec<f64>);

/// The sum, over every random variable in `terms`, of a `figure` of its distribution, such as the
/// mean.
fn sum_over(terms: &[Summands], figure: impl Fn(&[f64]) -> f64) -> f64 {
    terms.iter().map(|(count, chances)| *count as f64 * figure(chances)).sum()
}

/// The expectation of `function` under the distribution `chances`.
fn mean_of(chances: &[f64], function: impl Fn(f64) -> f64) -> f64 {
    chances.iter().enumerate().map(|(value, chance)| chance * function(value as f64)).sum()
}

/// A two-sided p-value for a `sum` of `terms`: twice the Chernoff bound on its tail.
pub(super) fn chernoff_p(sum: u64, terms: &[Summands]) -> f64 {
    // Any tilt gives a valid bound. This limit keeps the exponential of the highest value finite.
    let values = terms.iter().map(|(_, chances)| chances.len()).max().unwrap_or(1);
    let max_tilt = (700.0 / values as f64).min(4.0);
    let exponent = |tilt: f64| {
        let growth = |chances: &[f64]| mean_of(chances, |value| (tilt * value).exp()).ln();
        sum_over(terms, growth) - tilt * sum as f64
    };
    // The exponent is convex, so a ternary search finds its minimum.
    let (mut low, mut high) = (-max_tilt, max_tilt);
    for _ in 0..45 {
        let third = (high - low) / 3.0;
        if exponent(low + third) < exponent(high - third) { high -= third } else { low += third }
    }
    (2.0 * exponent(low).exp()).min(1.0)
}

/// The Chernoff bound on a Poisson tail: the chance of `count` or more rare events, whose chances
/// add up to at most `mean`.
fn poisson_p(count: u64, mean: f64) -> f64 {
    let count = count as f64;
    if count <= mean { 1.0 } else { (count - mean + count * (mean / count).ln()).exp() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_have_their_exact_tails() {
        assert!((binomial_p(9, 10, 0.5) - 2.0 * 11.0 / 1024.0).abs() < 1e-12);
        assert!((binomial_p(0, 12, 0.25) - 2.0 * 0.75f64.powi(12)).abs() < 1e-12);
        assert_eq!(
            [binomial_p(0, 12, 0.0), binomial_p(1, 12, 0.0), binomial_p(12, 12, 1.0)],
            [1.0, 0.0, 1.0]
        );
        // Three standard deviations out.
        assert!((binomial_p(2_504_108, 10_000_000, 0.25) - 0.0027).abs() < 1e-5);
    }

    #[test]
    fn the_bound_on_a_sum_is_safe_and_not_far_off() {
        for heads in [0, 20, 35, 50, 70, 100] {
            let (exact, bound) =
                (binomial_p(heads, 100, 0.5), chernoff_p(heads, &[(100, vec![0.5, 0.5])]));
            assert!(exact <= bound && bound < 20.0 * exact, "{heads}: {exact}, {bound}");
        }
    }
}
