//! What `solve` finds for one score and seat.

use super::bounds::Value;
use super::brink::rule_of_thumb::RuleOfThumb;
use super::raises::habits::Habits;
use crate::Seat;
use crate::game::matches::Score;
use crate::truco::rules::Action;

pub(crate) struct Finding {
    /// The asker's first.
    pub score: Option<Score>,
    pub seat: Seat,
    pub win: Value,
    /// Whether the bounds of `win` hold. They do not where other rules' values stood in for later scores.
    pub is_proven: bool,
    /// How the side that is alone at the brink decides.
    pub decisions: Option<RuleOfThumb>,
    /// How the asker bets, where a raise is allowed and the hand was solved.
    pub habits: Option<Habits>,
    /// What the asker can do with the given hand, the best first.
    pub options: Vec<Weighed>,
    /// The same for its first card, if it leads and no raise is allowed.
    pub leads: Vec<Weighed>,
}

/// An option, and what perfect play makes of it.
#[derive(Clone, Copy)]
pub(crate) struct Weighed {
    pub action: Action,
    pub value: f64,
    /// How often it is taken. Equal cards share that evenly.
    pub frequency: f64,
}

impl Finding {
    pub fn new(score: Option<Score>, seat: Seat, of_leader: Value) -> Finding {
        Finding {
            score,
            seat,
            win: if seat == Seat::FIRST { of_leader } else { of_leader.reversed() },
            is_proven: true,
            decisions: None,
            habits: None,
            options: Vec::new(),
            leads: Vec::new(),
        }
    }
}

pub(super) fn best_first(mut options: Vec<Weighed>) -> Vec<Weighed> {
    options.sort_by(|a, b| b.value.total_cmp(&a.value));
    options
}
