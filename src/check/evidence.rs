//! The shuffle tests. Each family of them gets an equal part of the risk of a false alarm, and each
//! of its tests an equal part of that (Bonferroni's rule).

use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::deals::Deals;
use super::draws::Draws;
use super::fair::{Feature, Place, members};
use super::tails::{
    Terms, {self},
};
use super::test::{Test, shares};
use crate::Seat;
use crate::language::{Sentence, later, tr};
use crate::text::{Noun, fixed, grouped};

/// From this many deals on, the chi-square distribution is close enough far into its tail.
const ENOUGH_FOR_CHI_SQUARE: u64 = 2_000;

pub(super) struct Evidence {
    /// With their p-values adjusted, lowest first.
    pub tests: Vec<Test>,
    /// A piece's fair chance of going to the first hand, and the factor on the p-values of that.
    holding: (f64, f64),
    pub deals: u64,
    /// What the pieces are called.
    pub noun: Noun,
}

impl Evidence {
    pub fn of(deals: &mut Deals, draws: &Draws) -> Evidence {
        let mut tests = vec![repeats(deals)];
        tests.extend(
            [holders(deals), pairs(deals), features(deals), carried_over(deals)]
                .into_iter()
                .flatten(),
        );
        tests.extend(all_holders(deals));
        tests.extend(draws.tests());
        tests.sort_by_key(|test| test.family);
        let families = tests.chunk_by(|a, b| a.family == b.family).count();
        let piece = members(deals.fair.deck).next().expect("a deck has pieces");
        let mut holding = (deals.fair.holds(&deals.fair.holders[0], 1 << piece), 1.0);
        for family in tests.chunk_by_mut(|a, b| a.family == b.family) {
            let factor = (families * family.len()) as f64;
            holding.1 = if family[0].family == "holder" { factor } else { holding.1 };
            family.iter_mut().for_each(|test| test.p = (test.p * factor).min(1.0));
        }
        tests.sort_by(|a, b| a.p.total_cmp(&b.p));
        Evidence { tests, holding, deals: deals.count, noun: deals.fair.noun }
    }

    /// A seat's fair share of one piece, and a share above it that is missed at least half the time.
    /// There is none if every share is.
    pub fn blind_spot(&self, risk: f64) -> (f64, Option<f64>) {
        // The other tests may find it too, so its own gets less than half.
        const FOUND: f64 = 0.44;
        let (chance, factor) = self.holding;
        let deals = self.deals;
        let fair = (deals as f64 * chance) as u64;
        let alarming = first_where(fair..deals + 1, |count| {
            tails::of_count(count, deals, chance) * factor <= risk
        });
        if alarming > deals {
            return (chance, None);
        }
        let is_found =
            |count| tails::of_count(alarming, deals, count as f64 / deals as f64) / 2.0 > FOUND;
        (chance, Some((first_where(fair..alarming, is_found) - 1) as f64 / deals as f64))
    }
}

/// The lowest number after the start of `range` from which `holds` does, or else its end.
fn first_where(mut range: std::ops::Range<u64>, holds: impl Fn(u64) -> bool) -> u64 {
    while range.end - range.start > 1 {
        let middle = range.start.midpoint(range.end);
        if holds(middle) { range.end = middle } else { range.start = middle }
    }
    range.end
}

fn averages(seen: f64, fair: f64) -> [String; 2] {
    let decimals =
        (2..6).find(|&decimals| (seen - fair).abs() >= 0.1f64.powi(decimals)).unwrap_or(6) as usize;
    [seen, fair].map(|mean| fixed(mean, decimals))
}

/// `tell` is given the share that was seen and the fair one.
fn of_count(
    family: &'static str,
    subject: String,
    (count, deals): (u64, u64),
    expected: f64,
    tell: impl Fn([String; 2]) -> String + Send + Sync + 'static,
) -> Test {
    let observed = count as f64 / deals as f64;
    let p = tails::of_count(count, deals, expected);
    Test {
        family,
        subject,
        observed,
        expected,
        p,
        sentence: Sentence::new(move || tell(shares(observed, expected))),
    }
}

fn of_mean(
    family: &'static str,
    subject: String,
    sum: u64,
    terms: &[Terms],
    tell: impl Fn([String; 2]) -> String + Send + Sync + 'static,
) -> Test {
    let deals = terms.iter().map(|term| term.0).sum::<u64>() as f64;
    let observed = sum as f64 / deals;
    let expected = tails::expected_sum(terms) / deals;
    Test {
        family,
        subject,
        observed,
        expected,
        p: tails::of_sum(sum, terms),
        sentence: Sentence::new(move || tell(averages(observed, expected))),
    }
}

fn holders(Deals { fair, held, count, .. }: &Deals) -> Vec<Test> {
    let mut tests = Vec::new();
    for (holder, held) in fair.holders.iter().zip(held) {
        for piece in members(fair.deck) {
            let [subject, name] = (fair.names)(piece);
            let (seen, chance) =
                ((held[usize::from(piece)], *count), fair.holds(holder, 1 << piece));
            let place = holder.place;
            let family = if place == Place::Vira { "vira" } else { "holder" };
            tests.push(of_count(family, subject, seen, chance, move |[seen, fair]| match place {
 Place::Hand(seat) => tr!("Seat {seat} held the {name} in {seen} of deals; a fair shuffle gives {fair}."),
                Place::Vira => tr!("The {name} was the vira in {seen} of deals; a fair shuffle gives {fair}."),
                Place::FirstDrawn => tr!("The {name} was first in the dorme in {seen} of deals; a fair shuffle gives {fair}."),
            }));
        }
    }
    tests
}

/// Many small leanings can add up where no single piece stands out.
fn all_holders(Deals { fair, held, count, .. }: &Deals) -> Option<Test> {
    if *count < ENOUGH_FOR_CHI_SQUARE || fair.special != 0 {
        return None;
    }
    let pieces = f64::from(fair.deck.count_ones());
    let deals = *count as f64;
    let elsewhere = pieces - fair.holders.iter().map(|holder| holder.size as f64).sum::<f64>();
    let mut statistic = 0.0;
    for piece in members(fair.deck).map(usize::from) {
        let mut cells: Vec<(f64, f64)> = fair
            .holders
            .iter()
            .zip(held)
            .map(|(holder, held)| (held[piece] as f64, holder.size as f64))
            .collect();
        cells.push((deals - cells.iter().map(|cell| cell.0).sum::<f64>(), elsewhere));
        for (seen, size) in cells.into_iter().filter(|cell| cell.1 > 0.0) {
            let expected = deals * size / pieces;
            statistic += (seen - expected) * (seen - expected) / expected * (pieces - 1.0) / pieces;
        }
    }
    let expected = (pieces - 1.0) * (fair.holders.len() - usize::from(elsewhere == 0.0)) as f64;
    let sentence = later!(
        "Over all the pieces, who gets what is uneven: chi-square is {statistic}; a fair shuffle gives about {expected}.",
        statistic = fixed(statistic, 0),
        expected = fixed(expected, 0)
    );
    let p = ChiSquared::new(expected).ok()?.sf(statistic);
    Some(Test {
        family: "all_holders",
        subject: "all".into(),
        observed: statistic,
        expected,
        p,
        sentence,
    })
}

fn pairs(Deals { fair, together, count, .. }: &Deals) -> Vec<Test> {
    let mut tests = Vec::new();
    for (one, other) in members(fair.deck)
        .flat_map(|one| members(fair.deck & !1 << one).map(move |other| (one, other)))
    {
        let ([first, one_name], [second, other_name]) = ((fair.names)(one), (fair.names)(other));
        let chance =
            fair.holders.iter().map(|holder| fair.holds(holder, 1 << one | 1 << other)).sum();
        let seen = (together[usize::from(one)][usize::from(other)], *count);
        tests.push(of_count("together", format!("{first} {second}"), seen, chance, move |[seen, fair]| {
            tr!("The {one_name} and the {other_name} were in one hand in {seen} of deals; a fair shuffle gives {fair}.")
        }));
    }
    tests
}

fn features(deals: &Deals) -> Vec<Test> {
    let mut tests = Vec::new();
    for (holder, histograms) in deals.fair.holders.iter().zip(&deals.features) {
        let Place::Hand(seat) = holder.place else { continue };
        for (feature, counts) in deals.fair.features.iter().zip(histograms) {
            tests.extend(of_feature(seat, feature, counts, deals.count));
        }
    }
    tests
}

fn of_feature(seat: Seat, feature: &Feature, counts: &[u64], deals: u64) -> Vec<Test> {
    let subject = format!("seat {seat}");
    let what = feature.counted.clone();
    let sum = (0..).zip(counts).map(|(value, count)| value * count).sum();
    let mut tests = vec![of_mean(
        feature.test,
        subject.clone(),
        sum,
        &[(deals, &feature.chances)],
        move |[seen, fair]| {
            tr!("For seat {seat}, {what} averaged {seen}; a fair shuffle gives {fair}.")
        },
    )];
    for (value, (&count, &chance)) in counts.iter().zip(&feature.chances).enumerate() {
        if feature.by_value && chance > 0.0 {
            let what = feature.counted.clone();
            tests.push(of_count(feature.test, format!("{subject} with {value}"), (count, deals), chance, move |[seen, fair]| {
                tr!("For seat {seat}, {what} was {value} in {seen} of deals; a fair shuffle gives {fair}.")
            }));
        }
    }
    tests
}

fn carried_over(Deals { fair, carried, before, count, .. }: &Deals) -> Vec<Test> {
    let (mut tests, holders) = (Vec::new(), fair.holders.iter().filter(|_| *count > 1));
    for (holder, carried) in holders.clone().zip(carried) {
        for ((earlier, &sum), before) in holders.clone().zip(carried).zip(before) {
            let kinds = before.iter().enumerate().filter(|(_, deals)| **deals > 0);
            let kinds: Vec<_> = kinds
                .map(|(specials, &deals)| (deals, fair.overlap(holder, earlier.size, specials)))
                .collect();
            let terms: Vec<Terms> =
                kinds.iter().map(|(deals, chances)| (*deals, &chances[..])).collect();
            let (now, now_told) = place_names(holder.place);
            let (then, then_told) = place_names(earlier.place);
            tests.push(of_mean("previous_deal", format!("{now} after {then}"), sum, &terms, move |[seen, fair]| {
                tr!("On average, {seen} pieces went from {then_told} to {now_told} in the next deal; a fair shuffle gives {fair}.")
            }));
        }
    }
    tests
}

/// In files, and for people.
fn place_names(place: Place) -> (String, Sentence) {
    match place {
        Place::Hand(seat) => (format!("seat {seat}"), later!("seat {seat}")),
        Place::Vira => ("vira".into(), later!("the vira")),
        Place::FirstDrawn => ("dorme".into(), later!("the top of the dorme")),
    }
}

fn repeats(deals: &mut Deals) -> Test {
    let (among, repeats) = deals.repeats();
    // Two fingerprints can also be equal by chance.
    let chance = deals.fair.likeliest_deal() + (u64::MAX as f64).recip();
    let expected = among as f64 * among.saturating_sub(1) as f64 / 2.0 * chance;
    let sentence = Sentence::new(move || {
        let among = Noun::Deal.counted(among);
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
    let p = tails::of_coincidences(repeats, expected);
    Test {
        family: "repeated_deals",
        subject: "all".into(),
        observed: repeats as f64,
        expected,
        p,
        sentence,
    }
}
