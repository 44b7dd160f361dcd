//! A table with what is asked of it: a condition, groups, and facts for its log. The kernel gives
//! a further column for each fact that is named, and a plain run goes straight to the table.

use std::collections::BTreeMap;

use super::examined::{MOST_BYTES, Written};
use super::games::{Game, Games};
use super::group_counts::GroupCounts;
use super::log::{Log, Row};
use super::match_facts::{MatchFact, MatchTerms};
use super::matches::{Course, MatchCounts};
use super::recorded::Recorded;
use crate::facts::{DROPPED, Fact, Group, Selection};
use crate::stream::Key;
use crate::{Dice, Error, Setup, Tally};

pub(crate) struct Selected<T: Written> {
    pub table: T,
    pub selection: Selection,
    /// The facts that the selection needs, at a table of single games or of matches.
    pub keys: Vec<T::Key>,
    match_keys: Vec<MatchFact>,
    /// The facts that the log appends.
    logged: Vec<(T::Key, Fact)>,
}

impl<T: Written> Selected<T> {
    /// The `selection` is among the table's askable facts.
    pub fn new(table: T, selection: Selection) -> Selected<T> {
        let mut selected = Selected {
            table,
            selection,
            keys: Vec::new(),
            match_keys: Vec::new(),
            logged: Vec::new(),
        };
        let needed = selected.selection.needed.iter();
        match selected.table.match_terms() {
            Some(terms) => {
                selected.match_keys = needed.map(|&place| terms.facts().keys[place]).collect()
            }
            None => {
                selected.keys = needed.map(|&place| selected.table.facts().keys[place]).collect()
            }
        }
        selected
    }

    /// Appends to the log those facts of a hand that have a `rank`, in its order.
    pub fn log_facts(&mut self, rank: impl Fn(&Fact) -> Option<usize>) {
        let header = self.log_header();
        let catalog = self.table.facts();
        let mut facts: Vec<_> = catalog.keys.into_iter().zip(catalog.facts.all).collect();
        facts.retain(|(_, fact)| rank(fact).is_some() && !header.contains(&fact.name));
        facts.sort_by_key(|(_, fact)| rank(fact));
        self.logged.extend(facts);
    }

    /// Whether a kernel plays the games, or at least finds those that are logged.
    pub fn is_on_kernel(&self, is_logged: bool) -> bool {
        let has_scalar_log = self.table.match_terms().is_some()
            || !self.logged.is_empty()
            || !self.selection.is_plain();
        self.table.has_kernel() && (!is_logged || !has_scalar_log || self.selection.has_condition())
    }

    pub fn group_of(&self, played: &T::Played) -> Option<Group> {
        self.selection.group(|index| self.table.value(played, self.keys[index]).into())
    }

    fn group_of_match(&self, course: &Course) -> Option<Group> {
        self.selection.group(|index| self.match_keys[index].of(course))
    }

    fn count_singles(&self, games: &Games, mut log: Option<&mut Log>) -> Result<Tally, Error> {
        let bytes = self.table.outcome_bytes();
        let mut counts = GroupCounts::new(bytes);
        for block in games.blocks() {
            let needs_kernel = log.is_none() || self.selection.has_condition();
            let columns = needs_kernel.then(|| self.table.columns(&block, &self.keys)).flatten();
            let groups = columns.as_ref().map(|columns| self.selection.groups(&columns[bytes..]));
            let is_kept = match (columns, groups) {
                (Some(columns), Some(groups)) if log.is_none() => {
                    counts.add_columns(groups, &columns[..bytes]);
                    continue;
                }
                (_, groups) => {
                    groups.map(|groups| groups.iter().map(|&group| group != DROPPED).collect())
                }
            };
            for number in to_play(&block, is_kept) {
                let played =
                    self.table.played(&mut Dice::new(Key::of_games(games.seed), number))?;
                let group = self.group_of(&played);
                if let Some(group) = group {
                    counts.add(group, self.table.outcome(&played), 1);
                }
                if let Some(log) = &mut log {
                    let start = log.mark();
                    log.row(number, |row| {
                        self.table.write_fields(&played, row);
                        self.write_facts(&played, row);
                    });
                    log.keep_from(start, group.is_some());
                }
            }
        }
        Ok(self.tally_of_singles(&counts, games.count()))
    }

    fn count_matches(
        &self,
        terms: MatchTerms,
        games: &Games,
        mut log: Option<&mut Log>,
    ) -> Result<Tally, Error> {
        let mut counts: BTreeMap<Group, MatchCounts> = BTreeMap::new();
        let mut count = |course: &Course| {
            let group = self.group_of_match(course);
            group.map(|group| counts.entry(group).or_default().add(course.finish)).is_some()
        };
        for block in games.blocks() {
            let needs_kernel = log.is_none() || self.selection.has_condition();
            let is_kept = match needs_kernel.then(|| self.table.courses(&block)).flatten() {
                Some(courses) if log.is_none() => {
                    courses.iter().for_each(|course| _ = count(course));
                    continue;
                }
                courses => courses.map(|courses| {
                    courses.iter().map(|course| self.group_of_match(course).is_some()).collect()
                }),
            };
            for number in to_play(&block, is_kept) {
                let start = log.as_ref().map(|log| log.mark());
                let race = self.table.watch_match(games.seed, number, |race, played, points| {
                    let Some(log) = &mut log else { return };
                    log.row(number, |row| {
                        self.table.write_hand(race, played, points, row);
                        self.write_facts(played, row);
                    });
                })?;
                let is_kept = count(&race.course());
                if let Some((log, start)) = log.as_mut().zip(start) {
                    log.keep_from(start, is_kept);
                }
            }
        }
        let groups = counts.iter().map(|(&group, counts)| {
            (group, counts.wins.iter().sum(), terms.metrics().tally(counts))
        });
        Ok(self.tally_of_groups(
            groups,
            || terms.metrics().tally(&MatchCounts::default()),
            games.count(),
        ))
    }

    fn write_facts(&self, played: &T::Played, row: &mut Row) {
        for (key, fact) in &self.logged {
            row.fact(fact.family.kind, self.table.value(played, *key));
        }
    }

    pub fn tally_of_singles(&self, counts: &GroupCounts, played: u64) -> Tally {
        let groups = counts.groups().map(|(group, histograms)| {
            (group, histograms[0].iter().sum(), self.table.tally_of(&histograms))
        });
        self.tally_of_groups(groups, || self.table.tally_of(&[[0; 256]; MOST_BYTES]), played)
    }

    /// Each of the `groups` comes with its number of games. `blank` counts no games.
    fn tally_of_groups(
        &self,
        mut groups: impl Iterator<Item = (Group, u64, Tally)>,
        blank: impl FnOnce() -> Tally,
        played: u64,
    ) -> Tally {
        let by = &self.selection.by;
        if by.is_empty() {
            let (kept, tally) =
                groups.next().map_or_else(|| (0, blank()), |(_, kept, tally)| (kept, tally));
            return if self.selection.is_plain() { tally } else { tally.kept(kept, played) };
        }
        let mut all_kept = 0;
        let mut parts = BTreeMap::new();
        for (group, kept, tally) in groups {
            all_kept += kept;
            let values = by.iter().zip(group).map(|(fact, code)| fact.family.kind.value(code));
            parts.insert(values.collect(), tally.kept(kept, played));
        }
        let mut tally = Tally::new().kept(all_kept, played);
        tally.by = by.iter().map(|fact| fact.name.clone()).collect();
        tally.groups = parts;
        tally
    }

    fn count(&self, games: &Games, log: Option<&mut Log>) -> Result<Tally, Error> {
        match self.table.match_terms() {
            Some(terms) => self.count_matches(terms, games, log),
            None => self.count_singles(games, log),
        }
    }
}

/// The games that the scalar engine must play: all, or those that a kernel found to be kept. The
/// first is always among them, since its row gives typed columns their types.
fn to_play(block: &Games, is_kept: Option<Vec<bool>>) -> impl Iterator<Item = u64> {
    let first = block.numbers.start;
    block.numbers.clone().filter(move |&number| {
        number == first || is_kept.as_ref().is_none_or(|is_kept| is_kept[(number - first) as usize])
    })
}

impl<T: Written> Game for Selected<T> {
    fn setup(&self) -> Setup {
        self.selection.rules.iter().fold(self.table.setup(), |setup, rule| setup.rule(rule))
    }

    fn tally(&self, games: &Games) -> Result<Tally, Error> {
        if self.selection.is_plain() { self.table.tally(games) } else { self.count(games, None) }
    }
}

impl<T: Written> Recorded for Selected<T> {
    fn log_header(&self) -> Vec<String> {
        let facts = self.logged.iter().map(|(_, fact)| fact.name.clone());
        self.table.log_header().into_iter().chain(facts).collect()
    }

    fn tally_and_log(&self, games: &Games, log: &mut Log) -> Result<Tally, Error> {
        let is_plain = self.selection.is_plain()
            && self.logged.is_empty()
            && self.table.match_terms().is_none();
        match is_plain.then(|| self.table.log_on_kernel(games, log)).flatten() {
            Some(tally) => Ok(tally),
            None => self.count(games, Some(log)),
        }
    }

    fn usual_row_bytes(&self) -> u64 {
        self.table.usual_row_bytes() + 4 * self.logged.len() as u64
    }
}
