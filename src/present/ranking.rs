//! What the pairings of a comparison say: a ranking, and which differences are real.

use std::collections::{BTreeMap, BTreeSet};

use super::figures::value;
use super::groups::Group;
use crate::Report;
use crate::counts::deal_score::{SCORE, SEQUENTIAL};
use crate::counts::tally::ALL;
use crate::document::{Bar, Block, Value};
use crate::language::{strategy_name, tr, translated};
use crate::text::percent;

pub(super) struct Pairing<'a> {
    pub names: [&'a str; 2],
    /// The first name's score.
    pub score: Value,
    pub is_real: bool,
    is_sequential: bool,
}

pub(super) fn pairings<'a>(group: &Group<'a>) -> Vec<Pairing<'a>> {
    let tested = |report: &&'a Report| {
        let names = report.setup.strategies.split_once(' ')?.into();
        Some((names, value(report, SCORE, ALL)?, report.deal_scores()?.p_value_of_even_score()))
    };
    let tested: Vec<([&str; 2], Value, f64)> = group.reports.iter().filter_map(tested).collect();
    let p_values: Vec<f64> = tested.iter().map(|pairing| pairing.2).collect();
    let is_sequential = group.first().setup.has(SEQUENTIAL);
    let real = match is_sequential {
        true => group.reports.iter().map(|report| report.is_decided(tested.len())).collect(),
        false => holm(&p_values, 1.0 - group.first().confidence.level()),
    };
    tested
        .into_iter()
        .zip(real)
        .map(|((names, score, _), is_real)| Pairing { names, score, is_real, is_sequential })
        .collect()
}

/// Which tests pass, with a chance of at most `alpha` that any passes by luck.
fn holm(p_values: &[f64], alpha: f64) -> Vec<bool> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let mut passed = vec![false; p_values.len()];
    for (rank, test) in order.into_iter().enumerate() {
        if p_values[test] >= alpha / (p_values.len() - rank) as f64 {
            break;
        }
        passed[test] = true;
    }
    passed
}

impl Pairing<'_> {
    pub fn bar(&self) -> Bar {
        let [first, second] = self.names.map(strategy_name);
        Bar { label: tr!("{first} against {second}", first, second), value: self.score }
    }

    fn verdict(&self) -> String {
        let [first, second] = self.names.map(strategy_name);
        match self.is_real {
            _ if first == second => {
                tr!("{first} meets itself, so it takes exactly half the points.", first)
            }
            true if self.score.estimate > 0.5 => tr!("{first} beats {second}.", first, second),
            true => tr!("{second} beats {first}.", second, first),
            false if self.is_sequential => {
                let (low, high) = self.score.bounds();
                let most = percent(((0.5 - low).max(high - 0.5) * 1e3).ceil() / 1e3 + 0.5, 1);
                tr!(
                    "{first} and {second} are too close to call: neither takes over {most} of the points.",
                    first,
                    second,
                    most
                )
            }
            false => tr!(
                "{first} and {second} are too close to call: the gap may be luck.",
                first,
                second
            ),
        }
    }
}

/// A heading, and a sentence on each pairing: the real differences first, by winner.
pub(super) fn verdicts(pairings: &[Pairing]) -> Vec<Block> {
    let mut blocks = vec![Block::Heading(verdicts_title(pairings).into())];
    blocks.extend(verdict_sentences(pairings).into_iter().map(Block::Detail));
    if let Some(reason) = why_unranked(pairings) {
        blocks.extend([Block::Gap, Block::Sentence(reason)]);
    }
    blocks
}

pub(super) fn verdict_sentences(pairings: &[Pairing]) -> Vec<String> {
    let mut verdicts: Vec<_> =
        pairings.iter().map(|pairing| (!pairing.is_real, pairing.verdict())).collect();
    verdicts.sort();
    // A pairing and its mirror image say the same.
    verdicts.dedup();
    verdicts.into_iter().map(|(_, verdict)| verdict).collect()
}

pub(super) fn verdicts_title(pairings: &[Pairing]) -> &'static str {
    match pairings {
        [_] => translated("Is the difference real?"),
        [first, ..] if first.is_sequential => translated("Which differences are real"),
        _ => translated("Which differences are real, with Holm's correction"),
    }
}

/// One pairing for each two strategies that have met, by their names in alphabetical order. A mirror
/// image would count the same deals twice, and meeting oneself says nothing.
fn meetings<'a, 'b>(pairings: &'b [Pairing<'a>]) -> BTreeMap<[&'a str; 2], &'b Pairing<'a>> {
    let mut meetings = BTreeMap::new();
    for pairing in pairings {
        let [first, second] = pairing.names;
        if first != second {
            meetings.entry([first.min(second), first.max(second)]).or_insert(pairing);
        }
    }
    meetings
}

/// Why there is no ranking, if two strategies have not met. Averages over different opponents
/// would favour whoever met the weakest.
pub(super) fn why_unranked(pairings: &[Pairing]) -> Option<String> {
    let meetings = meetings(pairings);
    let names: BTreeSet<&str> = meetings.keys().flatten().copied().collect();
    for &first in &names {
        for &second in names.range(first..).skip(1) {
            if !meetings.contains_key(&[first, second]) {
                return Some(tr!(
                    "No ranking, since {first} and {second} have not met.",
                    first,
                    second
                ));
            }
        }
    }
    None
}

/// Each strategy's average score, best first, or none unless all have met. Pairings share their
/// deals and so their luck, which makes the average of their bounds the safe interval.
pub(super) fn ranking(pairings: &[Pairing]) -> Vec<Bar> {
    if why_unranked(pairings).is_some() {
        return Vec::new();
    }
    let mut scores: BTreeMap<&str, Vec<[f64; 3]>> = BTreeMap::new();
    for pairing in meetings(pairings).into_values() {
        let (score, (low, high)) = (pairing.score.estimate, pairing.score.bounds());
        scores.entry(pairing.names[0]).or_default().push([score, low, high]);
        scores.entry(pairing.names[1]).or_default().push([1.0 - score, 1.0 - high, 1.0 - low]);
    }
    let average = |(name, scores): (&str, Vec<[f64; 3]>)| {
        let [estimate, low, high] = [0, 1, 2]
            .map(|part| scores.iter().map(|score| score[part]).sum::<f64>() / scores.len() as f64);
        Bar {
            label: strategy_name(name),
            value: Value { estimate, interval: Some((low, high)), ..pairings[0].score },
        }
    };
    let mut bars: Vec<Bar> = scores.into_iter().map(average).collect();
    bars.sort_by(|a, b| b.value.estimate.total_cmp(&a.value.estimate));
    for (place, bar) in (1..).zip(&mut bars) {
        bar.label = format!("{place}. {}", bar.label);
    }
    bars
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
