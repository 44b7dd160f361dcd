//! Broken rules, and the comparisons with a log's claims that both games share.

use std::fmt::Display;

use super::row::Row;
use crate::Seat;
use crate::game::matches::Score;
use crate::game::seat::{MAX_PLAYERS, Seats};
use crate::language::{Sentence, later, tr};
use crate::text::{join, list};

/// A broken rule.
#[derive(Clone)]
pub(crate) struct Fault {
    pub line: u64,
    /// Its kind, as the CSV names it.
    pub test: &'static str,
    pub observed: String,
    pub expected: String,
    pub sentence: Sentence,
    /// For a wrong result: the kinds of game that this is one of, each narrower than the last.
    pub setting: &'static [&'static str],
}

/// A game that broke a rule.
#[derive(Clone)]
pub(super) struct Found {
    pub game: String,
    pub file: Option<String>,
    pub fault: Fault,
}

impl Fault {
    pub fn is_of_the_moves(&self) -> bool {
        self.test == "illegal_move" || self.stops_short()
    }

    pub fn stops_short(&self) -> bool {
        self.test == "unfinished"
    }
}

pub(crate) type Ruling<T = ()> = Result<T, Box<Fault>>;

impl<M> Row<M> {
    pub fn fault(&self, test: &'static str, sentence: Sentence) -> Box<Fault> {
        Box::new(Fault {
            line: self.line,
            test,
            observed: String::new(),
            expected: String::new(),
            sentence,
            setting: &[],
        })
    }

    pub fn illegal_move(
        &self,
        number: usize,
        seat: Option<Seat>,
        written: String,
        action: impl Display + Send + Sync + 'static,
        cause: impl Display + Send + Sync + 'static,
    ) -> Box<Fault> {
        let sentence = match seat {
            Some(seat) => later!("At move {number}, seat {seat} cannot {action}: {cause}."),
            None => {
                later!("At move {number}, nobody can {action}: {cause}.")
            }
        };
        Box::new(Fault { observed: written, ..*self.fault("illegal_move", sentence) })
    }

    pub fn unfinished(&self, seat: Seat) -> Box<Fault> {
        self.fault("unfinished", later!("The moves stop before the end, with seat {seat} to play."))
    }

    pub fn after_the_match(&self) -> Box<Fault> {
        self.fault("after_the_match", later!("The match goes on after a side has won it."))
    }

    /// The seat that the row says opened, if the table has it.
    pub fn named_opener(&self, players: usize) -> Option<Seat> {
        Seat::new(self.opener? as usize).filter(|seat| seat.number() <= players)
    }

    pub fn check_opener(&self, possible: Seats) -> Ruling {
        let is_possible =
            self.named_opener(MAX_PLAYERS).is_some_and(|seat| possible.contains(seat));
        let Some(claimed) = self.opener.filter(|_| !is_possible) else { return Ok(()) };
        let sentence = later!(
            "The log's {column} is {claimed}, but the rules give {right}.",
            column = "opener",
            right = list(possible.iter(), "or")
        );
        let (observed, expected) = (claimed.to_string(), join(possible.iter(), " "));
        Err(Box::new(Fault { observed, expected, ..*self.fault("opener", sentence) }))
    }

    pub fn check_ending(
        &self,
        ending: &'static str,
        winners: Seats,
        setting: &'static [&'static str],
    ) -> Ruling {
        let ruling =
            self.compare("ending", self.ending, ending).and_then(|()| self.check_winners(winners));
        ruling.map_err(|fault| Box::new(Fault { setting, ..*fault }))
    }

    fn check_winners(&self, winners: Seats) -> Ruling {
        let is_one_of_them = |claimed: Seats| claimed.len() == 1 && claimed.0 & winners.0 != 0;
        let is_right =
            |claimed| claimed == winners || (self.may_name_one_winner && is_one_of_them(claimed));
        let Some(claimed) = self.winners.filter(|&claimed| !is_right(claimed)) else {
            return Ok(());
        };
        let told =
            |seats: Seats| if seats.len() == 0 { tr!("none") } else { list(seats.iter(), "and") };
        let sentence = later!(
            "The log's winners are {claimed}, but the rules give {right}.",
            claimed = told(claimed),
            right = told(winners)
        );
        let [observed, expected] = [claimed, winners].map(|seats| join(seats.iter(), "+"));
        Err(Box::new(Fault { observed, expected, ..*self.fault("winners", sentence) }))
    }

    pub fn check_score(&self, hand_number: u64, points: u32, score: Score) -> Ruling {
        self.compare("hand_number", self.hand_number, hand_number as u32)?;
        self.compare("points", self.points, points)?;
        self.compare("score_1", self.scores[0], score[0])?;
        self.compare("score_2", self.scores[1], score[1])
    }

    fn compare<T: Copy + PartialEq + Display + Send + Sync + 'static>(
        &self,
        column: &'static str,
        claimed: Option<T>,
        right: T,
    ) -> Ruling {
        let Some(claimed) = claimed.filter(|claimed| *claimed != right) else { return Ok(()) };
        let sentence = later!("The log's {column} is {claimed}, but the rules give {right}.");
        let (observed, expected) = (claimed.to_string(), right.to_string());
        Err(Box::new(Fault { observed, expected, ..*self.fault(column, sentence) }))
    }
}
