//! One hand with raises, under one vira: learns until both best replies are close.

use super::builder::{ceilings, grow};
use super::holdings::{Holding, Holdings, MOST_STRENGTHS, orders, place, ways, without};
use super::memory::{Lanes, Sheet};
use super::outcome::Outcome;
use super::pass::{Passes, Start, passes};
use super::regret::{Discount, Mode};
use super::tree::{LANES, Node, Tree};
use super::walk::Pass;
use crate::game::matches::Score;
use crate::runner::pool::Pool;
use crate::truco::analysis::solve::bounds::{Bounds, FOLLOWER, LEADER, Prizes, Value};
use crate::truco::analysis::solve::viras::Vira;
use crate::truco::rules::{HAND_SIZE, Rules, Variant};
use crate::{Engine, Error};

/// The rounds before the first bounds, where no earlier hand tells how many it takes.
const FIRST_ROUNDS: u32 = 16;
/// A game that resumes from another is discounted as if it had come no further than this round.
const RESUMED_ROUND: u32 = 35;
/// Single precision cannot close every gap. The bounds hold wherever the work stops.
const MOST_ROUNDS: u32 = 10_000;
/// More than the error of sums in single precision.
const ROUNDING: f64 = 1e-6;

/// It can go on to any other vira of its deck, and to any score that it [`Solver::suits`]. What it has
/// learned then saves most of the work.
pub(super) struct Solver {
    pub holdings: Holdings,
    pub tree: Tree,
    pub outcomes: Vec<Outcome>,
    pub sheet: Sheet,
    /// The cards of each strength, under the vira that was last solved.
    pub counts: Vec<u8>,
    ceilings: [u32; 2],
    passes: Box<dyn Passes>,
    round: u32,
    /// How many rounds the last hand took, if it resumed from another.
    usual_rounds: Option<u32>,
}

/// Where the leader's values are taken.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Dealt,
    Raised,
    /// Each lane has the lead of that strength.
    Led,
}

impl Solver {
    /// `score` has the leader's points first, and no side at the brink.
    pub fn new(rules: &Rules, score: Score, vira: &Vira, engine: Engine) -> Result<Solver, Error> {
        let holdings = Holdings::new(vira.cards.len());
        let ceilings = ceilings(rules.variant, score);
        let (tree, outcomes) = grow(rules, ceilings, vira, &holdings);
        let sheet = Sheet::new(&tree)?;
        Ok(Solver {
            holdings,
            tree,
            outcomes,
            sheet,
            counts: vira.counts(),
            ceilings,
            passes: passes(engine),
            round: 0,
            usual_rounds: None,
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
        [low, prizes, high]: &[Prizes; 3],
        gap: f64,
        pool: &Pool,
    ) -> Result<Value, Error> {
        let estimate = self.learn_until(vira, prizes, gap, pool)?.middle();
        if !(low.are_in_order() && high.are_in_order()) {
            return Ok(Value { estimate, bounds: Bounds::UNKNOWN });
        }
        let Bounds { low, high } = self.best_replies(low, high, pool);
        Ok(Value { estimate, bounds: Bounds { low: low - ROUNDING, high: high + ROUNDING } })
    }

    /// Until the best replies are within `gap` of each other.
    pub fn learn_until(
        &mut self,
        vira: &Vira,
        prizes: &Prizes,
        gap: f64,
        pool: &Pool,
    ) -> Result<Bounds, Error> {
        let steps = steps(self.ceilings);
        let resumes = self.round > 0;
        if resumes {
            self.sheet.resume(pool);
            self.round = self.round.min(RESUMED_ROUND);
        }
        self.counts = vira.counts();
        let mut next_check =
            self.usual_rounds.map_or(FIRST_ROUNDS, |rounds| (rounds * 3 / 4).max(6));
        let mut steps_done = 0;
        let mut rounds = 0;
        loop {
            while rounds < next_check {
                pool.go_on()?;
                self.learn(prizes, pool);
                rounds += 1;
            }
            let bounds = self.best_replies(prizes, prizes, pool);
            let is_solved = bounds.gap() <= gap || rounds >= MOST_ROUNDS;
            // The gap shrinks about as the square of the rounds.
            let share = if is_solved { 1.0 } else { (gap / bounds.gap()).sqrt() };
            let advance = ((steps as f64 * share) as u64).saturating_sub(steps_done);
            pool.watch.advance(advance);
            steps_done += advance;
            if is_solved {
                self.usual_rounds = resumes.then_some(rounds);
                return Ok(bounds);
            }
            let more = f64::from(rounds) * (1.0 / share - 1.0).min(1.0);
            next_check = rounds + (more as u32).max(4);
        }
    }

    /// What a `hand` is worth to the follower, at its best against the leader's strategy.
    pub fn value_for_follower(&mut self, hand: &Holding, prizes: &Prizes, pool: &Pool) -> f64 {
        1.0 - self.values(FOLLOWER, Mode::BestReply, Stage::Dealt, prizes, pool)[place(hand)][0]
    }

    /// The same for the leader, if it leads each of its cards, and if it raises first.
    pub fn first_moves(&mut self, hand: &Holding, prizes: &Prizes, pool: &Pool) -> (Vec<f64>, f64) {
        let led = self.values(LEADER, Mode::BestReply, Stage::Led, prizes, pool);
        let lead = |&card: &usize| led[place(&without(hand, card).expect("it is held"))][card];
        let raised = self.values(LEADER, Mode::BestReply, Stage::Raised, prizes, pool);
        (hand.iter().map(lead).collect(), raised[place(hand)][0])
    }

    fn learn(&mut self, prizes: &Prizes, pool: &Pool) {
        self.round += 1;
        for seat in [LEADER, FOLLOWER] {
            self.values(
                seat,
                Mode::Learn(Discount::of_round(self.round)),
                Stage::Dealt,
                prizes,
                pool,
            );
        }
    }

    /// What the leader's strategy is sure of where the hand pays `low`, and the most that the
    /// follower's allows where it pays `high`.
    pub fn best_replies(&mut self, low: &Prizes, high: &Prizes, pool: &Pool) -> Bounds {
        let [low, high] = [(FOLLOWER, low), (LEADER, high)].map(|(seat, prizes)| {
            let values = self.values(seat, Mode::BestReply, Stage::Dealt, prizes, pool);
            let hands = self.holdings.of(HAND_SIZE).iter().zip(values);
            hands.map(|(hand, value)| ways(&self.counts, hand) * value[0]).sum::<f64>()
                / self.hands_beside(0)
        });
        Bounds { low, high }
    }

    /// The leader's chance of the match, by the holding of `seat` and the lane.
    fn values(
        &mut self,
        seat: usize,
        mode: Mode,
        stage: Stage,
        prizes: &Prizes,
        pool: &Pool,
    ) -> Vec<[f64; LANES]> {
        // On this scale all scores look alike, so that what was learned at one fits the next.
        let scale = prizes.spread() * if seat == LEADER { 1.0 } else { -1.0 };
        let pay = |outcome: &Outcome| {
            let mut pay =
                outcome.worth(prizes).map(|worth| ((worth - prizes.drawn) / scale) as f32);
            if seat == FOLLOWER {
                pay.reverse();
            }
            pay
        };
        let unit = scale / self.hands_beside(HAND_SIZE);
        let pass = Pass {
            seat,
            mode,
            pay: self.outcomes.iter().map(pay).collect(),
            holdings: &self.holdings,
            pool,
        };
        let mut start = start(&self.tree, &mut self.sheet, &self.holdings, &self.counts);
        let Node::Choice(offer) = start.node else { unreachable!("the leader may raise") };
        match stage {
            Stage::Dealt => {}
            Stage::Raised => start.node = &offer.options[1],
            Stage::Led => start = after_each_lead(start),
        }
        let values = pool.install(|| self.passes.values(&pass, start));
        values
            .iter()
            .map(|lanes| lanes.0.map(|value| prizes.drawn + unit * f64::from(value)))
            .collect()
    }

    /// How many hands the deck has, beside so many `cards`.
    fn hands_beside(&self, cards: usize) -> f64 {
        let left = f64::from(self.counts.iter().sum::<u8>()) - cards as f64;
        left * (left - 1.0) * (left - 2.0) / 6.0
    }
}

/// About how much work a hand takes, for the progress bar.
pub(super) fn steps([own, other]: [u32; 2]) -> u64 {
    u64::from(own * other).pow(2)
}

fn start<'a>(
    tree: &'a Tree,
    sheet: &'a mut Sheet,
    holdings: &Holdings,
    counts: &[u8],
) -> Start<'a> {
    let mut left = [Lanes([0.0; LANES]); MOST_STRENGTHS];
    for (left, &count) in left.iter_mut().zip(counts) {
        *left = Lanes([count.into(); LANES]);
    }
    // A pass counts cards one at a time, and would meet equal ones in every order.
    let reach = holdings.of(HAND_SIZE).iter().map(|hand| Lanes([1.0 / orders(hand) as f32; LANES]));
    Start { tree, node: &tree.root, sheet, left, reach: reach.collect(), held: HAND_SIZE }
}

/// The first batch is that of a lead with no raise before it.
fn after_each_lead(mut dealt: Start) -> Start {
    let batch = &dealt.tree.batches[0];
    for (lane, &[_, card]) in batch.sources.iter().enumerate() {
        dealt.left[card].0[lane] -= 1.0;
    }
    Start {
        tree: &batch.tree,
        node: &batch.tree.root,
        sheet: &mut dealt.sheet.batches[0],
        held: HAND_SIZE - 1,
        ..dealt
    }
}
