//! The facts of a whole match, in either game.

use super::matches::{Course, MatchMetrics, Score};
use crate::facts::{Catalog, Family, Kind, Subject};

pub(crate) const WON: Family = Family::new("won", "Won", Kind::YesNo);

/// No match goes to more points than this, and none has ever come near this many hands.
const POINTS: Kind = Kind::Count(999);
const MOST_HANDS: u16 = u16::MAX - 1;
pub(crate) const PER_MATCH: Kind = Kind::Tailed(MOST_HANDS);

/// A kind of match, as far as its facts go.
#[derive(Clone, Copy)]
pub(crate) struct MatchTerms {
    pub players: usize,
    pub first_score: Score,
    pub target: u32,
    pub events: Family,
    pub roles: &'static [Subject],
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum MatchFact {
    Won(Subject),
    /// One of those of a [`Finish`](super::matches::Finish).
    Figure(usize),
    Deficit(Subject),
}

impl MatchTerms {
    pub fn metrics(self) -> MatchMetrics {
        MatchMetrics { players: self.players, events: self.events.name }
    }

    pub fn facts(self) -> Catalog<MatchFact> {
        let lowest = self.first_score[0].min(self.first_score[1]) as u16;
        let highest = self.target as u16 - 1;
        let mut catalog = Catalog::new(self.players, self.roles);
        catalog.add_each(MatchFact::Won, WON, 0..=1);
        catalog.add(
            MatchFact::Figure(1),
            Family::new("hands_played", "Hands played", PER_MATCH).fact(1..=MOST_HANDS),
        );
        catalog.add(
            MatchFact::Figure(0),
            Family::new("loser_score", "Loser's score", POINTS).fact(lowest..=highest),
        );
        catalog.add(MatchFact::Figure(2), self.events.fact(0..=MOST_HANDS));
        catalog.add_each(
            MatchFact::Deficit,
            Family::new("deficit", "Most points behind", POINTS),
            0..=highest - lowest,
        );
        catalog
    }
}

impl MatchFact {
    pub fn of(self, course: &Course) -> u16 {
        let side = |subject| match subject {
            Subject::Seat(index) => index % 2,
            Subject::First => course.opener.side(),
            Subject::Last => course.last.side(),
        };
        match self {
            MatchFact::Won(subject) => (course.finish.winner == side(subject)).into(),
            MatchFact::Figure(index) => course.finish.figures[index] as u16,
            MatchFact::Deficit(subject) => course.deficits[side(subject)] as u16,
        }
    }
}
