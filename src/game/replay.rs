//! The sentences that the replays of both games share.

use super::matches::Race;
use super::seat::Seats;
use crate::language::{tr, translated};
use crate::text::{Noun, list};

#[derive(Clone, Copy)]
pub(crate) enum Verb {
    Win,
    Run,
    Hold,
    Tie,
    Choose,
    Take,
}

impl Seats {
    /// "Seat 1 wins" or "Seats 1 and 3 win".
    pub fn doing(self, verb: Verb) -> String {
        let [singular, plural] = match verb {
            Verb::Win => ["wins", "win"],
            Verb::Run => ["runs", "run"],
            Verb::Hold => ["holds", "hold"],
            Verb::Tie => ["ties", "tie"],
            Verb::Choose => ["chooses", "choose"],
            Verb::Take => ["takes", "take"],
        };
        let numbers = list(self.iter(), "and");
        match self.len() {
            1 => tr!("Seat {numbers} {verb}", numbers, verb = translated(singular)),
            _ => tr!("Seats {numbers} {verb}", numbers, verb = translated(plural)),
        }
    }
}

impl Race {
    /// The line of a replay that opens the hand just played.
    pub fn hand_heading(&self) -> String {
        tr!("--- Hand {number} ---", number = self.hands_played)
    }

    /// The line of a replay that closes a hand which paid `points`, for the reason in `how`.
    pub fn payment(&self, points: u32, how: &str) -> String {
        let [a, b] = self.score;
        tr!(
            "That pays {points}{how}. The score is {a} to {b}.",
            points = Noun::Point.counted(points.into()),
            how,
            a,
            b
        )
    }

    /// The last line of a replay.
    pub fn conclusion(&self, players: usize) -> String {
        let (winners, [a, b]) =
            (Seats::of_side(self.finish().winner, players).doing(Verb::Win), self.score);
        let hands = Noun::Hand.counted(self.hands_played);
        tr!(
            "{winners} the match by {high} to {low}, after {hands}.",
            high = a.max(b),
            low = a.min(b),
            winners,
            hands
        )
    }
}
