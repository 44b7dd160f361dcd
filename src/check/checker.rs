//! Streams logs past the referee and the shuffle's counts.

use std::io::Read;

use super::deals::Deals;
use super::evidence::Evidence;
use super::findings::Findings;
use super::layout::{Layout, is_one_hand};
use super::legal::LegalGames;
use super::referee::Referee;
use super::row::{COLUMNS, Row};
use super::rulings::{Game, Rulings};
use crate::Error;
use crate::error::Complaint;
use crate::game::seat::Seats;
use crate::language::{tr, translated};
use crate::report::Confidence;
use crate::report::read::{FileError, Sheet, SheetRow, is_workbook};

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
    /// From the first row on: the seats that it showed, and the deals.
    deals: Option<(Seats, Deals)>,
    rows: u64,
    /// The game under way.
    game: Game<R::Moves>,
    /// The rows of the game before it, unless that was itself a deal's second game.
    previous: Vec<Row<R::Moves>>,
    notes: Vec<String>,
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
            kept: None,
        }
    }

    /// One that keeps the games for [`Checker::legal_games`].
    pub fn keeping(referee: R, other: OtherGame) -> Checker<R> {
        Checker { kept: Some(Vec::new()), ..Checker::new(referee, other) }
    }

    /// The games as they were played, if none of them breaks a rule.
    pub fn legal_games(mut self) -> Result<LegalGames<R>, Complaint> {
        let ruled = self.rulings.finish();
        LegalGames::of(self.rulings.referee, ruled, self.kept.expect("it was made to keep them"))
    }

    /// Reads one more log, in UTF-8. Findings carry its `name`, if it is given one.
    pub fn read(
        &mut self,
        log: impl Read,
        name: Option<&str>,
        go_on: impl Fn() -> Result<(), Error>,
    ) -> Result<(), Stop> {
        let sheet =
            Sheet::open_or_bare(log, COLUMNS, |line| is_one_hand(&self.rulings.referee, line))?;
        let mut sheet = sheet.map_err(|start| self.no_log(&start))?;
        if sheet.is_bare {
            self.notes.push(tr!("Note: there is no header, so from line {line} on each line was read as a hand of seat 1.", line = sheet.header_line));
        }
        self.game.file = name.map(String::from);
        let rows_before = self.rows;
        let mut layout = Layout::default();
        let mut first_without_pieces = None;
        while let Some(cells) = sheet.next_row()? {
            go_on().map_err(Stop::Refused)?;
            let unreadable = |cause: String| FileError { line: cells.line, cause };
            let referee = &mut self.rulings.referee;
            let mut row = Row::read(referee, &cells)
                .map_err(|cause| self.other.of_row(&cells).unwrap_or_else(|| unreadable(cause)))?;
            if row.has_no_pieces() {
                first_without_pieces.get_or_insert(row.line);
                continue;
            }
            layout.add(referee, &cells, &row).map_err(unreadable)?;
            if self.deals.is_none() && !row.hands[0].is_empty() {
                *referee = referee.fitted(&row).map_err(Stop::Refused)?;
                self.deals = Some((row.seats(), Deals::new(referee.fair(&row))));
            }
            self.name_match(&mut row).map_err(unreadable)?;
            if self.game.rows.last().is_some_and(|last| !self.continues(last, &row)) {
                self.end_game(false);
            }
            self.take(row).map_err(|cause| unreadable(cause.into()))?;
        }
        self.end_game(true);
        self.previous.clear();
        if self.rows == rows_before {
            return Err(FileError::of_file(translated("has a header, but no rows under it")).into());
        }
        if let Some(line) = first_without_pieces {
            self.notes.push(tr!(
                "Note: rows with no hand were left out, the first on line {line}.",
                line
            ));
        }
        self.notes.extend(layout.notes(self.rulings.referee.is_size_given())?);
        Ok(())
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
        let referee = &self.rulings.referee;
        let (seats, deals) = self
            .deals
            .as_mut()
            .ok_or(translated("hand_1 is empty, and the first row must show the table's size"))?;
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
                "this row has more hands than the first; check each size of table apart",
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

impl OtherGame {
    fn of_row(self, cells: &SheetRow) -> Option<FileError> {
        self.of_hand(cells.cell("hand_1").ok()?)
    }

    fn of_hand(self, text: &str) -> Option<FileError> {
        let sentence =
            || tr!("has the pieces of {game}; use 'simstats check {game}'", game = self.name);
        (self.is_hand)(text).then(|| FileError::of_file(sentence()))
    }
}
