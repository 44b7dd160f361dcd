//! What a game must tell the checker, and the comparisons that both games share.

use std::fmt::Display;

use super::fair::Fair;
use super::row::{Notation, Row};
use crate::game::lottery::Pieces;
use crate::game::matches::Score;
use crate::game::seat::Seats;
use crate::language::tr;
use crate::text::{join, list};
use crate::{Error, Seat};

/// A broken rule.
pub(crate) struct Fault {
    pub line: u64,
    /// Its kind, as the CSV names it.
    pub test: &'static str,
    pub observed: String,
    pub expected: String,
    pub sentence: String,
}

pub(crate) type Ruling<T = ()> = Result<T, Box<Fault>>;

pub(crate) trait Referee: Notation + Clone {
    /// The first rows of a log, to show what one looks like.
    const EXAMPLE: &'static str;

    /// The same, at a table of the size that the log's `first` row shows.
    fn fitted(&self, first: &Row<Self::Moves>) -> Result<Self, Error>;

    /// Why the moves of `row` cannot be judged, if they cannot.
    fn lack(&self, row: &Row<Self::Moves>) -> Option<&'static str>;

    fn title(&self) -> String;

    fn players(&self) -> usize;

    /// The same for matches from `score`, if this is a table of matches that can have it.
    fn starting_from(&self, score: Score) -> Option<Self>;

    fn is_match(&self) -> bool;

    /// What a fair shuffle would give the holders that the `first` row shows.
    fn fair(&self, first: &Row<Self::Moves>) -> Fair;

    /// The value of each of [`Fair::features`] in a hand.
    fn measure(&self, hand: Pieces, rest: &[u8], values: &mut [u8]);

    /// Replays a single game, or the hands of a match, whose deals are whole. Tells whether it has
    /// come to its end, as far as the rows have moves.
    fn judge(&self, rows: &[Row<Self::Moves>]) -> Ruling<bool>;

    /// Other tables of this size, each with the flags in which it differs.
    fn alternatives(&self) -> Vec<(Vec<String>, Self)>;

    /// A flag that would explain why only the pieces `seen` were dealt, or why no hand's first
    /// feature went above `most`.
    fn explanation(&self, seen: Pieces, most: usize) -> Option<String>;
}

impl<M> Row<M> {
    pub fn fault(&self, test: &'static str, sentence: String) -> Box<Fault> {
        Box::new(Fault {
            line: self.line,
            test,
            observed: String::new(),
            expected: String::new(),
            sentence,
        })
    }

    pub fn illegal_move(
        &self,
        number: usize,
        seat: Option<Seat>,
        [written, deed]: [String; 2],
        cause: impl Display,
    ) -> Box<Fault> {
        let sentence = match seat {
            Some(seat) => tr!(
                "At move {number}, seat {seat} cannot {deed}: {cause}.",
                number,
                seat,
                deed,
                cause
            ),
            None => tr!("At move {number}, nobody can {deed}: {cause}.", number, deed, cause),
        };
        Box::new(Fault { observed: written, ..*self.fault("illegal_move", sentence) })
    }

    pub fn unfinished(&self, seat: Seat) -> Box<Fault> {
        self.fault(
            "unfinished",
            tr!("The moves stop before the end, with seat {seat} to play.", seat),
        )
    }

    pub fn after_the_match(&self) -> Box<Fault> {
        self.fault("after_the_match", tr!("The match goes on after a side has won it."))
    }

    pub fn check_opener(&self, opener: Seat) -> Ruling {
        self.compare("opener", self.opener, opener.number() as u32)
    }

    pub fn check_ending(&self, ending: &str, winners: Seats) -> Ruling {
        self.compare("ending", self.ending, ending)?;
        let Some(claimed) = self.winners.filter(|&claimed| claimed != winners) else {
            return Ok(());
        };
        let told =
            |seats: Seats| if seats.len() == 0 { tr!("none") } else { list(seats.iter(), "and") };
        let sentence =
            tr!("The log's winners are {}, but the rules give {}.", told(claimed), told(winners));
        let [observed, expected] = [claimed, winners].map(|seats| join(seats.iter(), "+"));
        Err(Box::new(Fault { observed, expected, ..*self.fault("winners", sentence) }))
    }

    pub fn check_score(&self, hand_number: u64, points: u32, score: Score) -> Ruling {
        self.compare("hand_number", self.hand_number, hand_number as u32)?;
        self.compare("points", self.points, points)?;
        self.compare("score_1", self.scores[0], score[0])?;
        self.compare("score_2", self.scores[1], score[1])
    }

    fn compare<T: PartialEq + Display>(
        &self,
        column: &'static str,
        claimed: Option<T>,
        right: T,
    ) -> Ruling {
        let Some(claimed) = claimed.filter(|claimed| *claimed != right) else { return Ok(()) };
        let sentence = tr!(
            "The log's {column} is {claimed}, but the rules give {right}.",
            column,
            claimed,
            right
        );
        let (observed, expected) = (claimed.to_string(), right.to_string());
        Err(Box::new(Fault { observed, expected, ..*self.fault(column, sentence) }))
    }
}

/// Adds each of `tables` again, with one more flag.
pub(crate) fn with_each<R: Clone>(
    tables: &mut Vec<(Vec<String>, R)>,
    flag: &str,
    change: impl Fn(R) -> R,
) {
    for (mut flags, rules) in tables.clone() {
        flags.push(flag.into());
        tables.push((flags, change(rules)));
    }
}
