//! Matches between two sides: who opens each game, and what it pays.

use super::ending::{Ending, LastTile, Record, Verdict, opponents_pips};
use super::{Deal, Hands, Position, Rules, Scoring, Terms};
use crate::game::{Race, Score, Seat};

/// A match under way. For each game, take [`Race::next_hand`], [`Match::start`] it from a deal,
/// play it, and [`Match::conclude`] it.
#[derive(Clone, Debug)]
pub(crate) struct Match {
    terms: Terms,
    scoring: Scoring,
    /// The score, and the counts so far.
    pub race: Race,
    pub standing: Standing,
}

/// What a game pays its winners.
#[derive(Clone, Copy)]
pub(crate) struct Pay {
    usual: u32,
    /// Above 1 after a tied block in Pernambuco.
    pub multiplier: u32,
}

impl Pay {
    pub fn points(self) -> u32 {
        self.usual * self.multiplier
    }
}

impl Match {
    /// Match `number` of `seed`, from the score of `rules`, which have been checked.
    #[inline]
    pub fn new(rules: &Rules, scoring: Scoring, seed: u64, number: u64) -> Match {
        let race = Race::new(seed, number, rules.first_score(), rules.target_of(scoring));
        Match { terms: rules.terms(), scoring, race, standing: Standing::new(race.score, None) }
    }

    pub fn start(&self, deal: &Deal) -> Position {
        Position::start(self.terms, deal, self.standing)
    }

    /// Pays a game's winners, and readies the next game.
    pub fn conclude(&mut self, record: &Record) -> Pay {
        let opener = record.opener();
        if self.race.hands_played == 1 {
            self.race.opener = opener;
        }
        self.race.last = record.last();
        let usual = usual_pay(self.scoring, record.verdict, record.last_tile(), &record.left);
        let pay = Pay { usual, multiplier: self.standing.multiplier };
        self.standing =
            self.standing.after(&self.terms, opener, record.verdict.winner(opener), usual);
        self.race.score = self.standing.score;
        self.race.events += u64::from(record.verdict.ending != Ending::Out);
        pay
    }
}

/// How a match stands before a game. A single game starts as the first of a match does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Standing {
    pub score: Score,
    /// Who opens with any tile. With nobody, the highest double opens.
    pub free_opener: Option<Seat>,
    /// Above 1 after a tied block in Pernambuco.
    pub multiplier: u32,
}

impl Standing {
    /// Of a single game, or the first of a match.
    #[inline]
    pub fn first(rules: &Rules) -> Standing {
        Standing::new(rules.first_score(), rules.free_opener())
    }

    #[inline]
    pub fn new(score: Score, free_opener: Option<Seat>) -> Standing {
        Standing { score, free_opener, multiplier: 1 }
    }

    /// After a game of a match that pays its `winner` the `usual` points, unless a tie came before it.
    #[inline]
    pub fn after(mut self, terms: &Terms, opener: Seat, winner: Option<Seat>, usual: u32) -> Self {
        if let Some(winner) = winner {
            self.score[winner.side()] += usual * self.multiplier;
        }
        if terms.scoring == Some(Scoring::Latin) {
            self.free_opener = Some(opener.next(terms.players));
        } else {
            self.free_opener = winner;
            self.multiplier = if winner.is_some() { 1 } else { self.multiplier + 1 };
        }
        self
    }
}

impl Verdict {
    /// The seat that a game of a match is credited to.
    #[inline]
    pub(crate) fn winner(self, opener: Seat) -> Option<Seat> {
        (self.ending != Ending::Tied).then(|| self.best.first_from(opener))
    }
}

/// What a game pays its winners, unless a tie came before it.
pub(crate) fn usual_pay(scoring: Scoring, verdict: Verdict, last: LastTile, left: &Hands) -> u32 {
    match (scoring, verdict.ending) {
        (_, Ending::Tied) => 0,
        (Scoring::Pernambuco, Ending::Out) => 1 + last as u32,
        (Scoring::Pernambuco, _) => 1,
        (Scoring::Latin, _) => opponents_pips(left, verdict.best.first_from(Seat::FIRST)),
    }
}
