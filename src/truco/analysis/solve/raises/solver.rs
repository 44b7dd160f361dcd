//! One hand with raises, under one vira: learns until both best responses are close.

use crate::game::Score;
use crate::runner::pool::Pool;
use crate::truco::analysis::solve::hands::{
    Holding, Holdings, Vira, hands_beside, place, ways, without,
};
use crate::truco::analysis::solve::raises::cfr::{
    Discount, Mode, RegretTable, Stage, Traversal, Traverser, traverser,
};
use crate::truco::analysis::solve::raises::tree::{LANES, Outcome, Tree, ceilings, grow};
use crate::truco::analysis::solve::scores::{Bounds, Payoffs, Value};
use crate::truco::analysis::solve::{FOLLOWER, LEADER};
use crate::truco::rules::{HAND_SIZE, Rules, Variant};
use crate::{Engine, Error};

/// The iterations before the first bounds, where no earlier hand tells how many it takes.
const FIRST_ITERATIONS: u32 = 16;
/// A game that resumes from another is discounted as if it had come no further than this iteration.
const RESUMED_ITERATION: u32 = 35;
/// Single precision cannot close every gap. The bounds hold wherever the work stops.
const MOST_ITERATIONS: u32 = 10_000;
/// More than the error of sums in single precision.
const ROUNDING: f64 = 1e-6;

/// The solver of a hand with raises. It can go on to any other vira of its deck, and to any score that
/// it [`RaiseSolver::suits`]. What it has learned then saves most of the work.
pub(crate) struct RaiseSolver {
    pub(super) holdings: Holdings,
    pub(super) tree: Tree,
    pub(super) outcomes: Vec<Outcome>,
    pub(super) table: RegretTable,
    /// The cards of each strength, and the payoffs, of the hand that was last solved.
    pub(super) counts: Vec<u8>,
    pub(super) payoffs: Payoffs,
    ceilings: [u32; 2],
    traverser: Box<dyn Traverser>,
    iteration: u32,
    /// How many iterations the last hand took, if it resumed from another.
    usual_iterations: Option<u32>,
}

impl RaiseSolver {
    /// `score` has the leader's points first, and no side at the brink.
    pub fn new(rules: &Rules, score: Score, vira: &Vira, engine: Engine) -> Result<Self, Error> {
        let holdings = Holdings::new(vira.cards.len());
        let ceilings = ceilings(rules.variant, score);
        let (tree, outcomes) = grow(rules, ceilings, vira, &holdings);
        Ok(RaiseSolver {
            table: RegretTable::new(&tree)?,
            holdings,
            tree,
            outcomes,
            payoffs: Payoffs::default(),
            counts: vira.counts(),
            ceilings,
            traverser: traverser(engine),
            iteration: 0,
            usual_iterations: None,
        })
    }

    pub fn suits(&self, variant: Variant, score: Score) -> bool {
        self.ceilings == ceilings(variant, score)
    }

    /// The leader's value, given the least, the estimated and the most that the hand pays. Its own
    /// doubt is within `gap`. The work counts as [`steps`] of progress.
    pub fn solve(
        &mut self,
        vira: &Vira,
        [low, payoffs, high]: &[Payoffs; 3],
        gap: f64,
        pool: &Pool,
    ) -> Result<Value, Error> {
        let estimate = self.learn_until(vira, payoffs, gap, pool)?.middle();
        if !(low.are_in_order() && high.are_in_order()) {
            return Ok(Value { estimate, bounds: Bounds::UNKNOWN });
        }
        let Bounds { low, high } = self.best_responses(low, high, pool);
        Ok(Value { estimate, bounds: Bounds { low: low - ROUNDING, high: high + ROUNDING } })
    }

    /// Learns until the exploitability, the gap between the best responses, is within `gap`.
    pub fn learn_until(
        &mut self,
        vira: &Vira,
        payoffs: &Payoffs,
        gap: f64,
        pool: &Pool,
    ) -> Result<Bounds, Error> {
        let resumes = self.iteration > 0;
        if resumes {
            self.table.resume(pool);
            self.iteration = self.iteration.min(RESUMED_ITERATION);
        }
        (self.counts, self.payoffs) = (vira.counts(), *payoffs);
        let mut next_check =
            self.usual_iterations.map_or(FIRST_ITERATIONS, |it| (it * 3 / 4).max(6));
        let (mut iterations, mut steps_done) = (0, 0);
        loop {
            while iterations < next_check {
                pool.go_on()?;
                self.iteration += 1;
                let mode = Mode::Learn(Discount::of_iteration(self.iteration));
                for seat in [LEADER, FOLLOWER] {
                    self.values(seat, mode, Stage::Dealt, *payoffs, pool);
                }
                iterations += 1;
            }
            let bounds = self.best_responses(payoffs, payoffs, pool);
            let is_solved = bounds.gap() <= gap || iterations >= MOST_ITERATIONS;
            // The gap shrinks about as the square of the iterations.
            let share = if is_solved { 1.0 } else { (gap / bounds.gap()).sqrt() };
            let advance = ((steps(self.ceilings) as f64 * share) as u64).saturating_sub(steps_done);
            pool.watch.advance(advance);
            steps_done += advance;
            if is_solved {
                self.usual_iterations = resumes.then_some(iterations);
                return Ok(bounds);
            }
            let more = f64::from(iterations) * (1.0 / share - 1.0).min(1.0);
            next_check = iterations + (more as u32).max(4);
        }
    }

    /// The value of a `hand` to the follower, at its best against the leader's strategy.
    pub fn value_for_follower(&mut self, hand: &Holding, pool: &Pool) -> f64 {
        let values = self.values(FOLLOWER, Mode::BestResponse, Stage::Dealt, self.payoffs, pool);
        1.0 - values[place(hand)][0]
    }

    /// The values of a `hand` to the leader: if it leads each of its cards, and if it raises first.
    pub fn first_moves(&mut self, hand: &Holding, pool: &Pool) -> (Vec<f64>, f64) {
        let [led, raised] = [Stage::Led, Stage::Raised]
            .map(|stage| self.values(LEADER, Mode::BestResponse, stage, self.payoffs, pool));
        let lead = |&card: &usize| led[place(&without(hand, card).expect("it is held"))][card];
        (hand.iter().map(lead).collect(), raised[place(hand)][0])
    }

    /// The value that the leader's strategy is sure of where the hand pays `low`, and the most that the
    /// follower's allows where it pays `high`.
    pub fn best_responses(&mut self, low: &Payoffs, high: &Payoffs, pool: &Pool) -> Bounds {
        let [low, high] = [(FOLLOWER, low), (LEADER, high)].map(|(seat, payoffs)| {
            let values = self.values(seat, Mode::BestResponse, Stage::Dealt, *payoffs, pool);
            let hands = self.holdings.of(HAND_SIZE).iter().zip(values);
            hands.map(|(hand, value)| ways(&self.counts, hand) * value[0]).sum::<f64>()
                / hands_beside(&self.counts, 0)
        });
        Bounds { low, high }
    }

    /// The leader's chance of the match, by the holding of `seat` and the lane.
    fn values(
        &mut self,
        seat: usize,
        mode: Mode,
        stage: Stage,
        payoffs: Payoffs,
        pool: &Pool,
    ) -> Vec<[f64; LANES]> {
        // On this scale all scores look alike, so that what was learned at one fits the next.
        let scale = payoffs.spread() * if seat == LEADER { 1.0 } else { -1.0 };
        let pay = |outcome: &Outcome| {
            let [higher, equal, lower] =
                outcome.worth(&payoffs).map(|it| ((it - payoffs.drawn) / scale) as f32);
            if seat == LEADER { [higher, equal, lower] } else { [lower, equal, higher] }
        };
        let pay = self.outcomes.iter().map(pay).collect();
        let Self { holdings, counts, tree, table, traverser, .. } = self;
        let traversal = Traversal { seat, mode, stage, counts, pay, holdings, pool };
        let values = pool.install(|| traverser.values(&traversal, tree, table));
        let unit = scale / hands_beside(&self.counts, HAND_SIZE);
        let chance = |value: f32| payoffs.drawn + unit * f64::from(value);
        values.iter().map(|lanes| lanes.0.map(chance)).collect()
    }
}

/// About how much work a hand with these [`ceilings`] takes, for the progress bar.
pub(crate) fn steps([own, other]: [u32; 2]) -> u64 {
    u64::from(own * other).pow(2)
}
