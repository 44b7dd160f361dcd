//! Wraps a game to filter it (`--where`), group it (`--by`) and add facts to its log (`--facts`).
//!
//! A fact is a named number about one game, such as `doubles_1`. The SIMD kernel outputs an extra
//! column for each fact that is needed. A run that needs none uses the wrapped game directly.

use std::collections::BTreeMap;

use crate::*;

/// A [`Game`] whose games can also be written to a log.
pub trait Simulation: Game + Send {
    /// Whether a SIMD kernel can play the games.
    fn has_kernel(&self) -> bool;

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
    logger: Logger<T>,
    layout: LogLayout,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum LogLayout {
    /// A row for each game or hand, and then the facts.
    Games,
    /// Only facts of single games, which a SIMD kernel gives without recording any moves.
    /// If `numbered`, a column of game numbers follows them.
    Facts { numbered: bool },
}

/// A `--by` group's key, its number of games, and their tally.
type GroupTally = (GroupKey, u64, Tally);

/// The counts of each group so far. Only one of the two is used: for single games, or for matches.
type Counts = (GroupCounts, BTreeMap<GroupKey, MatchCounts>);

/// The least share of a block's games, as one in so many, that must meet `--where` for the kernel to
/// code all their rows. With fewer, the scalar engine is quicker to play just those.
const FEWEST_KEPT: u64 = 16;

const NUMBER: &str = "game_number";

impl<T: Table> Filtered<T> {
    /// Wraps `table` with a `selection`, which must have been built from `table.queryable()`.
    pub fn new(table: T, selection: Selection) -> Filtered<T> {
        let needed = selection.needed.iter();
        let (keys, match_keys) = match table.match_format() {
            Some(terms) => (Vec::new(), needed.map(|&place| terms.facts().keys[place]).collect()),
            None => (needed.map(|&place| table.facts().keys[place]).collect(), Vec::new()),
        };
        let (logger, layout) = (Logger::new(Vec::new(), None), LogLayout::Games);
        Filtered { table, selection, keys, match_keys, logger, layout }
    }

    /// Adds a log column for each single-game fact for which `rank` returns `Some`, sorted by rank.
    pub fn log_facts(&mut self, rank: impl Fn(&Fact) -> Option<usize>) {
        let (header, catalog) = (self.log_header(), self.table.facts());
        let mut facts: Vec<_> = catalog.keys.into_iter().zip(catalog.facts.all).collect();
        facts.retain(|(_, fact)| rank(fact).is_some() && !header.contains(&fact.name));
        sort_by_key(&mut facts, |(_, fact)| rank(fact));
        let earlier = self.logger.keys.iter().copied().zip(self.logger.facts.iter().cloned());
        self.logger = Logger::new(earlier.chain(facts).collect(), None);
    }

    /// Makes the log hold the columns with these `names`. It may hold others too, unless leaving
    /// them out is quicker.
    pub fn log_named(&mut self, names: &[String]) {
        let Catalog { facts, keys } = self.table.facts();
        let fact = |name: &String| facts.place(name).map(|at| (keys[at], facts.all[at].clone()));
        let all: Option<Vec<_>> = names.iter().filter(|name| *name != NUMBER).map(fact).collect();
        // The log's `vira` is a whole card, but the fact of that name is only its rank.
        let has_vira = names.iter().any(|name| name == "vira");
        match all.filter(|_| self.table.match_format().is_none() && !has_vira) {
            Some(all) => {
                self.layout = LogLayout::Facts { numbered: all.len() < names.len() };
                self.logger = Logger::new(all, None);
            }
            None => self.log_facts(|fact| names.iter().position(|name| *name == fact.name)),
        }
    }

    pub fn group_of(&self, played: &T::Played) -> Option<GroupKey> {
        self.selection.group(|index| self.table.value(played, self.keys[index]).into())
    }

    /// Plays and counts the games or the matches. If there is a `log`, those that meet `--where`
    /// are written to it.
    fn count(&self, games: &Games, mut log: Logged) -> Result<Tally> {
        let Filtered { table, logger, keys, .. } = self;
        let counts = &mut (GroupCounts::new(table.outcome_bytes()), BTreeMap::new());
        let has_condition = self.selection.has_condition();
        for block in games.blocks() {
            let asked = Asked { block: &block, keys, logged: None };
            let columns = match log.as_mut().filter(|_| !has_condition) {
                Some(log) => logger.write_block((table, &block, keys), log, |_, _| true),
                None => table.kernel_output(asked, Sinks::default()),
            };
            let Some(columns) = columns else {
                for number in block.numbers.clone() {
                    self.count_one(games.seed, number, counts, log.as_deref_mut())?;
                }
                continue;
            };
            let log = log.as_mut().filter(|_| has_condition);
            let is_kept = self.count_columns(&columns, counts, log.is_some());
            let Some(log) = log else { continue };
            let kept = block.numbers.clone().zip(&is_kept).filter(|&(_, &is_kept)| is_kept);
            if FEWEST_KEPT * kept.clone().count() as u64 >= block.count() {
                logger.write_block((table, &block, &[]), log, |index, _| is_kept[index]);
                continue;
            }
            for (number, _) in kept {
                logger.write(table, games.seed, number, log)?;
            }
        }
        if let Some(log) = log {
            log.finish(&|| logger.blank_columns(table));
        }
        let Some(terms) = table.match_format() else {
            return Ok(self.tally_of_singles(&counts.0, games.count()));
        };
        let groups = counts.1.iter().map(|(&key, it)| (key, it.wins.iter().sum(), terms.tally(it)));
        Ok(self.joined(groups.collect(), &|| terms.tally(&MatchCounts::default()), games.count()))
    }

    /// Counts a block's `columns` from the kernel. If the games are `logged`, returns whether each
    /// meets `--where`.
    fn count_columns(&self, columns: &[Vec<u8>], counts: &mut Counts, logged: bool) -> Vec<bool> {
        if self.table.match_format().is_some() {
            return summaries(columns).iter().map(|it| self.count_match(it, counts)).collect();
        }
        let (outcomes, facts) = columns.split_at(self.table.outcome_bytes());
        let groups = self.selection.groups(outcomes[0].len() as u64, facts);
        let is_kept = logged.then(|| groups.iter().map(|&group| group != DROPPED).collect());
        counts.0.add_columns(groups, outcomes);
        is_kept.unwrap_or_default()
    }

    /// Counts a match in its group, and returns whether it meets `--where`.
    fn count_match(&self, summary: &MatchSummary, (_, counts): &mut Counts) -> bool {
        let group = self.selection.group(|index| self.match_keys[index].of(summary));
        group.map(|group| counts.entry(group).or_default().add(summary.finish)).is_some()
    }

    /// Plays and counts a game or a match on the scalar engine. Its rows stay in any `log` only if
    /// it meets `--where`.
    fn count_one(&self, seed: u64, number: u64, counts: &mut Counts, mut log: Logged) -> Result {
        let Filtered { table, logger, .. } = self;
        let start = log.as_ref().map_or(0, |log| log.csv().len());
        let is_kept = if table.match_format().is_some() {
            let end = logger.series(table, seed, number, log.as_deref_mut())?;
            self.count_match(&end.summary(), counts)
        } else {
            let played = logger.game(table, seed, number, log.as_deref_mut())?;
            let group = self.group_of(&played);
            group.map(|group| counts.0.add(group, table.outcome(&played), 1)).is_some()
        };
        if let Some(log) = log.filter(|_| !is_kept) {
            log.truncate(start);
        }
        Ok(())
    }

    /// Writes the log's facts a whole column at a time. Nobody reads the report of such a run, so
    /// nothing is counted.
    fn log_columns(&self, games: &Games, log: &mut Log) -> Result<Tally> {
        let keys = [&self.keys[..], &self.logger.keys].concat();
        for block in games.blocks() {
            let mut asked =
                self.table.columns(&block, &keys)?.split_off(self.table.outcome_bytes());
            let mut columns = asked.split_off(self.keys.len());
            let groups = || self.selection.groups(block.count(), &asked);
            let groups = self.selection.has_condition().then(groups);
            let is_kept = |game: usize| groups.as_ref().is_none_or(|all| all[game] != DROPPED);
            for (index, (column, fact)) in columns.iter_mut().zip(&self.logger.facts).enumerate() {
                if groups.is_some() {
                    let kept = column.iter().enumerate().filter(|&(game, _)| is_kept(game));
                    *column = kept.map(|(_, &value)| value).collect();
                }
                let kind = |codes| match fact.family.kind {
                    Kind::YesNo => Column::Truth(codes),
                    kind if kind.value(0).name.is_none() => Column::Small(codes),
                    kind => Column::Named(codes, kind.texts().collect()),
                };
                log.extend_column(index, kind, column);
            }
            if self.layout == (LogLayout::Facts { numbered: true }) {
                let kept = block.numbers.clone().enumerate().filter(|&(game, _)| is_kept(game));
                let bytes = Vec::from_iter(kept.flat_map(|(_, number)| number.to_le_bytes()));
                log.extend_column(columns.len(), Column::Whole, &bytes);
            }
        }
        Ok(Tally::new())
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

impl<T: Table> Game for Filtered<T> {
    fn setup(&self) -> Setup {
        self.selection.rules.iter().fold(self.table.setup(), |setup, rule| setup.rule(rule))
    }

    fn tally(&self, games: &Games) -> Result<Tally> {
        if self.selection.is_plain() { self.table.tally(games) } else { self.count(games, None) }
    }

    fn first_chunk(&self) -> u64 {
        // A kernel plays this many single games in about the time that their groups take to tally.
        let is_quick = self.table.has_kernel() && self.table.match_format().is_none();
        if is_quick && !self.selection.by.is_empty() { 1 << 20 } else { 1 }
    }
}

impl<T: Table> Simulation for Filtered<T> {
    fn has_kernel(&self) -> bool {
        self.table.has_kernel()
    }

    fn log_header(&self) -> Vec<String> {
        let facts = self.logger.facts.iter().map(|fact| fact.name.clone());
        match self.layout {
            LogLayout::Games => self.table.log_header().into_iter().chain(facts).collect(),
            LogLayout::Facts { numbered } => facts.chain(numbered.then(|| NUMBER.into())).collect(),
        }
    }

    fn tally_and_log(&self, games: &Games, log: &mut Log) -> Result<Tally> {
        match self.layout {
            LogLayout::Games => self.count(games, Some(log)),
            LogLayout::Facts { .. } => self.log_columns(games, log),
        }
    }

    fn usual_row_bytes(&self) -> u64 {
        match self.layout {
            LogLayout::Games => self.logger.usual_bytes(&self.table),
            LogLayout::Facts { .. } => 8 + self.logger.keys.len() as u64,
        }
    }
}
