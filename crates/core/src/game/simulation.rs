//! Wraps a game to filter it (`--where`), group it (`--by`) and add facts to its log (`--facts`).
//!
//! A fact is a named number about one game, such as `doubles_1`. The SIMD kernel outputs an extra
//! column for each fact that is needed. A run that needs none uses the wrapped game directly.

use std::collections::BTreeMap;

use crate::{
    Catalog, Column, DROPPED, Dice, Fact, Game, Games, GroupCounts, GroupKey, Key, Kind, Log,
    MAX_BYTES, MatchCounts, MatchFact, MatchSummary, Result, RowWriter, Selection, Setup, Table,
    Tally, sort_by_key,
};

/// A [`Game`] whose games can also be written to a log.
pub trait Simulation: Game + Send {
    /// Whether a SIMD kernel plays the games, or at least finds those that meet `--where` so that
    /// only they are replayed for the log.
    fn is_on_kernel(&self, is_logged: bool) -> bool;

    /// The names of the log's columns, from `game_number` on.
    fn log_header(&self) -> Vec<String>;

    /// Plays `games`, logs those that meet the `--where` condition, and returns the tally.
    fn tally_and_log(&self, games: &Games, log: &mut Log) -> Result<Tally>;

    /// The typical bytes of log for one game, which is used to limit the memory of a chunk of
    /// games.
    fn usual_row_bytes(&self) -> u64;
}

/// A game whose results are filtered by `--where`, or counted separately in `--by` groups.
pub struct Filtered<T: Table> {
    pub table: T,
    pub selection: Selection,
    /// The facts that `selection` reads, for single games. For matches, `match_keys` has them.
    pub keys: Vec<T::Key>,
    match_keys: Vec<MatchFact>,
    /// The facts that are added to the log as extra columns.
    logged: Vec<(T::Key, Fact)>,
    layout: LogLayout,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum LogLayout {
    /// A row for each game or hand, and then the facts.
    Games,
    /// Only numeric facts of single games, which a SIMD kernel gives without recording any moves.
    /// If `numbered`, a column of game numbers follows them.
    Facts { numbered: bool },
}

/// A `--by` group's key, its number of games, and their tally.
type GroupTally = (GroupKey, u64, Tally);

const NUMBER: &str = "game_number";

impl<T: Table> Filtered<T> {
    /// Wraps `table` with a `selection`, which must have been built from `table.queryable()`.
    pub fn new(table: T, selection: Selection) -> Filtered<T> {
        let needed = selection.needed.iter();
        let (keys, match_keys) = match table.match_format() {
            Some(terms) => (Vec::new(), needed.map(|&place| terms.facts().keys[place]).collect()),
            None => (needed.map(|&place| table.facts().keys[place]).collect(), Vec::new()),
        };
        let layout = LogLayout::Games;
        Filtered { table, selection, keys, match_keys, logged: Vec::new(), layout }
    }

    /// Adds a log column for each single-game fact for which `rank` returns `Some`, sorted by rank.
    pub fn log_facts(&mut self, rank: impl Fn(&Fact) -> Option<usize>) {
        let header = self.log_header();
        let catalog = self.table.facts();
        let mut facts: Vec<_> = catalog.keys.into_iter().zip(catalog.facts.all).collect();
        facts.retain(|(_, fact)| rank(fact).is_some() && !header.contains(&fact.name));
        sort_by_key(&mut facts, |(_, fact)| rank(fact));
        self.logged.extend(facts);
    }

    /// Makes the log hold the columns with these `names`. It may hold others too, unless leaving
    /// them out is quicker.
    pub fn log_named(&mut self, names: &[String]) {
        let Catalog { facts, keys } = self.table.facts();
        let numeric = |name: &String| {
            let place = facts.place(name)?;
            let fact = facts.all[place].clone();
            fact.family.kind.value(0).name.is_none().then_some((keys[place], fact))
        };
        let all: Option<Vec<_>> =
            names.iter().filter(|name| *name != NUMBER).map(numeric).collect();
        match all.filter(|_| self.table.match_format().is_none()) {
            Some(all) => {
                self.layout = LogLayout::Facts { numbered: all.len() < names.len() };
                self.logged = all;
            }
            None => self.log_facts(|fact| names.iter().position(|name| *name == fact.name)),
        }
    }

    /// Whether the log is of single games, with no filter, groups or extra fact columns. A SIMD
    /// kernel can write such a log itself.
    fn has_plain_log(&self) -> bool {
        self.selection.is_plain() && self.logged.is_empty() && self.table.match_format().is_none()
    }

    pub fn group_of(&self, played: &T::Played) -> Option<GroupKey> {
        self.selection.group(|index| self.table.value(played, self.keys[index]).into())
    }

    fn group_of_match(&self, summary: &MatchSummary) -> Option<GroupKey> {
        self.selection.group(|index| self.match_keys[index].of(summary))
    }

    fn count_singles(&self, games: &Games, mut log: Option<&mut Log>) -> Result<Tally> {
        let bytes = self.table.outcome_bytes();
        let mut counts = GroupCounts::new(bytes);
        for block in games.blocks() {
            let Some(log) = &mut log else {
                let columns = self.table.columns(&block, &self.keys)?;
                counts.add_columns(self.selection.groups(&columns[bytes..]), &columns[..bytes]);
                continue;
            };
            let has_condition = self.selection.has_condition();
            let columns = has_condition.then(|| self.table.kernel_columns(&block, &self.keys));
            let groups = columns.flatten().map(|columns| self.selection.groups(&columns[bytes..]));
            let is_kept = groups.map(|groups| groups.iter().map(|&it| it != DROPPED).collect());
            for number in to_play(&block, is_kept) {
                let played =
                    self.table.played(&mut Dice::new(Key::of_games(games.seed), number))?;
                let start = log.mark();
                log.row(number, |row| {
                    self.table.write_fields(&played, row);
                    self.write_facts(&played, row);
                });
                match self.group_of(&played) {
                    Some(group) => counts.add(group, self.table.outcome(&played), 1),
                    None => log.truncate(start),
                }
            }
        }
        Ok(self.tally_of_singles(&counts, games.count()))
    }

    /// Plays and counts the games or the matches. If there is a `log`, those that meet `--where`
    /// are written to it.
    fn count(&self, games: &Games, mut log: Option<&mut Log>) -> Result<Tally> {
        let Some(terms) = self.table.match_format() else { return self.count_singles(games, log) };
        let mut counts: BTreeMap<GroupKey, MatchCounts> = BTreeMap::new();
        let mut count = |summary: &MatchSummary| {
            let group = self.group_of_match(summary);
            group.map(|group| counts.entry(group).or_default().add(summary.finish)).is_some()
        };
        for block in games.blocks() {
            let needs_kernel = log.is_none() || self.selection.has_condition();
            let summaries = needs_kernel.then(|| self.table.kernel_summaries(&block)).flatten();
            if let (Some(summaries), None) = (&summaries, &log) {
                summaries.iter().for_each(|summary| _ = count(summary));
                continue;
            }
            let is_kept = |summary: &MatchSummary| self.group_of_match(summary).is_some();
            let is_kept = summaries.map(|summaries| summaries.iter().map(is_kept).collect());
            for number in to_play(&block, is_kept) {
                let start = log.as_mut().map(|log| log.mark());
                let end = self.table.watch_match(games.seed, number, |state, played, points| {
                    let Some(log) = &mut log else { return };
                    log.row(number, |row| {
                        self.table.write_hand(state, played, points, row);
                        self.write_facts(played, row);
                    });
                })?;
                let is_kept = count(&end.summary());
                if let Some((log, start)) = log.as_mut().zip(start).filter(|_| !is_kept) {
                    log.truncate(start);
                }
            }
        }
        let tally = |counts: &MatchCounts| terms.metrics().tally(counts);
        let groups = counts.iter().map(|(&group, own)| (group, own.wins.iter().sum(), tally(own)));
        Ok(self.joined(groups.collect(), &|| tally(&MatchCounts::default()), games.count()))
    }

    /// Writes the log's facts a whole column at a time. Nobody reads the report of such a run, so
    /// nothing is counted.
    fn log_columns(&self, games: &Games, log: &mut Log) -> Result<Tally> {
        let mut keys = self.keys.clone();
        keys.extend(self.logged.iter().map(|(key, _)| *key));
        for block in games.blocks() {
            let mut asked =
                self.table.columns(&block, &keys)?.split_off(self.table.outcome_bytes());
            let mut columns = asked.split_off(self.keys.len());
            let groups = self.selection.has_condition().then(|| self.selection.groups(&asked));
            let is_kept = |game: usize| groups.as_ref().is_none_or(|all| all[game] != DROPPED);
            for (index, (column, (_, fact))) in columns.iter_mut().zip(&self.logged).enumerate() {
                if groups.is_some() {
                    let kept = column.iter().enumerate().filter(|&(game, _)| is_kept(game));
                    *column = kept.map(|(_, &value)| value).collect();
                }
                let is_truth = fact.family.kind == Kind::YesNo;
                let kind = if is_truth { Column::Truth } else { Column::Small };
                log.extend_column(index, kind, column);
            }
            if self.layout == (LogLayout::Facts { numbered: true }) {
                let kept = block.numbers.clone().enumerate().filter(|&(game, _)| is_kept(game));
                let bytes = Vec::from_iter(kept.flat_map(|(_, number)| number.to_le_bytes()));
                log.extend_column(self.logged.len(), Column::Whole, &bytes);
            }
        }
        Ok(Tally::new())
    }

    fn write_facts(&self, played: &T::Played, row: &mut RowWriter) {
        for (key, fact) in &self.logged {
            row.fact(fact.family.kind, self.table.value(played, *key));
        }
    }

    pub fn tally_of_singles(&self, counts: &GroupCounts, played: u64) -> Tally {
        let groups = counts.groups().map(|(group, histograms)| {
            (group, histograms[0].iter().sum(), self.table.tally_of(&histograms))
        });
        self.joined(groups.collect(), &|| self.table.tally_of(&[[0; 256]; MAX_BYTES]), played)
    }

    /// Combines the `groups` into one tally, for `played` games in all. `blank` gives the tally of
    /// zero games, which is used if none met `--where`.
    fn joined(&self, groups: Vec<GroupTally>, blank: &dyn Fn() -> Tally, played: u64) -> Tally {
        let by = &self.selection.by;
        let all_kept = groups.iter().map(|&(_, kept, _)| kept).sum();
        if by.is_empty() {
            let tally = groups.into_iter().next().map_or_else(blank, |(_, _, tally)| tally);
            return if self.selection.is_plain() { tally } else { tally.kept(all_kept, played) };
        }
        let mut whole = Tally::new().kept(all_kept, played);
        whole.by = by.iter().map(|fact| fact.name.clone()).collect();
        for (group, kept, tally) in groups {
            let values = by.iter().zip(group).map(|(fact, code)| fact.family.kind.value(code));
            whole.groups.insert(values.collect(), tally.kept(kept, played));
        }
        whole
    }
}

/// The numbers of the games that the scalar engine must play: all of `block`, or only those marked
/// in `is_kept`. The first is always included, since its row sets the types of the log's columns.
fn to_play(block: &Games, is_kept: Option<Vec<bool>>) -> impl Iterator<Item = u64> {
    let first = block.numbers.start;
    block.numbers.clone().filter(move |&number| {
        number == first || is_kept.as_ref().is_none_or(|is_kept| is_kept[(number - first) as usize])
    })
}

impl<T: Table> Game for Filtered<T> {
    fn setup(&self) -> Setup {
        self.selection.rules.iter().fold(self.table.setup(), |setup, rule| setup.rule(rule))
    }

    fn tally(&self, games: &Games) -> Result<Tally> {
        if self.selection.is_plain() { self.table.tally(games) } else { self.count(games, None) }
    }
}

impl<T: Table> Simulation for Filtered<T> {
    fn is_on_kernel(&self, is_logged: bool) -> bool {
        self.table.has_kernel()
            && (!is_logged || self.has_plain_log() || self.selection.has_condition())
    }

    fn log_header(&self) -> Vec<String> {
        let facts = self.logged.iter().map(|(_, fact)| fact.name.clone());
        match self.layout {
            LogLayout::Games => self.table.log_header().into_iter().chain(facts).collect(),
            LogLayout::Facts { numbered } => facts.chain(numbered.then(|| NUMBER.into())).collect(),
        }
    }

    fn tally_and_log(&self, games: &Games, log: &mut Log) -> Result<Tally> {
        if self.layout != LogLayout::Games {
            return self.log_columns(games, log);
        }
        match self.has_plain_log().then(|| self.table.kernel_log(games, log)).flatten() {
            Some(histograms) => Ok(self.table.tally_of(&histograms)),
            None => self.count(games, Some(log)),
        }
    }

    fn usual_row_bytes(&self) -> u64 {
        match self.layout {
            LogLayout::Games => self.table.usual_row_bytes() + 4 * self.logged.len() as u64,
            LogLayout::Facts { .. } => 8 + self.logged.len() as u64,
        }
    }
}
