//! What can be asked of a game: its facts, conditions on them, and groups by them. Each game lists its
//! own facts, and works their values out.

mod catalog;
mod condition;
#[cfg(test)]
mod tests;

pub(crate) use catalog::{Absence, Catalog, Fact, FactValue, Facts, Family, Kind, Subject};
pub(crate) use condition::{Condition, Values};

use crate::facts::condition::{Signs, shortened};
use crate::text::{grouped, join};
use crate::tr;

/// The rules of a setup that name a clause of its condition, and the facts that it is split by.
pub(crate) const WHERE: &str = "where";
pub(crate) const BY: &str = "by";

const MOST_GROUPS: usize = 1_000;
/// What a count with a long tail is taken to give.
const LIKELY_VALUES: usize = 30;

/// The values of the two facts that a run is split by. One that is not there is 0.
pub(crate) type Group = [u16; 2];
/// In place of a group of two bytes. No fact of a single game reaches 255.
pub(crate) const DROPPED: u16 = u16::MAX;

/// Which games of a run are kept, and in which group each is counted.
#[derive(Clone, Debug, Default)]
pub(crate) struct Selection {
    /// The places in the catalog of the facts that it looks at. Those of `by` come first.
    pub needed: Vec<usize>,
    pub by: Vec<Fact>,
    /// These go by indices into `needed`.
    among: Vec<(usize, Values)>,
    compared: Vec<([usize; 2], Signs)>,
    /// What it adds to the `rules` of a report.
    pub rules: Vec<String>,
}

impl Selection {
    /// The error is about the facts `by`.
    pub fn new(
        condition: &Condition,
        by: &[impl AsRef<str>],
        facts: &Facts,
    ) -> Result<Selection, String> {
        let needed = split_by(by, facts)?;
        check_groups(&needed, condition, facts)?;
        let by: Vec<Fact> = needed.iter().map(|&place| facts.all[place].clone()).collect();
        let mut rules: Vec<String> =
            condition.spelled(facts).iter().map(|clause| format!("{WHERE}={clause}")).collect();
        if !by.is_empty() {
            rules.push(format!("{BY}={}", join(by.iter().map(|fact| &fact.name), "+")));
        }
        let mut selection = Selection { needed, by, rules, ..Selection::default() };
        for (&place, values) in &condition.among {
            let index = selection.need(place);
            selection.among.push((index, values.clone()));
        }
        for (places, &signs) in &condition.compared {
            let indices = places.map(|place| selection.need(place));
            selection.compared.push((indices, signs));
        }
        Ok(selection)
    }

    fn need(&mut self, place: usize) -> usize {
        if !self.needed.contains(&place) {
            self.needed.push(place);
        }
        self.needed.iter().position(|&known| known == place).expect("it was just added")
    }

    /// Whether it keeps all the games together, as a plain run does.
    pub fn is_plain(&self) -> bool {
        self.needed.is_empty()
    }

    pub fn has_condition(&self) -> bool {
        !self.among.is_empty() || !self.compared.is_empty()
    }

    /// The group of a game that is kept. `value` gives each needed fact by its index.
    #[inline]
    pub fn group(&self, value: impl Fn(usize) -> u16) -> Option<Group> {
        let is_among = |(index, values): &(usize, Values)| values.contains(value(*index));
        let compares = |&([a, b], signs): &([usize; 2], Signs)| holds(signs, value(a), value(b));
        let is_kept = self.among.iter().all(is_among) && self.compared.iter().all(compares);
        is_kept.then(|| [0, 1].map(|index| if index < self.by.len() { value(index) } else { 0 }))
    }

    /// All that it matters to know of one needed fact's value, unless that is a seat.
    pub fn class(&self, index: usize, value: u16) -> u16 {
        let is_refused = self.among.iter().any(|test| test.0 == index && !test.1.contains(value));
        if index < self.by.len() { value + 1 } else { is_refused.into() }
    }

    /// As [`Selection::group`], for a column of each needed fact: each game's group in two bytes,
    /// the first one high, or [`DROPPED`]. These loops are plain enough to be vectorised.
    pub fn groups(&self, columns: &[Vec<u8>]) -> Vec<u16> {
        let mut groups = vec![0; columns[0].len()];
        for (column, shift) in columns[..self.by.len()].iter().zip([8, 0]) {
            for (group, &value) in groups.iter_mut().zip(column) {
                *group |= u16::from(value) << shift;
            }
        }
        for (index, values) in &self.among {
            for refused in values.others().common(&(0..=255).into()).ranges() {
                let low = *refused.start() as u8;
                let span = *refused.end() as u8 - low;
                for (group, value) in groups.iter_mut().zip(&columns[*index]) {
                    *group |= DROPPED * u16::from(value.wrapping_sub(low) <= span);
                }
            }
        }
        for &([left, right], signs) in &self.compared {
            let pairs = columns[left].iter().zip(&columns[right]);
            for (group, (&left, &right)) in groups.iter_mut().zip(pairs) {
                *group |= DROPPED * u16::from(!holds(signs, left.into(), right.into()));
            }
        }
        groups
    }
}

#[inline(always)]
fn holds([less, equal, greater]: Signs, left: u16, right: u16) -> bool {
    less & (left < right) | equal & (left == right) | greater & (left > right)
}

/// The places of the facts that the `texts` list.
fn split_by(texts: &[impl AsRef<str>], facts: &Facts) -> Result<Vec<usize>, String> {
    let names = texts.iter().flat_map(|text| text.as_ref().split([',', '+', ' ']));
    let names: Vec<&str> = names.filter(|name| !name.is_empty()).take(3).collect();
    if !texts.is_empty() && !(1..=2).contains(&names.len()) {
        return Err(tr!(
            "give one fact, or two with a comma between them; {--where help} lists them"
        ));
    }
    let places: Vec<usize> =
        names.iter().map(|name| facts.find(&shortened(name))).collect::<Result<_, _>>()?;
    match places[..] {
        [first, second] if first == second => {
            Err(tr!("{name} is named twice", name = facts.all[first].name))
        }
        _ => Ok(places),
    }
}

/// The limit is checked before any game is played, so that no run fails half way.
fn check_groups(places: &[usize], condition: &Condition, facts: &Facts) -> Result<(), String> {
    let mut groups = 1;
    for place in places {
        let Fact { possible, family, .. } = &facts.all[*place];
        let kept = condition.among.get(place);
        let values = kept.map_or(possible.len(), |kept| kept.common(possible).len());
        let has_tail = matches!(family.kind, Kind::Tailed(_));
        groups *= if has_tail { values.min(LIKELY_VALUES) } else { values };
    }
    if groups > MOST_GROUPS {
        let [groups, most] = [groups, MOST_GROUPS].map(|number| grouped(number as u64));
        return Err(tr!(
            "that can give {groups} groups, and the most is {most}; narrow a fact with {--where}, or take only one"
        ));
    }
    Ok(())
}
