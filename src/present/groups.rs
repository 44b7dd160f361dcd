//! Sorts the setups of a report into what people read as one thing.

use std::collections::{HashMap, HashSet};

use crate::counts::description::Description;
use crate::report::significance::winners_beyond_luck;
use crate::{Report, Setup, catalog};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Single,
    /// Setups that differ only in the table's size.
    Sweep,
    /// The pairings of some strategies at one table.
    Comparison,
    /// One setup, whose games are counted apart by one fact or two.
    Split,
}

pub(crate) struct Group<'a> {
    /// Never empty.
    pub reports: Vec<&'a Report>,
    /// The first report's, with only the phrases that hold for all.
    pub description: Description,
    /// For a comparison: whether each of its reports has a winner beyond luck.
    pub has_winner: Vec<bool>,
}

impl<'a> Group<'a> {
    pub fn first(&self) -> &'a Report {
        self.reports[0]
    }

    pub fn kind(&self) -> Kind {
        match self.reports.len() {
            _ if self.description.compared.is_some() => Kind::Comparison,
            _ if !self.description.by.is_empty() => Kind::Split,
            1 => Kind::Single,
            _ => Kind::Sweep,
        }
    }

    /// The different numbers of players, in ascending order.
    pub fn players(&self) -> Vec<usize> {
        self.distinct(|setup| setup.players)
    }

    pub fn hand_sizes(&self) -> Vec<usize> {
        self.distinct(|setup| setup.hand_size)
    }

    fn distinct(&self, field: impl Fn(&Setup) -> usize) -> Vec<usize> {
        let mut values: Vec<usize> =
            self.reports.iter().map(|report| field(&report.setup)).collect();
        values.sort_unstable();
        values.dedup();
        values
    }
}

pub(crate) fn groups(reports: &[Report]) -> Vec<Group<'_>> {
    let (mut groups, mut places) = (Vec::<Group>::new(), HashMap::new());
    for (report, has_winner) in reports.iter().zip(winners_beyond_luck(reports)) {
        let setup = &report.setup;
        let description = catalog::describe(setup, &report.tally);
        let alike = if description.compared.is_some() {
            ((setup.players, setup.hand_size), Vec::new())
        } else if !description.by.is_empty() {
            ((setup.players, setup.hand_size), strategy_cycle(setup))
        } else {
            ((0, 0), strategy_cycle(setup))
        };
        let span =
            report.span.map(|span| (span.seed, span.first_game, span.games, span.planned_games));
        let place = *places.entry((&setup.game, &setup.rules, alike, span)).or_insert(groups.len());
        match groups.get_mut(place) {
            Some(group) => {
                group.reports.push(report);
                group.has_winner.push(has_winner);
                let phrases: HashSet<&String> = description.phrases.iter().collect();
                group.description.phrases.retain(|phrase| phrases.contains(phrase));
            }
            None => groups.push(Group {
                reports: vec![report],
                description,
                has_winner: vec![has_winner],
            }),
        }
    }
    for sweep in groups.iter_mut().filter(|group| group.kind() == Kind::Sweep) {
        // What has a grid depends on the table's size, which is what a sweep asks about.
        let headlines = &mut sweep.description.headlines;
        headlines.sort_by_key(|headline| (!headline.leads_sweep, headline.grid.is_none()));
    }
    groups
}

/// The fewest names that give the seats' strategies when repeated around the table.
pub(crate) fn strategy_cycle(setup: &Setup) -> Vec<&str> {
    let mut names: Vec<&str> = setup.strategies.split(' ').collect();
    if matches!(names[..], [a, b, c, d] if (a, b) == (c, d)) {
        names.truncate(2);
    }
    names
}
