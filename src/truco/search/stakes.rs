//! What the end of a hand is worth: in a match, the chance of winning that.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::game::matches::Score;
use crate::search::play_out::{End, Outcome};
use crate::truco::rules::{HandKind, Position, TARGET, View};
use crate::truco::{Deck, House, Variant};

const STAKES: usize = TARGET as usize + 1;

/// For one seat, where seat 1 leads.
#[derive(Clone)]
pub(crate) struct Stakes {
    side: usize,
    /// By the stake.
    won: [f64; STAKES],
    lost: [f64; STAKES],
    drawn: f64,
}

impl Stakes {
    /// By the solved scores that come with simstats. Pairs get those of two players.
    pub fn shipped(view: &View) -> Stakes {
        let scores = solved_scores(view.variant(), view.board.house);
        Stakes::new(view, |score| scores[&score][1])
    }

    /// `leading` gives the chance of the match for the side that leads a hand, by its points first.
    /// In a single hand, a draw counts half.
    pub fn new(view: &View, leading: impl Fn(Score) -> f64) -> Stakes {
        let side = view.seat().side();
        let mut stakes = Stakes { side, won: [1.0; STAKES], lost: [0.0; STAKES], drawn: 0.5 };
        if view.betting.kind == HandKind::Single {
            return stakes;
        }
        let [own, other] = view.score();
        // Seat 2 leads the next hand.
        let chance = |[own, other]: Score| match side {
            _ if own.max(other) >= TARGET => u8::from(own > other).into(),
            1 => leading([own, other]),
            _ => 1.0 - leading([other, own]),
        };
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

/// By score, the leader's points first: the low bound, the estimate and the high bound of its chance
/// of the match between two perfect players. scripts/solve_scores.py writes the table.
pub(crate) fn solved_scores(variant: Variant, house: House) -> &'static HashMap<Score, [f64; 3]> {
    type Tables = HashMap<[&'static str; 2], HashMap<Score, [f64; 3]>>;
    static TABLES: LazyLock<Tables> = LazyLock::new(|| {
        let mut tables = Tables::new();
        for line in include_str!("scores.csv").lines().skip(1) {
            let cells = Vec::from_iter(line.split(','));
            let number =
                |column: usize| cells[column].parse::<f64>().expect("the tests read the table");
            let score = [2, 3].map(|column| number(column) as u32);
            tables.entry([cells[0], cells[1]]).or_default().insert(score, [4, 5, 6].map(number));
        }
        tables
    });
    &TABLES[&[
        if house.deck == Deck::Clean { house.deck.name() } else { variant.name() },
        house.iron.name(),
    ]]
}
