//! Perfect play of two-player truco, by counterfactual regret minimisation (CFR). docs/solving.md
//! has the method.
//!
//! There are two solvers: `brink` for hands that allow no raise, and `raises` for the rest. Both
//! count deals with `hands`, and take their payoffs from the chances of winning the match at later
//! scores, in `scores`. Both prove bounds by best responses, whose gap is the exploitability of the
//! pair of strategies. `answer` words the result of the `solve` command, and [`PerfectPlay`] gives
//! the strategies to the advice.
//!
//! Throughout, the *leader* plays the first card of a hand and the *follower* plays second. A
//! *value* is a chance of winning, and a *holding* is the strengths of a seat's cards. A side is at
//! the *brink* at 11 points (10 in Mineiro), where nobody may raise.

mod answer;
mod brink;
mod hands;
mod raises;
mod scores;

use brink::*;
use hands::*;
pub use raises::*;
pub use scores::*;
use simstats_core::{Pool, Result, Score, Seat, require, seat_at_table, sort_by};
use simstats_truco::players::{Mix, Policy, thrifty};
use simstats_truco::rules::{Action, Card, HAND_SIZE, Hand, Rules, Variant, View, blind_hand};
use simstats_truco::search::Payoffs;

/// The index of the seat that plays the first card of a hand.
const LEADER: usize = 0;
/// The index of the seat that plays last in the first trick.
const FOLLOWER: usize = 1;

/// The input of [`solve`]: the rules, and perhaps a seat and its cards.
#[derive(Clone)]
pub struct Problem {
    /// The rules. Their score has the user's side first, and a match with no score stands for all
    /// scores.
    pub rules: Rules,
    pub seat: Option<Seat>,
    pub hand: Option<Hand>,
    /// The exploitability at which a hand with raises counts as solved, if one was asked for.
    pub gap: Option<f64>,
    /// Whether the later scores are solved too, instead of using their precomputed results.
    pub is_afresh: bool,
}

impl Problem {
    /// Whether every score of a match is asked for.
    fn is_whole_table(&self) -> bool {
        self.rules.is_match && self.rules.score.is_none()
    }

    /// Whether the user gave a vira (turned-up card) or a hand.
    fn has_cards(&self) -> bool {
        self.rules.vira.is_some() || self.hand.is_some()
    }

    /// The seats that the solution covers.
    fn seats(&self) -> impl Iterator<Item = Seat> {
        let only = self.seat.or((!self.is_whole_table()).then_some(Seat::FIRST));
        Seat::all(2).filter(move |&seat| only.is_none_or(|only| only == seat))
    }

    fn check(&self) -> Result {
        let Rules { players, variant, vira, .. } = self.rules;
        require!(players == 2, "players"; "solve is for two players, not {players}, since partners cannot see each other's cards; for pairs, use 'simstats advise truco'");
        self.rules.check_with(Vec::from_iter(self.hand))?;
        seat_at_table(self.seat.map_or(1, Seat::number), players)?;
        let Some(hand) = self.hand else { return Ok(()) };
        let cards = hand.len();
        require!(
            cards == HAND_SIZE,
            "solve needs all three cards in {--hand}, not {cards}; later in a hand, use 'simstats advise truco'"
        );
        require!(vira.is_some() || variant == Variant::Mineiro, "{--hand} needs {--vira}");
        if self.rules.is_blind() { Err(blind_hand()) } else { Ok(()) }
    }
}

/// The result of [`solve`].
pub struct Solution {
    problem: Problem,
    /// The result for each score and seat: at least one, with the scores that allow no raise first.
    findings: Vec<Finding>,
}

/// Checks a problem, and solves it with whichever solvers its scores need.
pub fn solve(problem: &Problem, pool: &Pool) -> Result<Solution> {
    problem.check()?;
    let has_raises = allows_raises(&problem.rules);
    let mut findings = if has_raises { Vec::new() } else { brink::findings(problem, pool)? };
    // With given cards, skip the scores that allow a raise: each would have to be solved anew.
    if has_raises || (problem.is_whole_table() && !problem.has_cards()) {
        findings.extend(raises::findings(problem, pool)?);
    }
    Ok(Solution { problem: problem.clone(), findings })
}

/// One seat's solved chance of winning at one score, and how to play there.
struct Finding {
    /// The score, the user's points first.
    score: Option<Score>,
    seat: Seat,
    /// The seat's chance of winning the match, or its share of the points of a single hand.
    win: Value,
    /// Whether the bounds of `win` hold. They do not if later scores were valued under other house
    /// rules.
    is_proven: bool,
    /// Which hands to play and which to concede, if one side has that choice at this score.
    rule: Option<RuleOfThumb>,
    /// How often the seat raises, bluffs and accepts, if a raise is allowed and the hand was
    /// solved.
    stats: Option<BettingStats>,
    /// The seat's possible first actions with the given cards, the best first.
    options: Vec<ActionValue>,
    /// Each card as the first of the hand, the best first, if the seat plays first and no raise is
    /// allowed.
    leads: Vec<ActionValue>,
}

/// An action, with the chance of winning after it and how often perfect play takes it.
#[derive(Clone, Copy)]
struct ActionValue {
    action: Action,
    value: f64,
    /// The probability that the action is taken. Cards of equal strength share theirs evenly.
    frequency: f64,
}

impl Finding {
    fn new(score: Option<Score>, seat: Seat, of_leader: Value) -> Finding {
        let win = if seat == Seat::FIRST { of_leader } else { of_leader.reversed() };
        let (options, leads) = (Vec::new(), Vec::new());
        Finding { score, seat, win, is_proven: true, rule: None, stats: None, options, leads }
    }
}

fn best_first(mut options: Vec<ActionValue>) -> Vec<ActionValue> {
    sort_by(&mut options, |a, b| b.value.total_cmp(&a.value));
    options
}

/// Both seats' solved strategies, as the probability of each action under a turned-up card.
type Equilibrium = Box<dyn Fn(&Vira, &View) -> Mix + Send + Sync>;

/// The equilibrium of one hand, from whichever solver suits it.
pub struct PerfectPlay {
    /// The rules that the hand was solved for, including the score and the turned-up card.
    rules: Rules,
    /// In a match, the chance of winning it from each score, as the solution assumes it.
    pub equities: Option<Equities>,
    equilibrium: Equilibrium,
}

impl PerfectPlay {
    /// Solves the hand at the score and under the vira (turned-up card) of `rules`, for two players
    /// who see their cards. Seat 1 plays first. What still holds of the `last` solution is reused.
    pub fn new(rules: &Rules, last: Option<PerfectPlay>, pool: &Pool) -> Result<Self> {
        // The turned-up card's suit makes no difference.
        let key = |it: &Rules| (it.variant, it.house, it.score, it.vira.map(Card::rank));
        let known = match last {
            Some(last) if key(&last.rules) == key(rules) => return Ok(last),
            last => last.and_then(|last| last.equities),
        };
        let equities =
            rules.score.map(|at| Equities::nearest(rules, at, known, pool)).transpose()?;
        let equilibrium: Equilibrium = match rules.score.zip(equities.as_ref()) {
            Some((score, equities)) if allows_raises(rules) => {
                let vira = &Vira::new(rules.vira, rules.house.deck);
                pool.watch.expect_steps(steps(ceilings(rules.variant, score)));
                let mut solver = RaiseSolver::new(rules, score, vira, DEFAULT_GAP)?;
                solver.learn(vira, &equities.payoffs(score)[1], pool)?;
                Box::new(move |vira, view| RaisePolicy { solver: &solver, vira }.mix(view))
            }
            _ => brink::equilibrium(rules, equities.as_ref(), pool)?,
        };
        Ok(PerfectPlay { rules: rules.clone(), equities, equilibrium })
    }

    /// The policy of both seats, for a hand whose turned-up card is `vira`.
    pub fn policy(&self, vira: Option<Card>) -> Box<Policy<'_>> {
        let vira = Vira::new(vira, self.rules.house.deck);
        Box::new(move |view| (self.equilibrium)(&vira, view))
    }
}

/// [`LEADER`] if the seat of `view` plays first in this hand, and else [`FOLLOWER`].
#[inline]
fn role(view: &View) -> usize {
    usize::from(view.seat() != view.leader())
}

/// The card that the simple strategy `thrifty` plays from the seat of `view`.
#[inline]
fn thrifty_card(view: &View) -> Action {
    Action::Play(view.hand()[thrifty(view.board, view.hand())])
}
