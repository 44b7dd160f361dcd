//! The sentences that the replays of both games share.

use super::matches::Race;
use super::seat::Seats;
use crate::document::Block;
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
            1 => tr!("Seat {numbers} {verb}", verb = translated(singular)),
            _ => tr!("Seats {numbers} {verb}", verb = translated(plural)),
        }
    }
}

impl Race {
    /// What opens the hand just played.
    pub fn hand_heading(&self) -> Block {
        Block::Heading(tr!("--- Hand {number} ---", number = self.hands_played))
    }

    /// What closes a hand which paid `pay`: the points, and perhaps the reason.
    pub fn payment(&self, pay: &str) -> Block {
        let [a, b] = self.score;
        Block::Sentence(tr!("That pays {pay}. The score is {a} to {b}."))
    }

    /// The last paragraph of a replay.
    pub fn conclusion(&self, players: usize) -> [Block; 2] {
        let [a, b] = self.score;
        let sentence = tr!(
            "{winners} the match by {high} to {low}, after {hands}.",
            winners = Seats::of_side(self.finish().winner, players).doing(Verb::Win),
            high = a.max(b),
            low = a.min(b),
            hands = Noun::Hand.counted(self.hands_played)
        );
        [Block::Gap, Block::Sentence(sentence)]
    }
}
