//! What the end of a hand is worth: in a match, the chance of winning that.

use crate::advice::{End, Outcome};
use crate::truco::analysis::solve::Chances;
use crate::truco::rules::{Position, TARGET, View};

const STAKES: usize = TARGET as usize + 1;

/// For one seat, where seat 1 leads.
pub(super) struct Stakes {
    side: usize,
    /// By the stake.
    won: [f64; STAKES],
    lost: [f64; STAKES],
    drawn: f64,
}

impl Stakes {
    /// With no `chances` it is a single hand, in which a draw counts half.
    pub fn new(view: &View, chances: Option<&Chances>) -> Stakes {
        let side = view.seat().side();
        let mut stakes = Stakes { side, won: [1.0; STAKES], lost: [0.0; STAKES], drawn: 0.5 };
        let Some(chances) = chances else { return stakes };
        let [own, other] = view.score();
        // Seat 2 leads the next hand.
        let chance = |score| chances.chance(score, side == 1);
        stakes.drawn = chance([own, other]);
        for stake in view.variant().stakes() {
            stakes.won[stake as usize] = chance([own + stake, other]);
            stakes.lost[stake as usize] = chance([own, other + stake]);
        }
        stakes
    }

    /// Where the `winner` is a side.
    pub fn outcome(&self, winner: Option<usize>, stake: u32) -> Outcome {
        match winner {
            Some(side) if side == self.side => {
                Outcome { worth: self.won[stake as usize], end: End::Won }
            }
            Some(_) => Outcome { worth: self.lost[stake as usize], end: End::Lost },
            None => Outcome { worth: self.drawn, end: End::Drawn },
        }
    }

    pub fn of_finished(&self, position: &Position) -> Outcome {
        let verdict = position.verdict().expect("the hand is over");
        self.outcome(verdict.decision.side, verdict.stake)
    }

    pub fn gap(&self, stake: u32) -> f64 {
        self.won[stake as usize] - self.lost[stake as usize]
    }
}
