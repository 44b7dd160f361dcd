//! The sorting of reports into groups that are each shown as one document, and the heading that
//! says what a group played.

use std::collections::{HashMap, HashSet};

use crate::*;

/// The type of run that a [`Group`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GroupKind {
    /// One game with one set of rules and strategies.
    Single,
    /// The same game at several player counts or hand sizes.
    Sweep,
    /// Strategies compared two at a time, under the same rules.
    Comparison,
    /// One setup, with its games grouped by one or two facts (`--by`).
    Split,
}

/// The reports of one run, which are shown together as one document.
pub struct Group<'a> {
    /// The group's reports. Never empty.
    pub reports: Vec<&'a Report>,
    /// The first report's description. Its title keeps only the rules that every report shares.
    pub description: Description,
    /// For each report of a comparison, whether its difference is statistically significant.
    pub has_winner: Vec<bool>,
}

impl<'a> Group<'a> {
    pub fn first(&self) -> &'a Report {
        self.reports[0]
    }

    pub fn kind(&self) -> GroupKind {
        match self.reports.len() {
            _ if self.description.compared.is_some() => GroupKind::Comparison,
            _ if !self.description.by.is_empty() => GroupKind::Split,
            1 => GroupKind::Single,
            _ => GroupKind::Sweep,
        }
    }

    /// The distinct numbers of players, in ascending order.
    pub fn players(&self) -> Vec<usize> {
        Vec::from_iter(set_of(self.reports.iter().map(|report| report.setup.players)))
    }

    /// The distinct hand sizes, in ascending order.
    pub fn hand_sizes(&self) -> Vec<usize> {
        Vec::from_iter(set_of(self.reports.iter().map(|report| report.setup.hand_size)))
    }

    /// The first report's key results, such as "Seat 1 wins", except those that had no trials.
    pub(super) fn headlines(&self) -> Vec<Bar> {
        let first = self.first();
        let bar = |it: &Headline| Some(Bar { label: it.title.clone(), value: first.headline(it)? });
        self.description.headlines.iter().filter_map(bar).collect()
    }

    /// The name of the confidence interval, such as "95% interval".
    pub fn interval(&self) -> String {
        tr!("{percent}% interval", percent = trimmed(100.0 * self.first().confidence.level(), 8))
    }

    pub(super) fn title(&self) -> String {
        title(&self.description, &self.players(), &self.hand_sizes())
    }

    /// The lines of the heading: the title, the strategies, any pieces that the user chose, the
    /// seed and the number of games.
    pub fn heading(&self) -> Vec<String> {
        let setup = &self.first().setup;
        let mut lines = vec![self.title()];
        if self.kind() != GroupKind::Comparison && setup.strategies != "none" {
            lines.push(strategies(setup));
        }
        lines.extend(self.description.remarks.iter().cloned().chain(self.sample()));
        let is_filtered = setup.has(WHERE) && self.kind() != GroupKind::Sweep;
        let kept = self.first().row(KEPT, ALL).filter(|_| is_filtered);
        lines.extend(kept.map(|row| match row.count {
            0 => tr!("None of them meets the condition."),
            n => tr!("Only those that meet the condition are counted: {kept}.", kept = grouped(n)),
        }));
        lines
    }

    /// The lines that say which games were counted.
    fn sample(&self) -> Vec<String> {
        let Some(span) = self.first().span else {
            let deals = self.first().rows().next().map_or(0, |row| row.trials);
            let deals = Noun::ORDERED_DEAL.counted(deals);
            return vec![tr!("Exact: {deals} counted, none sampled")];
        };
        let manner = match (self.description.compared, self.kind()) {
            (Some(manner), _) => format!(", {}", translated(manner)),
            (None, GroupKind::Sweep) => tr!(" for each table"),
            (None, _) => String::new(),
        };
        let (seed, games) = (seed_text(span.seed), self.description.unit.counted(span.games));
        let mut lines = vec![tr!("Seed {seed}, {games}{manner}")];
        if !span.is_whole() {
            let games = self.description.unit.many();
            let [first, last, planned] =
                [span.first_game, span.last_game(), span.planned_games].map(grouped);
            lines.push(tr!("PARTIAL: only {games} {first} to {last} of the {planned} planned"));
        }
        lines
    }
}

/// A report's rows as values for display. Each method returns `None` for a row without trials.
impl Report {
    pub(super) fn headline(&self, headline: &Headline) -> Option<Value> {
        self.value(&headline.metric, &headline.level)
    }

    pub(super) fn value(&self, metric: &str, level: &str) -> Option<Value> {
        self.value_of(&self.row(metric, level)?)
    }

    pub(super) fn value_of(&self, row: &Row) -> Option<Value> {
        let is_mean = self.histogram_behind(&row.metric).is_some();
        let scale = if is_mean { Scale::Plain } else { Scale::Percent };
        let exact = self.span.is_none().then_some((row.count, row.trials));
        let (estimate, interval) = (row.estimate?, row.interval);
        Some(Value { estimate, interval, exact, scale, column_decimals: None, is_rough: false })
    }
}

/// Sorts reports into groups, in the order in which each group first appears.
pub fn group_reports(reports: &[Report]) -> Vec<Group<'_>> {
    let (mut groups, mut places) = (Vec::<Group>::new(), HashMap::new());
    for (report, has_winner) in reports.iter().zip(winners_beyond_luck(reports)) {
        let setup = &report.setup;
        let description = setup.describe(&report.tally);
        let is_compared = description.compared.is_some();
        let may_sweep = !is_compared && description.by.is_empty();
        let size = (!may_sweep).then_some((setup.players, setup.hand_size));
        let strategies = (!is_compared).then(|| strategy_cycle(setup));
        let run = (&setup.game, &setup.rules, size, strategies, report.span);
        let place = *places.entry(run).or_insert(groups.len());
        match groups.get_mut(place) {
            Some(group) => {
                let phrases: HashSet<&String> = description.phrases.iter().collect();
                group.description.phrases.retain(|phrase| phrases.contains(phrase));
            }
            None => groups.push(Group { reports: Vec::new(), description, has_winner: Vec::new() }),
        }
        groups[place].reports.push(report);
        groups[place].has_winner.push(has_winner);
    }
    for sweep in groups.iter_mut().filter(|group| group.kind() == GroupKind::Sweep) {
        // Key results that have a grid go first: they depend on the player count and the hand size,
        // which a sweep varies.
        let headlines = &mut sweep.description.headlines;
        sort_by_key(headlines, |headline| (!headline.leads_sweep, headline.grid.is_none()));
    }
    groups
}

/// The seats' strategies, cut to two names where four seats alternate between them.
pub fn strategy_cycle(setup: &Setup) -> Vec<&str> {
    let mut names: Vec<&str> = setup.strategies.split(' ').collect();
    if matches!(names[..], [a, b, c, d] if (a, b) == (c, d)) {
        names.truncate(2);
    }
    names
}

/// The line of a heading that names the seats' strategies.
fn strategies(setup: &Setup) -> String {
    let names = Vec::from_iter(strategy_cycle(setup).into_iter().map(strategy_name));
    match &names[..] {
        [only] => tr!("Strategy: {only}"),
        [odd, even] if setup.players == 4 => {
            tr!("Strategies: {odd} in seats 1 and 3, {even} in seats 2 and 4")
        }
        names => tr!("Strategies by seat: {names}", names = join(names, ", ")),
    }
}

/// The heading of the replay of game number `game`.
pub fn replay_heading(setup: &Setup, about: &Description, seed: u64, game: u64) -> Document {
    let mut document = Document::titled(setup.title());
    let (seed, unit, number) = (seed_text(seed), about.unit.one(), grouped(game));
    document.say(strategies(setup));
    document.say(tr!("Seed {seed}, {unit} {number}"));
    document
}
