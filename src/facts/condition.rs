//! A whole condition, with one spelling however it was typed.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::catalog::Facts;
use super::clause::{
    Clause, OPERATORS, Signs, {self},
};
use super::fact::{Fact, Kind};
use super::values::Values;
use crate::language::tr;
use crate::text::{join, list};

/// The most characters, as it is typed and as it is spelled. A report keeps it in one cell.
const LONGEST: usize = 500;

/// All its clauses hold. Facts go by their places in the catalog.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Condition {
    pub(super) among: BTreeMap<usize, Values>,
    pub(super) compared: BTreeMap<[usize; 2], Signs>,
}

impl Condition {
    /// Each of the `texts` is one clause, or several joined by `and`.
    pub fn read(texts: &[impl AsRef<str>], facts: &Facts) -> Result<Condition, String> {
        let too_long = || tr!("a condition has at most {LONGEST} characters");
        if texts.iter().map(|text| text.as_ref().chars().count()).sum::<usize>() > LONGEST {
            return Err(too_long());
        }
        let mut condition = Condition::default();
        for text in texts {
            // cmd hands single quotes on.
            let words: Vec<&str> =
                text.as_ref().trim().trim_matches(['\'', '"']).split_whitespace().collect();
            if words.iter().any(|word| is_one_of(word, ["or", "ou", "||"])) {
                return Err(tr!(
                    "clauses are joined only by 'and'; for one of several values, list them, as in passes=1,3"
                ));
            }
            for words in words.split(|word| is_one_of(word, ["and", "e", "&&"])) {
                if words.is_empty() {
                    return Err(tr!(
                        "a condition is missing; write one such as won_1=1, or {--where help} for the facts"
                    ));
                }
                condition.add(clause::read(&words.join(" "), facts)?, facts)?;
            }
        }
        if condition
            .spelled(facts)
            .iter()
            .map(|clause| " where=".len() + clause.len())
            .sum::<usize>()
            > LONGEST
        {
            return Err(too_long());
        }
        Ok(condition)
    }

    fn add(&mut self, clause: Clause, facts: &Facts) -> Result<(), String> {
        let (place, can_hold) = match clause {
            Clause::Among(place, values) => {
                let fact = &facts.all[place];
                let kept = self.among.entry(place).or_insert_with(|| fact.family.kind.values());
                *kept = kept.common(&values);
                (place, !kept.common(&fact.possible).is_empty())
            }
            Clause::Compared(places, signs) => {
                let kept = self.compared.entry(places).or_insert(signs);
                *kept = std::array::from_fn(|sign| kept[sign] && signs[sign]);
                (places[0], kept.contains(&true))
            }
        };
        let fact = &facts.all[place];
        can_hold.then_some(()).ok_or_else(|| {
            tr!(
                "no value of {name} meets the condition; at this table it is {choices}",
                name = fact.name,
                choices = fact.choices()
            )
        })
    }

    /// The canonical spelling of each clause.
    pub fn spelled(&self, facts: &Facts) -> Vec<String> {
        let among = self.among.iter().map(|(&place, values)| {
            let fact = &facts.all[place];
            format!(
                "{}={}",
                fact.name,
                join(runs(fact, values).map(|run| spelled_run(fact, run)), "+")
            )
        });
        let compared = self.compared.iter().map(|(places, &signs)| {
            let [left, right] = places.map(|place| &facts.all[place].name);
            format!("{left}{}{right}", operator(signs))
        });
        among.chain(compared).collect()
    }

    /// Each clause as people read it.
    pub fn in_words(&self, facts: &Facts) -> Vec<String> {
        let among = self.among.iter().map(|(&place, values)| {
            let fact = &facts.all[place];
            format!(
                "{} = {}",
                fact.title(),
                list(runs(fact, values).map(|run| run_in_words(fact, run)), "or")
            )
        });
        let compared = self.compared.iter().map(|(places, &signs)| {
            let [left, right] = places.map(|place| facts.all[place].title());
            format!("{left} {} {right}", operator(signs))
        });
        among.chain(compared).collect()
    }
}

fn is_one_of(word: &str, words: [&str; 3]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

fn operator(signs: Signs) -> &'static str {
    OPERATORS.iter().find(|operator| operator.1 == signs).expect("each sign rules one order out").0
}

/// The ranges of `values`, or each one alone where they have no order.
fn runs(fact: &Fact, values: &Values) -> impl Iterator<Item = RangeInclusive<u16>> {
    match fact.family.kind {
        Kind::Cases(_) => values.iter().map(|value| value..=value).collect(),
        _ => values.ranges().to_vec(),
    }
    .into_iter()
}

fn is_highest(fact: &Fact, value: u16) -> bool {
    !fact.family.kind.values().contains(value + 1)
}

fn spelled_run(fact: &Fact, run: RangeInclusive<u16>) -> String {
    let [low, high] = [*run.start(), *run.end()].map(|end| fact.family.kind.spelled(end));
    match run.len() {
        1 => low,
        _ if is_highest(fact, *run.end()) => format!("{low}.."),
        _ => format!("{low}..{high}"),
    }
}

fn run_in_words(fact: &Fact, run: RangeInclusive<u16>) -> String {
    let kind = fact.family.kind;
    let [low, high] = [*run.start(), *run.end()].map(|end| kind.label(end));
    match kind {
        _ if run.len() == 1 => low,
        Kind::Count(_) | Kind::Tailed(_) if is_highest(fact, *run.end()) => {
            tr!("{low} or more")
        }
        _ => tr!("{low} to {high}"),
    }
}
