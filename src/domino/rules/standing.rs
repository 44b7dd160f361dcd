//! What one game of a match passes on to the next.

use super::deal::Hands;
use super::ending::{Ending, LastTile, Verdict, opponents_pips};
use super::options::Scoring;
use super::table::{Rules, Terms};
use crate::Seat;
use crate::game::matches::Score;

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
    pub fn after(
        mut self,
        terms: &Terms,
        opener: Seat,
        winner: Option<Seat>,
        usual: u32,
    ) -> Standing {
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
