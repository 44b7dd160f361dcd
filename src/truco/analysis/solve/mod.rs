//! Perfect play for two, by counterfactual regret minimisation. docs/solving.md has the method.
//!
//! There are two solvers: `brink` for hands that allow no raise, and `raises` for the rest. Both count
//! cards as `hands` does, and take their payoffs from the values of later scores, in `scores`. Both
//! prove bounds by best responses, whose gap is the exploitability of the pair of strategies.

mod answer;
mod brink;
mod hands;
mod perfect;
pub(crate) mod raises;
mod scores;

use brink::RuleOfThumb;
pub(crate) use perfect::PerfectPlay;
use raises::habits::Habits;
pub(crate) use scores::Chances;
use scores::Value;

use crate::game::{Score, seat_at_table};
use crate::runner::pool::Pool;
use crate::truco::rules::{Action, HAND_SIZE, Hand, HandKind, Iron, Rules, Variant, blind_hand};
use crate::{Error, Seat, require};

/// The two seats, as indices.
const LEADER: usize = 0;
const FOLLOWER: usize = 1;

/// A table, and perhaps a seat and its cards, to be solved.
#[derive(Clone)]
pub(crate) struct Problem {
    /// Its score has the asker's side first. A match without one stands for all scores.
    pub rules: Rules,
    pub seat: Option<Seat>,
    pub hand: Option<Hand>,
    /// The exploitability at which a hand with raises counts as solved, if that was given.
    pub gap: Option<f64>,
    /// Whether the later scores are solved too, rather than taken as shipped.
    pub is_afresh: bool,
}

impl Problem {
    fn is_whole_table(&self) -> bool {
        self.rules.is_match && self.rules.score.is_none()
    }

    /// Whether a vira or a hand is given.
    fn has_cards(&self) -> bool {
        self.rules.vira.is_some() || self.hand.is_some()
    }

    /// The seats that are answered for.
    fn seats(&self) -> impl Iterator<Item = Seat> {
        let only = self.seat.or((!self.is_whole_table()).then_some(Seat::FIRST));
        Seat::all(2).filter(move |&seat| only.is_none_or(|only| only == seat))
    }

    fn check(&self) -> Result<(), Error> {
        let Rules { players, variant, vira, score, is_match, house, .. } = self.rules;
        require!(players == 2, "players"; "solve is for two players, not {players}, since partners cannot see each other's cards; for pairs, use 'simstats advise truco'");
        Rules { vira: None, ..self.rules.clone() }.check()?;
        let hands = Vec::from_iter(self.hand);
        Rules { vira, hands, variant, ..Rules::new(2).deck(house.deck) }.check()?;
        let kind = score.map(|score| HandKind::at(score, variant));
        seat_at_table(self.seat.map_or(1, Seat::number), players)?;
        let Some(hand) = self.hand else { return Ok(()) };
        require!(
            hand.len() == HAND_SIZE,
            "solve needs all three cards in {--hand}, not {cards}; later in a hand, use 'simstats advise truco'",
            cards = hand.len()
        );
        require!(vira.is_some() || variant == Variant::Mineiro, "{--hand} needs {--vira}");
        let is_blind = is_match && kind == Some(HandKind::Iron) && house.iron == Iron::Blind;
        if is_blind { Err(blind_hand()) } else { Ok(()) }
    }
}

fn allows_raises(rules: &Rules) -> bool {
    rules.score.is_some_and(|score| HandKind::at(score, rules.variant) == HandKind::Ordinary)
}

/// The answer of `solve`.
pub(crate) struct Solution {
    problem: Problem,
    /// There is always one, and those at the brink come first.
    findings: Vec<Finding>,
}

pub(crate) fn solve(problem: &Problem, pool: &Pool) -> Result<Solution, Error> {
    problem.check()?;
    let mut findings = Vec::new();
    if !allows_raises(&problem.rules) {
        findings = brink::findings(problem, pool)?;
    }
    // With given cards, a whole table would need each of the other scores to be solved.
    if allows_raises(&problem.rules) || (problem.is_whole_table() && !problem.has_cards()) {
        findings.extend(raises::findings(problem, pool)?);
    }
    Ok(Solution { problem: problem.clone(), findings })
}

/// The result for one score and seat.
struct Finding {
    /// The score, the asker's points first.
    score: Option<Score>,
    seat: Seat,
    win: Value,
    /// Whether the bounds of `win` hold. They do not where other rules' values stood in for later
    /// scores.
    is_proven: bool,
    /// How the side that is alone at the brink decides.
    decisions: Option<RuleOfThumb>,
    /// How the asker bets, where a raise is allowed and the hand was solved.
    habits: Option<Habits>,
    /// The asker's options with the given hand, the best first.
    options: Vec<Weighed>,
    /// The same for its first card, if it leads and no raise is allowed.
    leads: Vec<Weighed>,
}

/// An option, and what perfect play makes of it.
#[derive(Clone, Copy)]
struct Weighed {
    action: Action,
    value: f64,
    /// How often it is taken. Equal cards share that evenly.
    frequency: f64,
}

impl Finding {
    fn new(score: Option<Score>, seat: Seat, of_leader: Value) -> Finding {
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

fn best_first(mut options: Vec<Weighed>) -> Vec<Weighed> {
    options.sort_by(|a, b| b.value.total_cmp(&a.value));
    options
}
