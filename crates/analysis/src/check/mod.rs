//! `check`: the test of another program's log against the rules, and of its deals against a fair
//! shuffle. docs/checking.md has the method.
//!
//! The [`Checker`] in this file takes each row from the `log`. It has the game's [`Referee`]
//! replay the moves under the `rules`, and counts the deal for the `shuffle`. At the end the
//! counts are tested for `significance`, and the [`Findings`] report both results.
//!
//! A file may instead hold the `figures` that other programs report, for the [`FigureCheck`].

pub mod domino;
mod figures;
mod findings;
mod log;
mod rules;
mod shuffle;
mod significance;
pub mod truco;

use std::io::Read;
use std::ops::RangeInclusive;
use std::sync::mpsc;

pub use figures::*;
pub use findings::*;
pub use log::*;
pub use rules::*;
pub use shuffle::*;
pub use significance::*;
use simstats_core::report::read::{FileError, as_text, is_workbook};
use simstats_core::{
    Error, Locale, MAX_PLAYERS, Pieces, Pool, Report, Result, SCORE_COLUMNS, Score, Seat, Seats,
    Watch, failed, tr, translated,
};

/// The game-specific part of a check, for one set of rules: its notation, its replay and its deal.
pub trait Referee: Clone + Send {
    type Moves: Clone + Default + Send;
    /// A replayed game or hand: its deal and its actions.
    type Played;

    const HAS_VIRA: bool;
    const HAND_SIZES: RangeInclusive<usize>;
    const USUAL_HAND: usize;
    const ENDINGS: &'static [&'static str];
    /// The function that lists the extra columns that simstats' own logs may have.
    const OWN_COLUMNS: fn() -> Vec<String>;
    /// A description of a minimal log, which the error shows when a file is not a log.
    const EXAMPLE: &'static str;
    /// The strategies that a student would write, which reported figures are tested against.
    const CLASSIC_STRATEGIES: &'static [&'static str];

    /// Whether the hand size is known from the arguments or the rules, and not inferred from the
    /// log.
    fn is_size_given(&self) -> bool;

    /// Parses a list of tiles or cards. `rest` is the row's vira (truco's turned-up card), which is
    /// needed when a trump is written by its name.
    fn pieces(&self, text: &str, rest: &[u8]) -> Result<PieceList>;

    /// Parses a row's moves. `rest` is the row's vira (truco's turned-up card).
    fn moves(&self, text: &str, rest: &[u8]) -> Result<Self::Moves>;

    /// This referee with its number of players and hand size inferred from the log's `usual` (most
    /// typical) row. `openers` is the highest seat that the log shows moving first.
    fn fitted(&self, usual: &Row<Self>, openers: usize) -> Result<Self>;

    /// The message for a row that lacks something that is needed to replay its moves.
    fn missing_data(&self, _row: &Row<Self>) -> Option<&'static str> {
        None
    }

    /// Reads one more log. Each game calls `Checker::read` itself, so that the hot loop is
    /// compiled in this crate, and not in a less optimised caller.
    fn read(checker: &mut Checker<Self>, log: Log) -> Result<(), Stop>;

    /// The true figures of this table. `seated` has the seats' strategies, separated by commas.
    fn reference(&self, seated: &str, run: ReferenceRun) -> Result<Report>;

    /// The game, its players and its rules, in words.
    fn title(&self) -> String;

    fn players(&self) -> usize;

    /// A referee for matches that start from `score`, if the rules allow that score.
    fn starting_from(&self, score: Score) -> Option<Self>;

    fn is_match(&self) -> bool;

    /// The distribution of a fair deal, for the hands that the `first` row shows.
    fn fair_shuffle(&self, first: &Row<Self>) -> FairShuffle;

    /// Writes each statistic of `hand` that is tested, such as its number of doubles, to `values`
    /// in the order of [`FairShuffle::features`]. `rest` is the row's turned-up card or boneyard.
    fn measure(&self, hand: Pieces, rest: &[u8], values: &mut [u8]);

    /// Replays a single game, or the hands of a match. The deals must be valid. Returns false for a
    /// match that no side has won yet.
    fn judge(&self, rows: &[Row<Self>], reading: Leniency, kept: Kept<Self>) -> CheckResult<bool>;

    /// The seats that can have made the first move, judging by the hands of `row` alone.
    fn possible_openers(&self, _row: &Row<Self>) -> Seats {
        Seat::all(self.players()).collect()
    }

    /// Narrows `allowed`, the things that the log may omit, by these moves: a log that writes one
    /// pass must write them all. By default nothing may be omitted.
    fn narrow(&self, _allowed: Leniency, _: &Self::Moves) -> Leniency {
        Leniency::NONE
    }

    /// Referees for other house rules, with the same players and hand size. Each comes with the
    /// rules that differ, as text such as `target 100`. The first has this referee's own rules.
    fn alternatives(&self) -> Vec<(Vec<String>, Self)>;

    /// A house rule, such as `redeal 5`, that would explain a failed shuffle test. `seen` has the
    /// pieces that were ever dealt, and `most` is the result of `DealCounts::ceiling`.
    fn explain_shuffle(&self, seen: Pieces, most: Option<usize>) -> Option<String>;
}

/// The place where a [`Referee`] keeps a part of the games that it replays.
pub enum Kept<'a, R: Referee> {
    /// The drawn tiles, for the tests of the shuffle.
    Draws(&'a mut Draws),
    /// Each game or hand, for a review. The last is the first whose moves stop short, if any do.
    Games(&'a mut Vec<R::Played>),
}

/// The most deals in all the logs of one check.
const MAX_ROWS: u64 = 1_000_000_000;
/// The most deals in a review, which keeps them all in memory.
const MAX_ROWS_KEPT: u64 = 100_000;
const MAX_HANDS_OF_A_MATCH: usize = 10_000;

/// A log to check.
pub struct Log<'a> {
    pub bytes: Box<dyn Read + Send>,
    /// The file's name, to show with each broken rule if several files are checked.
    pub name: Option<&'a str>,
    pub watch: &'a Watch,
}

/// The reason why a log was not read to its end.
pub enum Stop {
    Unreadable(FileError),
    Refused(Error),
}

impl From<FileError> for Stop {
    fn from(error: FileError) -> Stop {
        Stop::Unreadable(error)
    }
}

/// Truco when domino is checked, and the reverse, so that an error can say that a log is of that
/// game.
#[derive(Clone, Copy)]
pub struct OtherGame {
    pub name: &'static str,
    pub is_hand: fn(&str) -> bool,
}

/// The check of one or more logs. It reads them as a stream, and joins their rows into games.
pub struct Checker<R: Referee> {
    rules: RuleCheck<R>,
    other: OtherGame,
    /// The seats whose hands the first log shows, and the counts of all deals. `None` before any
    /// log.
    deals: Option<(Seats, DealCounts)>,
    /// The number of deals read. A deal that is replayed with the sides swapped counts once.
    rows: u64,
    /// The game whose rows are being read.
    game: LoggedGame<R::Moves>,
    /// The rows of the previous game, whose deals a log that compares two strategies plays again.
    /// Empty if that game was itself the second play.
    previous: Vec<Row<R>>,
    notes: Vec<String>,
    /// The columns whose values were not compared with the rules.
    unchecked: Vec<String>,
    /// Every game that has moves, if the check is for a review.
    kept: Option<Vec<LoggedGame<R::Moves>>>,
}

impl<R: Referee> Checker<R> {
    pub fn new(referee: R, other: OtherGame) -> Checker<R> {
        let rules = RuleCheck::new(referee);
        let (game, previous, notes, unchecked) = Default::default();
        Checker { rules, other, deals: None, rows: 0, game, previous, notes, unchecked, kept: None }
    }

    /// A checker that keeps the games for [`Checker::legal_games`].
    pub fn keeping(referee: R, other: OtherGame) -> Checker<R> {
        Checker { kept: Some(Vec::new()), ..Checker::new(referee, other) }
    }

    /// The replayed games, or an error if one breaks a rule. A game may stop short of its end.
    pub fn legal_games(mut self) -> Result<LegalGames<R>> {
        let RuleFindings { faults, leniency, notes, other_rules, .. } = self.rules.finish();
        let broken = |fault: &Fault| {
            let (game, finding) = (fault.location(), &fault.sentence);
            let mut sentence = tr!("the log breaks a rule in {game}: {finding}");
            if let Some(flags) = other_rules.as_deref().map(flags) {
                sentence += &tr!(" A house rule may explain this; try {flags}");
            }
            Error::Failed(sentence)
        };
        if let Some(fault) = faults.found.iter().find(|fault| !fault.stops_short()) {
            return Err(broken(fault));
        }
        let games = self.kept.filter(|games| !games.is_empty());
        let games = games
            .ok_or_else(|| failed!("the log has no column moves, so there is nothing to review"))?;
        let referee = self.rules.referee;
        let mut hands = Vec::new();
        for (place, game) in (1u64..).zip(games) {
            let mut played = Vec::new();
            let fault = referee.judge(&game.rows, leniency, Kept::Games(&mut played)).err();
            if let Some(fault) = fault.filter(|fault| !fault.stops_short()) {
                return Err(broken(&Fault { file: game.file, ..*fault }));
            }
            for ((number, row), played) in (1..).zip(game.rows).zip(played) {
                let game =
                    if row.game.is_empty() { place.to_string() } else { row.game.to_string() };
                let number = referee.is_match().then_some(number);
                hands.push((Origin { game, number, strategies: row.strategies }, played));
            }
        }
        self.notes.extend(notes);
        if let Some(game) = faults.found.first().map(Fault::location) {
            self.notes.push(tr!(
                "Note: where the moves stop short, as in {game}, the review goes as far as they do."
            ));
        }
        Ok(LegalGames { referee, hands, notes: self.notes })
    }

    pub(crate) fn read(&mut self, Log { bytes, name, watch }: Log) -> Result<(), Stop> {
        let notation = self.rules.referee.clone();
        let mut reader =
            LogReader::open(as_text(bytes), notation.clone())?.map_err(|it| self.no_log(&it))?;
        self.game.file = name.map(String::from);
        let read = reader.first_rows();
        let first_rows = read.map_err(|it| self.other_game(&reader.bad_hand).unwrap_or(it))?;
        let usual = reader.usual_row(&first_rows)?;
        if usual.hands[0].len() == 1 && usual.moves.is_none() && !notation.is_size_given() {
            self.notes.push(tr!("Note: each hand was read as one tile. If the hands had more, put each in one cell, with spaces between its tiles."));
        }
        if self.deals.is_none() {
            let openers = highest_opener(&first_rows);
            let fitted = notation.fitted(usual, openers).map_err(Stop::Refused)?;
            self.deals = Some((usual.seats(), DealCounts::new(fitted.fair_shuffle(usual))));
            self.rules.referee = fitted;
        }
        let mut take = |mut row: Row<R>| {
            watch.ensure_running().map_err(Stop::Refused)?;
            let line = row.line;
            self.name_match(&mut row).map_err(|cause| FileError { line, cause })?;
            if self.game.rows.last().is_some_and(|last| !self.continues(last, &row)) {
                self.end_game(false);
            }
            Ok(self.add_row(row).map_err(|cause| FileError { line, cause: cause.into() })?)
        };
        first_rows.into_iter().try_for_each(&mut take)?;
        read_ahead(&mut || reader.next_row(false), &mut take)?;
        self.end_game(true);
        self.previous.clear();
        self.notes.extend(reader.notes());
        reader.own_columns().iter().for_each(|column| self.leave_unchecked(column));
        Ok(())
    }

    fn leave_unchecked(&mut self, column: &str) {
        if !self.unchecked.iter().any(|known| known == column) {
            self.unchecked.push(column.into());
        }
    }

    /// The error for a file that is not a log. `start` is the file's first lines.
    fn no_log(&self, start: &str) -> FileError {
        if is_workbook(start) {
            return FileError::of_file(translated("is a workbook; save its sheet of games as CSV"));
        }
        self.other_game(start.lines().next().unwrap_or(start)).unwrap_or_else(|| {
            FileError::of_file(tr!("is no log of games, since it has no column hand_1; a log starts like this: {example}. Reported figures need a column games", example = translated(R::EXAMPLE)))
        })
    }

    /// The error that says a log is of the other game (domino or truco), if `hand` parses as that
    /// game's.
    fn other_game(&self, hand: &str) -> Option<FileError> {
        let OtherGame { name: game, is_hand } = self.other;
        let cause = || tr!("has the pieces of {game}; use 'simstats check {game}'");
        is_hand(hand).then(|| FileError::of_file(cause()))
    }

    /// Gives `row` the game number of the match that it continues. Spreadsheets with merged cells,
    /// and people, write that number on the first hand only.
    fn name_match(&self, row: &mut Row<R>) -> Result<(), String> {
        let Some(last) = self.game.rows.last() else { return Ok(()) };
        let next_hand = last.hand_number.and_then(|number| number.checked_add(1));
        let goes_on = next_hand.is_some() && row.hand_number == next_hand && row.moves.is_some();
        if !goes_on || !self.rules.referee.is_match() || row.game == last.game {
            return Ok(());
        }
        if !row.game.is_empty() {
            return Err(tr!(
                "game_number changes while hand_number goes on; give each match one game_number, and count its hands from 1"
            ));
        }
        row.game = last.game;
        Ok(())
    }

    /// Whether `row` is the hand after `last` in the same match.
    fn continues(&self, last: &Row<R>, row: &Row<R>) -> bool {
        // A log that compares two strategies has two matches under each game number.
        let may_be_another = row.game.is_empty() || !row.strategies.is_empty();
        let is_same = row.game == last.game && !(may_be_another && row.hand_number == Some(1));
        is_same && self.is_of_match(row) && row.moves.is_some() && last.moves.is_some()
    }

    /// Whether `row` is a hand of a match. A hand number makes it one even without `--match`, so
    /// that match rules can be suggested if the log breaks the given ones.
    fn is_of_match(&self, row: &Row<R>) -> bool {
        self.rules.referee.is_match() || row.hand_number.is_some()
    }

    /// Adds `row` to the current game and counts its deal, unless the row is beyond a limit or
    /// cannot be judged.
    fn add_row(&mut self, row: Row<R>) -> Result<(), &'static str> {
        let earlier = self.previous.get(self.game.rows.len());
        let is_replayed = earlier.is_some_and(|first| row.replays(first));
        self.game.is_replayed |= is_replayed;
        self.rows += u64::from(!is_replayed);
        if row.moves.is_none() {
            if row.opener.is_some() && self.rules.referee.possible_openers(&row).count() > 1 {
                self.leave_unchecked("opener");
            }
            row.claims().for_each(|column| self.leave_unchecked(column));
        } else if !self.rules.referee.is_match() {
            let of_matches = row.claims().filter(|column| SCORE_COLUMNS.contains(column));
            of_matches.for_each(|column| self.leave_unchecked(column));
        }
        let referee = &self.rules.referee;
        let (seats, deals) = self.deals.as_mut().expect("the table has been fitted");
        let has_moves = row.moves.is_some();
        let is_unnamed = row.game.is_empty() && row.hand_number.is_none();
        let refusal = if self.rows > MAX_ROWS {
            Some(translated("logs may have a billion rows in all; check them in parts"))
        } else if self.kept.is_some() && self.rows > MAX_ROWS_KEPT {
            Some(translated("a review takes 100,000 deals at most; review them in parts"))
        } else if self.game.rows.len() == MAX_HANDS_OF_A_MATCH {
            Some(translated("a match may have 10,000 hands; give each match its own game_number"))
        } else if row.seats().0 & !seats.0 != 0 {
            Some(translated("this row has more hands than most; check each size of table apart"))
        } else if has_moves && seats.count() < referee.players() {
            Some(translated(
                "moves can be judged only with every seat's hand; add the others, or leave the moves out",
            ))
        } else if has_moves && referee.is_match() && is_unnamed {
            Some(translated("the hands of a match need a game_number or a hand_number"))
        } else {
            referee.missing_data(&row).filter(|_| has_moves)
        };
        refusal.map_or(Ok(()), Err)?;
        match deals.fair.deal(&row) {
            Ok(_) if is_replayed => {}
            Ok(deal) => deals.add(deal, |hand, values| referee.measure(hand, &row.rest, values)),
            Err(_) if self.game.bad_deal.is_some() => {}
            Err(fault) => self.game.bad_deal = Some(fault),
        }
        self.game.rows.push(row);
        Ok(())
    }

    /// Checks the current game against the rules, and starts the next. Only the last match of a log
    /// may be unfinished.
    fn end_game(&mut self, is_last: bool) {
        let Some(first) = self.game.rows.first() else { return };
        self.game.may_stop = is_last || !self.is_of_match(first);
        self.rules.add(&self.game);
        if let Some(kept) = self.kept.as_mut().filter(|_| self.game.has_moves()) {
            kept.push(self.game.clone());
        }
        std::mem::swap(&mut self.previous, &mut self.game.rows);
        if std::mem::take(&mut self.game.is_replayed) {
            self.previous.clear();
        }
        self.game.rows.clear();
        self.game.bad_deal = None;
    }
}

/// Gives each row from `next` to `take`. Parsing a row takes about as long as judging it, so if there
/// is a second core, it parses the following rows meanwhile.
fn read_ahead<T: Clone + Send>(
    next: &mut (dyn FnMut() -> Result<Option<T>, FileError> + Send),
    take: &mut dyn FnMut(T) -> Result<(), Stop>,
) -> Result<(), Stop> {
    const BATCH: usize = 1024;
    const BATCHES_AHEAD: usize = 4;
    let mut rows = std::iter::from_fn(|| next().transpose());
    if Pool::cores() == 1 {
        return rows.try_for_each(|row| take(row?));
    }
    let locale = Locale::current();
    std::thread::scope(|scope| {
        let (sender, batches) = mpsc::sync_channel(BATCHES_AHEAD);
        // Rows go back to be freed, since freeing another thread's memory contends for its lock.
        let (give_back, used) = mpsc::channel::<Vec<T>>();
        let parser = scope.spawn(move || {
            locale.adopt();
            loop {
                let mut batch = used.try_recv().unwrap_or_default();
                batch.clear();
                let read =
                    rows.by_ref().take(BATCH).try_for_each(|row| row.map(|it| batch.push(it)));
                let is_last = batch.len() < BATCH;
                if sender.send(batch).is_err() || is_last {
                    return read;
                }
            }
        });
        for batch in batches {
            batch.iter().cloned().try_for_each(&mut *take)?;
            give_back.send(batch).ok();
        }
        Ok(parser.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?)
    })
}

/// The highest seat named as moving first in at least a tenth of `rows`, or 0. Only rows without
/// moves count: they need not show every hand, so this hints at the number of players. A seat named
/// more rarely is taken for a typing mistake.
fn highest_opener<M>(rows: &[LogRow<M>]) -> usize {
    let openers = rows.iter().filter(|row| row.moves.is_none()).filter_map(|row| row.opener);
    let times = |seat: usize| openers.clone().filter(|&opener| opener as usize == seat).count();
    (1..=MAX_PLAYERS).rfind(|&seat| 10 * times(seat) >= rows.len()).unwrap_or(0)
}

/// The games of a log that breaks no rule, for a review.
pub struct LegalGames<R: Referee> {
    /// The referee, with the number of players and the hand size that were inferred from the log.
    pub referee: R,
    pub hands: Vec<(Origin, R::Played)>,
    /// The notes on how the log was read.
    pub notes: Vec<String>,
}

/// What a log says about a single game or a hand of a match, besides its deal and its moves.
pub struct Origin {
    /// The log's name for the game, or else the game's position in the log, from 1.
    pub game: String,
    /// The hand's number, in a match.
    pub number: Option<u32>,
    /// The seats' strategies if the log names them, repeated if there are fewer than seats.
    pub strategies: Vec<String>,
}
