//! Streams logs past the referee and the shuffle's counts.

use std::io::Read;

use super::deals::Deals;
use super::evidence::Evidence;
use super::fault::{Fault, Ruling};
use super::findings::{Findings, Found};
use super::referee::Referee;
use super::row::{COLUMNS, Row};
use crate::Error;
use crate::game::matches::Score;
use crate::game::seat::Seats;
use crate::language::{later, tr, translated};
use crate::report::Confidence;

use crate::report::read::{FileError, Sheet, is_workbook};

const MOST_ROWS: u64 = 1_000_000_000;
const MOST_HANDS_OF_A_MATCH: usize = 10_000;
const MOST_FAULTS_KEPT: usize = 1_000;
/// Other rules are tried on this many of the games that passed, and of those that did not.
const SAMPLE: usize = 100;

/// Why a log is not read to its end.
pub(crate) enum Stop {
    Unreadable(FileError),
    Refused(Error),
}

pub(crate) struct Checker<R: Referee> {
    referee: R,
    /// From the first row on: the seats that it showed, and the deals.
    deals: Option<(Seats, Deals)>,
    rows: u64,
    /// The rows of the game under way, and the first fault in their deals.
    game: Vec<Row<R::Moves>>,
    bad_deal: Option<Box<Fault>>,

    games: u64,
    start: Option<Score>,
    found: Vec<Found>,
    faults: u64,
    /// Games that passed, and games that did not.
    samples: [Vec<Sample<R::Moves>>; 2],
}

/// A game that is kept to try other rules on.
struct Sample<M> {
    rows: Vec<Row<M>>,
    /// Whether it may be only a part of a match.
    may_stop: bool,
}

impl<R: Referee> Checker<R> {
    pub fn new(referee: R) -> Checker<R> {
        let (game, found, samples) = Default::default();
        Checker {
            referee,
            deals: None,
            rows: 0,
            game,
            bad_deal: None,

            games: 0,
            start: None,
            found,
            faults: 0,
            samples,
        }
    }

    /// Reads one more log, in UTF-8. Findings carry its `name`, if it is given one.
    pub fn read(
        &mut self,
        log: impl Read,
        name: Option<&str>,
        go_on: impl Fn() -> Result<(), Error>,
    ) -> Result<(), Stop> {
        let no_log = |start: String| {
            if is_workbook(&start) {
                return FileError::of_file(translated(
                    "is a workbook; save its sheet of games as CSV",
                ));
            }
            FileError::of_file(tr!(
                "is no log of games, since it has no column hand_1; a log starts like this: {example}",
                example = translated(R::EXAMPLE)
            ))
        };
        let sheet = Sheet::open(log, COLUMNS).map_err(Stop::Unreadable)?;
        let (mut sheet, rows_before) =
            (sheet.map_err(no_log).map_err(Stop::Unreadable)?, self.rows);
        while let Some(cells) = sheet.next_row().map_err(Stop::Unreadable)? {
            go_on().map_err(Stop::Refused)?;
            let unreadable =
                |cause: String| Stop::Unreadable(FileError { line: cells.line, cause });
            let row = Row::read(&self.referee, &cells).map_err(unreadable)?;
            if self.deals.is_none() && !row.hands[0].is_empty() {
                self.referee = self.referee.fitted(&row).map_err(Stop::Refused)?;
                self.deals = Some((row.seats(), Deals::new(self.referee.fair(&row))));
            }
            if self.game.last().is_some_and(|last| !self.continues(last, &row)) {
                self.end_game(name, false);
            }
            self.take(row).map_err(|cause| unreadable(cause.into()))?;
        }
        self.end_game(name, true);
        if self.rows == rows_before {
            return Err(Stop::Unreadable(FileError::of_file(translated(
                "has a header, but no rows under it",
            ))));
        }
        Ok(())
    }

    pub fn finish(mut self, confidence: Confidence) -> Findings {
        let risk = 1.0 - confidence.level();
        let mut hints = Vec::from_iter(self.other_rules());
        let mut shuffle = None;
        if let Some((_, deals)) = self.deals.as_mut().filter(|(_, deals)| deals.count > 0) {
            let held = |piece: &usize| deals.held.iter().any(|held| held[*piece] > 0);
            let seen = (0..64).filter(held).map(|piece| 1 << piece).sum();
            let most = deals.ceiling(risk);
            let evidence = Evidence::of(deals);
            if evidence.tests[0].p <= risk {
                hints.extend(self.referee.explanation(seen, most).map(|field| vec![field]));
            }
            shuffle = Some(evidence);
        }
        hints.dedup();
        Findings {
            title: self.referee.title(),
            rows: self.rows,
            games: self.games,
            is_match: self.referee.is_match(),
            start: self.start,
            found: self.found,
            faults: self.faults,
            shuffle,
            hints,
            risk,
        }
    }

    fn continues(&self, last: &Row<R::Moves>, row: &Row<R::Moves>) -> bool {
        let is_same = row.game == last.game && (!row.game.is_empty() || row.hand_number != Some(1));
        is_same && self.is_of_match(row) && row.moves.is_some() && last.moves.is_some()
    }

    /// Even without --match, so that the rules of a match can be tried on the whole of it.
    fn is_of_match(&self, row: &Row<R::Moves>) -> bool {
        self.referee.is_match() || row.hand_number.is_some()
    }

    fn take(&mut self, row: Row<R::Moves>) -> Result<(), &'static str> {
        self.rows += 1;
        let (seats, deals) = self
            .deals
            .as_mut()
            .ok_or(translated("hand_1 is empty, and the first row must show the table's size"))?;
        if self.rows > MOST_ROWS {
            return Err(translated("logs may have a billion rows in all; check them in parts"));
        }
        if self.game.len() == MOST_HANDS_OF_A_MATCH {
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
            if seats.len() < self.referee.players() {
                return Err(translated(
                    "moves can be judged only with every seat's hand; add the others, or leave the moves out",
                ));
            }
            if self.referee.is_match() && row.game.is_empty() && row.hand_number.is_none() {
                return Err(translated("the hands of a match need a game_number or a hand_number"));
            }
            self.referee.lack(&row).map_or(Ok(()), Err)?;
        }
        match deals.fair.deal(&row) {
            Ok(deal) => {
                deals.add(deal, |hand, values| self.referee.measure(hand, &row.rest, values))
            }
            Err(_) if self.bad_deal.is_some() => {}
            Err(fault) => self.bad_deal = Some(fault),
        }
        self.game.push(row);
        Ok(())
    }

    /// A log may stop in the middle of its last match.
    fn end_game(&mut self, file: Option<&str>, is_last: bool) {
        let Some(first) = self.game.first() else { return };
        let (has_moves, mut ruling) = (first.moves.is_some(), Ok(()));

        if let Some(fault) = self.bad_deal.take() {
            ruling = Err(fault);
        } else if has_moves {
            ruling = judge(&self.referee, &self.game, is_last);
            let is_first = self.samples.iter().all(Vec::is_empty);
            // Matches may all start from another score, which the first one then shows.
            if let Some(start) = first.score_before().filter(|_| is_first && ruling.is_err())
                && let Some(referee) = self.referee.starting_from(start)
                && judge(&referee, &self.game, is_last).is_ok()
            {
                (self.referee, self.start, ruling) = (referee, Some(start), Ok(()));
            }
            let may_stop = is_last || !self.is_of_match(first);
            let samples = &mut self.samples[usize::from(ruling.is_err())];
            if samples.len() < SAMPLE {
                samples.push(Sample { rows: self.game.clone(), may_stop });
            }
        }
        self.games += u64::from(has_moves);
        if let Err(fault) = ruling {
            self.faults += 1;
            if self.found.len() < MOST_FAULTS_KEPT {
                let game = first.game.to_string();
                self.found.push(Found { game, file: file.map(String::from), fault: *fault });
            }
        }
        self.game.clear();
    }

    /// The fewest fields under which the games that passed still do, and so do all the others or,
    /// failing that, nine in ten of them.
    fn other_rules(&self) -> Option<Vec<String>> {
        let [passed, failed] = &self.samples;
        let mut tables = if failed.is_empty() { Vec::new() } else { self.referee.alternatives() };
        tables.sort_by_key(|(fields, _)| fields.len());
        let explains = |referee: &R, excused: usize| {
            let fails = |game: &&Sample<R::Moves>| {
                let can_judge = game.rows.iter().all(|row| referee.lack(row).is_none());
                !can_judge || judge(referee, &game.rows, game.may_stop).is_err()
            };
            failed.iter().filter(fails).nth(excused).is_none()
                && !passed.iter().any(|game| fails(&game))
        };
        let fewest = |excused| tables.iter().find(|(_, referee)| explains(referee, excused));
        let (fields, _) = fewest(0).or_else(|| fewest(failed.len() / 10))?;
        (!fields.is_empty()).then(|| fields.clone())
    }
}

fn judge<R: Referee>(referee: &R, rows: &[Row<R::Moves>], may_stop: bool) -> Ruling {
    match (referee.judge(rows)?, rows.last()) {
        (false, Some(last)) if !may_stop => {
            Err(last.fault("unfinished", later!("The match stops before a side has won it.")))
        }
        _ => Ok(()),
    }
}
