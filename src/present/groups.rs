//! Sorts the setups of a report into what people read as one thing.

use std::collections::HashMap;

use crate::game::comparison;
use crate::{Report, Setup};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Single,
    /// Setups that differ only in the table's size.
    Sweep,
    /// The pairings of some strategies at one table.
    Comparison,
}

pub(super) struct Group<'a> {
    /// Never empty.
    pub reports: Vec<&'a Report>,
}

impl<'a> Group<'a> {
    pub fn first(&self) -> &'a Report {
        self.reports[0]
    }

    pub fn kind(&self) -> Kind {
        match self.reports.len() {
            _ if self.first().deal_scores().is_some() => Kind::Comparison,
            1 => Kind::Single,
            _ => Kind::Sweep,
        }
    }

    /// The different values of a setup's field, in ascending order.
    pub fn distinct(&self, field: impl Fn(&Setup) -> usize) -> Vec<usize> {
        let mut values: Vec<usize> =
            self.reports.iter().map(|report| field(&report.setup)).collect();
        values.sort_unstable();
        values.dedup();
        values
    }
}

pub(super) fn groups(reports: &[Report]) -> Vec<Group<'_>> {
    let (mut groups, mut places) = (Vec::<Group>::new(), HashMap::new());
    for report in reports {
        let setup = &report.setup;
        let alike = if setup.has(comparison::RULE) {
            ((setup.players, setup.hand_size), Vec::new())
        } else {
            ((0, 0), strategy_cycle(setup))
        };
        let span = report.span.map(|it| (it.seed, it.first_game, it.games, it.planned_games));
        let place = *places.entry((&setup.game, &setup.rules, alike, span)).or_insert(groups.len());
        match groups.get_mut(place) {
            Some(group) => group.reports.push(report),
            None => groups.push(Group { reports: vec![report] }),
        }
    }
    groups
}

/// The fewest names that give the seats' strategies when repeated around the table.
pub(super) fn strategy_cycle(setup: &Setup) -> Vec<&str> {
    let mut names: Vec<&str> = setup.strategies.split(' ').collect();
    if matches!(names[..], [a, b, c, d] if (a, b) == (c, d)) {
        names.truncate(2);
    }
    names
}
