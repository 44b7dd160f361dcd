//! The sentences that the replays of both games share.

use super::matches::Race;
use super::seat::Seats;
use crate::language::{tr, translated};
use crate::text::{counted, list};

impl Seats {
    /// "Seat 1 wins" or "Seats 1 and 3 win", given the verb's plural.
    pub fn sentence(self, verb: &str) -> String {
        let numbers = list(self.iter(), "and");
        match self.len() {
            1 => tr!("Seat {numbers} {}", translated(&format!("{verb}s")), numbers),
            _ => tr!("Seats {numbers} {}", translated(verb), numbers),
        }
    }
}

impl Race {
    /// The line of a replay that opens the hand just played.
    pub fn hand_heading(&self) -> String {
        tr!("--- Hand {} ---", self.hands_played)
    }

    /// The line of a replay that closes a hand which paid `points`, for the reason in `how`.
    pub fn payment(&self, points: u32, how: &str) -> String {
        let [a, b] = self.score;
        tr!(
            "That pays {}{how}. The score is {a} to {b}.",
            counted(points.into(), "point"),
            how,
            a,
            b
        )
    }

    /// The last line of a replay.
    pub fn conclusion(&self, players: usize) -> String {
        let (winners, [a, b]) =
            (Seats::of_side(self.finish().winner, players).sentence("win"), self.score);
        let hands = counted(self.hands_played, "hand");
        tr!("{winners} the match by {} to {}, after {hands}.", a.max(b), a.min(b), winners, hands)
    }
}
