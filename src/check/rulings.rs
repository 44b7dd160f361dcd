//! Holds a log's games to the rules, under each reading that the log still allows.

use super::draws::{Drawn, Draws};
use super::fault::{Fault, Found, Ruling};
use super::leniency::Leniency;
use super::referee::Referee;
use super::row::Row;
use crate::game::matches::Score;
use crate::language::later;

const MOST_FAULTS_KEPT: usize = 1_000;
/// Other rules are tried on this many of the games that passed, and of those that did not.
const SAMPLE: usize = 100;
/// The score that matches start from is chosen by those in about this many rows.
const FIRST_ROWS: usize = 500;

/// A single game, or the hands of a match.
#[derive(Clone)]
pub(super) struct Game<M> {
    pub rows: Vec<Row<M>>,
    pub file: Option<String>,
    /// Whether it may be only a part of a match.
    pub may_stop: bool,
    /// Whether its deals, and so its draws, were counted with the game before it.
    pub is_replayed: bool,
    /// The first fault in its deals.
    pub bad_deal: Option<Box<Fault>>,
}

/// What one reading makes of the games that are not legal as written.
struct Ledger<M> {
    /// The first of the `faults`.
    found: Vec<Found>,
    faults: u64,
    /// The games whose moves themselves are wrong.
    illegal: u64,
    /// The kinds of game that all the faults are in.
    setting: &'static [&'static str],
    passed: Vec<Game<M>>,
    failed: Vec<Game<M>>,
    draws: Draws,
}

pub(super) struct Rulings<R: Referee> {
    pub referee: R,
    /// The first matches, until the score that all start from is known.
    waiting: Option<Vec<Game<R::Moves>>>,
    start: Option<Score>,
    games: u64,
    allowed: Leniency,
    /// The games that are legal as written, and so under any reading.
    legal: Ledger<R::Moves>,
    /// By [`Leniency::index`].
    ledgers: [Ledger<R::Moves>; Leniency::SETS],
}

/// The rulings under the reading that the whole log bears out.
pub(super) struct Ruled {
    /// Those that have moves.
    pub games: u64,
    pub start: Option<Score>,
    /// The first of the `faults`.
    pub found: Vec<Found>,
    pub faults: u64,
    /// The narrowest kind of game that they are all in, if there is one.
    pub setting: Option<&'static str>,
    pub draws: Draws,
    pub leniency: Leniency,
    pub notes: Vec<String>,
    /// The fields of a table that would explain the faults.
    pub other_rules: Option<Vec<String>>,
}

impl<R: Referee> Rulings<R> {
    pub fn new(referee: R) -> Rulings<R> {
        Rulings {
            referee,
            waiting: Some(Vec::new()),
            start: None,
            games: 0,
            allowed: Leniency::ALL,
            legal: Ledger::new(),
            ledgers: std::array::from_fn(|_| Ledger::new()),
        }
    }

    pub fn add(&mut self, game: &Game<R::Moves>) {
        for moves in game.rows.iter().flat_map(|row| &row.moves) {
            self.allowed = self.allowed.common(self.referee.leniency(moves));
        }
        let Some(waiting) = &mut self.waiting else { return self.rule_on(game) };
        waiting.push(game.clone());
        if waiting.iter().map(|game| game.rows.len()).sum::<usize>() >= FIRST_ROWS {
            self.choose_start();
        }
    }

    pub fn finish(&mut self) -> Ruled {
        self.choose_start();
        let illegal = |leniency: Leniency| self.ledgers[leniency.index()].illegal;
        let as_written = self.allowed.without(Leniency::ENDS);
        let keeps_the_convention = 10 * illegal(as_written) <= self.games;
        let leniency = if keeps_the_convention { as_written } else { self.allowed };
        let was_needed = |one: Leniency| illegal(leniency.without(one)) > illegal(leniency);
        let notes = Leniency::notes().into_iter().filter(|(one, _)| was_needed(*one));
        let ledger = &self.ledgers[leniency.index()];
        let mut draws = self.legal.draws.clone();
        draws.join(&ledger.draws);
        Ruled {
            games: self.games,
            start: self.start,
            found: ledger.found.clone(),
            faults: ledger.faults,
            setting: ledger.setting.last().copied(),
            draws,
            leniency,
            notes: notes.map(|(_, note)| note).collect(),
            other_rules: self.other_rules(leniency),
        }
    }

    /// Matches may all start from another score. It is the one that suits the first of them best, so
    /// that a fault in one is not held against the others.
    fn choose_start(&mut self) {
        let Some(games) = self.waiting.take() else { return };
        let misfits = |referee: &R| {
            let sound = games.iter().filter(|game| game.bad_deal.is_none() && game.has_moves());
            let faults: Vec<_> =
                sound.filter_map(|game| game.judged(referee, self.allowed).err()).collect();
            // A wrong winner or ending is wrong from any score.
            let of_the_score =
                faults.iter().filter(|fault| !["winners", "ending"].contains(&fault.test));
            (faults.len(), of_the_score.count())
        };
        let mut starts: Vec<Score> =
            games.iter().flat_map(|game| game.rows[0].scores_before()).collect();
        starts.sort_unstable();
        starts.dedup();
        let tables = starts
            .into_iter()
            .filter_map(|start| Some((start, self.referee.starting_from(start)?)));
        let best = tables
            .map(|(start, referee)| (misfits(&referee), start, referee))
            .min_by_key(|table| table.0);
        if let Some((_, start, referee)) = best.filter(|best| best.0 < misfits(&self.referee)) {
            self.start = Some(start);
            self.referee = referee;
        }
        games.iter().for_each(|game| self.rule_on(game));
    }

    fn rule_on(&mut self, game: &Game<R::Moves>) {
        self.games += u64::from(game.has_moves());
        if let Some(fault) = &game.bad_deal {
            return self.ledgers.iter_mut().for_each(|ledger| ledger.add_fault(game, fault));
        }
        if !game.has_moves() && game.rows[0].opener.is_none() {
            return;
        }
        if let Ok(draws) = game.judged(&self.referee, Leniency::NONE) {
            return self.legal.add(game, Ok(draws));
        }
        for leniency in self.allowed.subsets() {
            self.ledgers[leniency.index()].add(game, game.judged(&self.referee, leniency));
        }
    }

    /// The fewest fields under which the games that passed still do, and so do all the others or,
    /// failing that, nine in ten of them.
    fn other_rules(&self, leniency: Leniency) -> Option<Vec<String>> {
        let Ledger { passed, failed, .. } = &self.ledgers[leniency.index()];
        let mut tables = if failed.is_empty() { Vec::new() } else { self.referee.alternatives() };
        tables.sort_by_key(|(fields, _)| fields.len());
        let explains = |referee: &R, excused: usize| {
            let fails = |game: &&Game<R::Moves>| {
                let can_judge = game.rows.iter().all(|row| referee.lack(row).is_none());
                !can_judge || game.judged(referee, leniency).is_err()
            };
            failed.iter().filter(fails).nth(excused).is_none()
                && !self.legal.passed.iter().chain(passed).any(|game| fails(&game))
        };
        let fewest = |excused| tables.iter().find(|(_, referee)| explains(referee, excused));
        let (fields, _) = fewest(0).or_else(|| fewest(failed.len() / 10))?;
        (!fields.is_empty()).then(|| fields.clone())
    }
}

impl<M> Game<M> {
    pub fn has_moves(&self) -> bool {
        self.rows[0].moves.is_some()
    }

    pub fn found(&self, fault: &Fault) -> Found {
        Found { game: self.rows[0].game.to_string(), file: self.file.clone(), fault: fault.clone() }
    }

    fn judged<R: Referee<Moves = M>>(&self, referee: &R, leniency: Leniency) -> Ruling<Vec<Drawn>> {
        let mut draws = Vec::new();
        if !self.has_moves() {
            let row = &self.rows[0];
            return row.check_opener(referee.possible_openers(row)).map(|()| draws);
        }
        let is_over = referee.judge(&self.rows, leniency, &mut draws)?;
        match self.rows.last() {
            Some(last) if !is_over && !self.may_stop => {
                Err(last.fault("unfinished", later!("The match stops before a side has won it.")))
            }
            _ => Ok(draws),
        }
    }
}

impl<M: Clone> Ledger<M> {
    fn new() -> Ledger<M> {
        Ledger {
            found: Vec::new(),
            faults: 0,
            illegal: 0,
            setting: &[],
            passed: Vec::new(),
            failed: Vec::new(),
            draws: Draws::default(),
        }
    }

    fn add(&mut self, game: &Game<M>, ruling: Ruling<Vec<Drawn>>) {
        let sample = if ruling.is_ok() { &mut self.passed } else { &mut self.failed };
        if sample.len() < SAMPLE {
            sample.push(game.clone());
        }
        match ruling {
            Ok(_) if game.is_replayed => {}
            Ok(draws) => self.draws.add(&draws),
            Err(fault) => self.add_fault(game, &fault),
        }
    }

    fn add_fault(&mut self, game: &Game<M>, fault: &Fault) {
        if self.faults == 0 || fault.setting.len() < self.setting.len() {
            self.setting = fault.setting;
        }
        self.faults += 1;
        self.illegal += u64::from(fault.is_of_the_moves());
        if self.found.len() < MOST_FAULTS_KEPT {
            self.found.push(game.found(fault));
        }
    }
}
