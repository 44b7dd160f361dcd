//! Streams logs past the referee and the shuffle's counts.

use std::io::Read;

use super::deals::Deals;
use super::evidence::Evidence;
use super::findings::Findings;
use super::layout::LogSheet;
use super::legal::LegalGames;
use super::referee::Referee;
use super::row::{Notation, Row};
use super::rulings::{Game, Rulings};
use crate::Error;
use crate::game::log::SCORE_COLUMNS;
use crate::game::seat::{MAX_PLAYERS, Seat, Seats};
use crate::language::{tr, translated};
use crate::report::Confidence;
use crate::report::read::{FileError, is_workbook};

const MOST_ROWS: u64 = 1_000_000_000;
const MOST_ROWS_KEPT: u64 = 100_000;
const MOST_HANDS_OF_A_MATCH: usize = 10_000;

/// Why a log is not read to its end.
pub(crate) enum Stop {
    Unreadable(FileError),
    Refused(Error),
}

impl From<FileError> for Stop {
    fn from(error: FileError) -> Stop {
        Stop::Unreadable(error)
    }
}

/// The game that a log may be of instead.
#[derive(Clone, Copy)]
pub(crate) struct OtherGame {
    pub name: &'static str,
    pub is_hand: fn(&str) -> bool,
}

pub(crate) struct Checker<R: Referee> {
    rulings: Rulings<R>,
    other: OtherGame,
    /// From the first log on: the seats that it showed, and the deals.
    deals: Option<(Seats, Deals)>,
    rows: u64,
    /// The game under way.
    game: Game<R::Moves>,
    /// The rows of the game before it, unless that was itself a deal's second game.
    previous: Vec<Row<R::Moves>>,
    notes: Vec<String>,
    /// The columns that say something that was not held to the rules.
    unchecked: Vec<String>,
    /// Every game that has moves, if they are wanted.
    kept: Option<Vec<Game<R::Moves>>>,
}

impl<R: Referee> Checker<R> {
    pub fn new(referee: R, other: OtherGame) -> Checker<R> {
        let game = Game {
            rows: Vec::new(),
            file: None,
            may_stop: false,
            is_replayed: false,
            bad_deal: None,
        };
        Checker {
            rulings: Rulings::new(referee),
            other,
            deals: None,
            rows: 0,
            game,
            previous: Vec::new(),
            notes: Vec::new(),
            unchecked: Vec::new(),
            kept: None,
        }
    }

    /// One that keeps the games for [`Checker::legal_games`].
    pub fn keeping(referee: R, other: OtherGame) -> Checker<R> {
        Checker { kept: Some(Vec::new()), ..Checker::new(referee, other) }
    }

    /// The games as they were played, if none of them breaks a rule.
    pub fn legal_games(mut self) -> Result<LegalGames<R>, Error> {
        let mut ruled = self.rulings.finish();
        ruled.notes.splice(..0, self.notes);
        LegalGames::of(self.rulings.referee, ruled, self.kept.expect("it was made to keep them"))
    }

    /// Reads one more log. Findings carry its `name`, if it is given one.
    pub fn read(
        &mut self,
        log: impl Read,
        name: Option<&str>,
        go_on: impl Fn() -> Result<(), Error>,
    ) -> Result<(), Stop> {
        let notation = self.rulings.referee.clone();
        let mut sheet = LogSheet::open(log, &notation)?.map_err(|start| self.no_log(&start))?;
        self.game.file = name.map(String::from);
        let other = self.other;
        let first_rows = sheet.first_rows(&notation);
        let first_rows =
            first_rows.map_err(|error| other.of_hand(&sheet.bad_hand).unwrap_or(error))?;
        let usual = usual_row::<R>(&first_rows)?;
        sheet.check::<R>(&first_rows, usual, notation.is_size_given())?;
        if usual.hands[0].len() == 1 && usual.moves.is_none() && !notation.is_size_given() {
            self.notes.push(tr!("Note: each hand was read as one tile. If the hands had more, put each in one cell, with spaces between its tiles."));
        }
        if self.deals.is_none() {
            self.rulings.referee =
                notation.fitted(usual, highest_opener(&first_rows)).map_err(Stop::Refused)?;
            self.deals = Some((usual.seats(), Deals::new(self.rulings.referee.fair(usual))));
        }
        let later_rows = std::iter::from_fn(|| sheet.next_row(&notation).transpose());
        for row in first_rows.into_iter().map(Ok).chain(later_rows) {
            go_on().map_err(Stop::Refused)?;
            let mut row = row?;
            let line = row.line;
            self.name_match(&mut row).map_err(|cause| FileError { line, cause })?;
            if self.game.rows.last().is_some_and(|last| !self.continues(last, &row)) {
                self.end_game(false);
            }
            self.take(row).map_err(|cause| FileError { line, cause: cause.into() })?;
        }
        self.end_game(true);
        self.previous.clear();
        self.notes.extend(sheet.notes::<R>());
        sheet.own_columns::<R>().iter().for_each(|column| self.leave_unchecked(column));
        Ok(())
    }

    fn leave_unchecked(&mut self, column: &str) {
        if !self.unchecked.iter().any(|known| known == column) {
            self.unchecked.push(column.into());
        }
    }

    pub fn finish(mut self, confidence: Confidence) -> Findings {
        let risk = 1.0 - confidence.level();
        let ruled = self.rulings.finish();
        let referee = &self.rulings.referee;
        let mut hints = Vec::from_iter(ruled.other_rules);
        let mut shuffle = None;
        if let Some((_, deals)) = self.deals.as_mut().filter(|(_, deals)| deals.count > 0) {
            let held = |piece: &usize| deals.held.iter().any(|held| held[*piece] > 0);
            let seen = (0..64).filter(held).map(|piece| 1 << piece).sum();
            let most = deals.ceiling(risk);
            let evidence = Evidence::of(deals, &ruled.draws);
            if evidence.tests[0].p <= risk {
                hints.extend(referee.explanation(seen, most).map(|field| vec![field]));
            }
            shuffle = Some(evidence);
        }
        hints.dedup();
        self.notes.dedup();
        Findings {
            title: referee.title(),
            rows: self.rows,
            games: ruled.games,
            is_match: referee.is_match(),
            start: ruled.start,
            found: ruled.found,
            faults: ruled.faults,
            setting: ruled.setting,
            unchecked: self.unchecked,
            shuffle,
            hints,
            notes: [self.notes, ruled.notes].concat(),
            risk,
        }
    }

    fn no_log(&self, start: &str) -> FileError {
        if is_workbook(start) {
            return FileError::of_file(translated("is a workbook; save its sheet of games as CSV"));
        }
        self.other.of_hand(start.lines().next().unwrap_or(start)).unwrap_or_else(|| {
            FileError::of_file(tr!("is no log of games, since it has no column hand_1; a log starts like this: {example}", example = translated(R::EXAMPLE)))
        })
    }

    /// Merged cells, and people, give a match's number on its first hand only.
    fn name_match(&self, row: &mut Row<R::Moves>) -> Result<(), String> {
        let Some(last) = self.game.rows.last() else { return Ok(()) };
        let next_hand = last.hand_number.and_then(|number| number.checked_add(1));
        let goes_on = next_hand.is_some() && row.hand_number == next_hand && row.moves.is_some();
        if !goes_on || !self.rulings.referee.is_match() || row.game == last.game {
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

    fn continues(&self, last: &Row<R::Moves>, row: &Row<R::Moves>) -> bool {
        // A comparison has two matches under each number.
        let may_be_another = row.game.is_empty() || !row.strategies.is_empty();
        let is_same = row.game == last.game && !(may_be_another && row.hand_number == Some(1));
        is_same && self.is_of_match(row) && row.moves.is_some() && last.moves.is_some()
    }

    /// Even without --match, so that the rules of a match can be tried on the whole of it.
    fn is_of_match(&self, row: &Row<R::Moves>) -> bool {
        self.rulings.referee.is_match() || row.hand_number.is_some()
    }

    fn take(&mut self, row: Row<R::Moves>) -> Result<(), &'static str> {
        let is_replayed =
            self.previous.get(self.game.rows.len()).is_some_and(|first| row.replays(first));
        self.game.is_replayed |= is_replayed;
        self.rows += u64::from(!is_replayed);
        if row.moves.is_none() {
            if row.opener.is_some() && self.rulings.referee.possible_openers(&row).len() > 1 {
                self.leave_unchecked("opener");
            }
            row.claims().for_each(|column| self.leave_unchecked(column));
        } else if !self.rulings.referee.is_match() {
            let of_matches = row.claims().filter(|column| SCORE_COLUMNS.contains(column));
            of_matches.for_each(|column| self.leave_unchecked(column));
        }
        let referee = &self.rulings.referee;
        let (seats, deals) = self.deals.as_mut().expect("the table has been fitted");
        if self.rows > MOST_ROWS {
            return Err(translated("logs may have a billion rows in all; check them in parts"));
        }
        if self.kept.is_some() && self.rows > MOST_ROWS_KEPT {
            return Err(translated("a review takes 100,000 deals at most; review them in parts"));
        }
        if self.game.rows.len() == MOST_HANDS_OF_A_MATCH {
            return Err(translated(
                "a match may have 10,000 hands; give each match its own game_number",
            ));
        }
        if row.seats().0 & !seats.0 != 0 {
            return Err(translated(
                "this row has more hands than most; check each size of table apart",
            ));
        }
        if row.moves.is_some() {
            if seats.len() < referee.players() {
                return Err(translated(
                    "moves can be judged only with every seat's hand; add the others, or leave the moves out",
                ));
            }
            if referee.is_match() && row.game.is_empty() && row.hand_number.is_none() {
                return Err(translated("the hands of a match need a game_number or a hand_number"));
            }
            referee.lack(&row).map_or(Ok(()), Err)?;
        }
        match deals.fair.deal(&row) {
            Ok(_) if is_replayed => {}
            Ok(deal) => deals.add(deal, |hand, values| referee.measure(hand, &row.rest, values)),
            Err(_) if self.game.bad_deal.is_some() => {}
            Err(fault) => self.game.bad_deal = Some(fault),
        }
        self.game.rows.push(row);
        Ok(())
    }

    /// A log may stop in the middle of its last match.
    fn end_game(&mut self, is_last: bool) {
        let Some(first) = self.game.rows.first() else { return };
        self.game.may_stop = is_last || !self.is_of_match(first);
        self.rulings.add(&self.game);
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

/// The first of the rows whose hands have the commonest sizes, so that a slip in one row is blamed on
/// that row.
fn usual_row<N: Notation>(rows: &[Row<N::Moves>]) -> Result<&Row<N::Moves>, FileError> {
    if rows.is_empty() {
        return Err(FileError::of_file(translated("has a header, but no rows under it")));
    }
    let sizes = |row: &Row<N::Moves>| row.hands.each_ref().map(|hand| hand.len());
    let merit = |row: &&Row<N::Moves>| {
        let alike = rows.iter().filter(|other| sizes(other) == sizes(row)).count();
        (alike, sizes(row)[0] == N::USUAL_HAND)
    };
    let usual = rows.iter().rev().filter(|row| !row.hands[0].is_empty()).max_by_key(merit);
    usual.ok_or_else(|| FileError::of_file(tr!("has nothing under hand_1")))
}

/// Among rows with no moves, whose hands need not all be shown. A rare slip names no further seat.
fn highest_opener<M>(rows: &[Row<M>]) -> usize {
    let opens =
        |seat: Seat, row: &Row<M>| row.moves.is_none() && row.opener == Some(seat.number() as u32);
    let is_common =
        |&seat: &Seat| 10 * rows.iter().filter(|row| opens(seat, row)).count() >= rows.len();
    Seat::all(MAX_PLAYERS).filter(is_common).last().map_or(0, Seat::number)
}

impl OtherGame {
    fn of_hand(self, text: &str) -> Option<FileError> {
        let sentence =
            || tr!("has the pieces of {game}; use 'simstats check {game}'", game = self.name);
        (self.is_hand)(text).then(|| FileError::of_file(sentence()))
    }
}
