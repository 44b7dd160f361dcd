//! Learning by self-play: a policy gradient, and the Adam optimiser that follows it.
//!
//! At each decision the other actions are played out on the true deal, with the same random
//! numbers. The differences in reward are the advantages. An entropy bonus and a KL penalty
//! regularise them.

use std::f32::consts::LN_2;

use arrayvec::ArrayVec;
use fearless_simd::Simd;
use simstats_core::{
    ActiveRows, DOUBLING, Dice, Key, MAX_OPTIONS, Network, ROWS, Scores, Seat, Sums, UNITS,
    VectorSums, odds,
};

/// The probability from which an alternative action is always played out. A rarer one is played out
/// at random, in proportion to its probability.
const ALWAYS_TRIED: f32 = 0.2;
/// The share of a run's steps over which the saved weights are averaged, roughly.
const AVERAGED: f32 = 0.03;
/// The steps between two updates of the network that the KL penalty is measured from.
const STEPS_PER_ANCHOR: u64 = 50;

/// The hyperparameters of a training run.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    pub steps: u64,
    pub games_per_step: u64,
    /// The learning rate of the first step. It falls linearly to almost nothing.
    pub rate: f32,
    /// The entropy bonus at the first and at the last step, in units of [`Episode::reward_scale`].
    pub entropy_bonus: [f32; 2],
    /// The weight of the penalty on the KL divergence from the averaged network. It stops bluffing
    /// and the answers to it from chasing each other in cycles. A large entropy bonus does that
    /// too, but at the price of blunders.
    pub kl_penalty: f32,
    /// The schedule of an exploiter that learns alongside, and is the opponent in three games of
    /// four. Its two seats agree on new conventions, which self-play alone never guards against.
    pub exploiter: Option<&'static Schedule>,
}

/// One game in progress, as the trainer steps it. It stops only where the network has a choice:
/// forced moves and simple strategies play themselves. A clone draws the same random numbers.
pub(super) trait Episode: Clone {
    /// The rules and the seating of a game.
    type Table;

    /// Deals a game, and plays on to its first decision.
    fn deal(table: &Self::Table, dice: Dice) -> Self;

    /// The seat that must choose, or `None` once the game is over.
    fn to_choose(&self) -> Option<Seat>;

    /// The network's output (a logit) for each legal action.
    fn scores(&self, sums: impl Sums) -> Scores;

    /// The index of the action to take, given the network's `scores` for the legal actions.
    fn pick(&self, scores: &[i32]) -> usize;

    /// Takes the legal action at index `option`, and plays on to the next decision.
    fn take(&mut self, option: usize);

    /// Gives the optimiser the gradient of the network's output for each legal action.
    fn backpropagate(&self, gradients: &[f32], adam: &mut Adam);

    /// The reward of the side of `seat` in a finished game: its share of the win, or its chance of
    /// winning the match.
    fn reward(&self, seat: Seat) -> f32;

    /// The difference in reward between an ordinary win and an ordinary loss.
    fn reward_scale(&self) -> f32;

    /// A multiplier for this decision, applied to the entropy bonus that the schedule ends at.
    fn entropy_scale(&self) -> f32 {
        1.0
    }
}

/// A [`SelfPlay`] as a trait object, which hides its game and its SIMD instruction set.
pub(super) trait Trainer {
    /// Trains a network from `start`. It plays both sides, unless a `rival` plays the other.
    fn learn(&self, start: &Network, rival: Option<&Network>, seed: u64) -> Network;

    /// The mean reward of `network` against `rival`, and its standard error. Each deal is played
    /// from both sides.
    fn measure(&self, network: &Network, rival: &Network, deals: u64, seed: u64) -> [f64; 2];
}

/// Trains a network by self-play at the game `E`, with the SIMD instruction set `S`.
pub(super) struct SelfPlay<S: Simd, E: Episode> {
    pub simd: S,
    /// Picks the rules and the seating of each game at random.
    pub tables: fn(&mut Dice) -> E::Table,
    pub schedule: Schedule,
}

/// A network in training.
struct Learner {
    adam: Adam,
    schedule: Schedule,
    /// The averaged network that the KL penalty is measured from.
    anchor: Network,
    /// How far this step's entropy bonus is above the final one.
    extra_bonus: f32,
}

/// A choice that a network made, and the game just before it.
struct Decision<E> {
    before: E,
    seat: Seat,
    scores: Scores,
    taken: usize,
}

/// The decisions of one game, in order.
type History<E> = Vec<Decision<E>>;

impl<S: Simd, E: Episode> Trainer for SelfPlay<S, E> {
    fn learn(&self, start: &Network, rival: Option<&Network>, seed: u64) -> Network {
        self.simd.vectorize(
            #[inline(always)]
            || self.take_steps(start, rival, seed),
        )
    }

    fn measure(&self, network: &Network, rival: &Network, deals: u64, seed: u64) -> [f64; 2] {
        let (mut sum, mut squares) = (0.0, 0.0);
        for number in 1..=deals {
            let game = self.deal(seed, number);
            let end = |side| self.play_out(game.clone(), seated(network, rival, side), None);
            let half = |side: usize| f64::from(end(side).reward(Seat::at(side))) / 2.0;
            let reward = half(0) + half(1);
            sum += reward;
            squares += reward * reward;
        }
        let mean = sum / deals as f64;
        [mean, (f64::max(squares / deals as f64 - mean * mean, 0.0) / deals as f64).sqrt()]
    }
}

impl<S: Simd, E: Episode> SelfPlay<S, E> {
    /// Runs the schedule. Each step plays a batch of games, and then updates the weights once.
    #[inline(always)]
    fn take_steps(&self, start: &Network, rival: Option<&Network>, seed: u64) -> Network {
        let Schedule { steps, games_per_step, exploiter, .. } = self.schedule;
        let mut dice = Dice::new(Key::of_match_hand(seed, 2), 1);
        let (mut learners, blend) = (Vec::new(), (1.0 / (AVERAGED * steps as f32)).min(1.0));
        for &schedule in [&self.schedule].into_iter().chain(exploiter) {
            let (adam, anchor) = (Adam::new(start, &mut dice), start.clone());
            learners.push(Learner { adam, schedule, anchor, extra_bonus: 0.0 });
        }
        let (mut history, mut gradients) = (History::new(), Vec::new());
        for step in 0..steps {
            let left = 1.0 - step as f32 / steps as f32;
            for learner in &mut learners {
                let [first, last] = learner.schedule.entropy_bonus;
                learner.extra_bonus = (first - last) * left * left * left;
                if step % STEPS_PER_ANCHOR == 0 {
                    learner.anchor = learner.adam.averaged();
                }
            }
            for game in 1..=games_per_step {
                let number = step * games_per_step + game;
                let side = (number % 2) as usize;
                let other = if 4 * game > games_per_step { learners.len() - 1 } else { 0 };
                let opponent = rival.unwrap_or(&learners[other].adam.network);
                let sides = seated(&learners[0].adam.network, opponent, side);
                let end = self.play_out(self.deal(seed, number), sides, Some(&mut history));
                let is_own = |it: &Decision<E>| it.seat.side() == side;
                for decision in history.drain(..).filter(|it| rival.is_none() || is_own(it)) {
                    let owner = if is_own(&decision) { 0 } else { other };
                    let found = self.gradient(&decision, &end, &learners[owner], sides, &mut dice);
                    gradients.extend(found.map(|it| (decision.before, owner, it)));
                }
                for (game, owner, gradient) in gradients.drain(..) {
                    game.backpropagate(&gradient, &mut learners[owner].adam);
                }
            }
            for Learner { adam, schedule, .. } in &mut learners {
                adam.step(schedule.rate * (left + 0.01), blend);
            }
        }
        learners[0].adam.averaged()
    }

    /// The policy gradient of each score of one decision, in a game that came to this `end`. There
    /// is none if no other action was played out. The `dice` decide which rare ones are.
    #[inline(always)]
    fn gradient(
        &self,
        decision: &Decision<E>,
        end: &E,
        learner: &Learner,
        sides: [&Network; 2],
        dice: &mut Dice,
    ) -> Option<ArrayVec<f32, MAX_OPTIONS>> {
        let Decision { before, seat, scores, taken } = decision;
        let Schedule { entropy_bonus: [_, final_bonus], kl_penalty, .. } = learner.schedule;
        let entropy_bonus = final_bonus * before.entropy_scale() + learner.extra_bonus;
        let total = odds(scores).sum::<u32>() as f32;
        let scale = before.reward_scale();
        let mut gradients = [0.0; MAX_OPTIONS];
        let mut sum = 0.0;
        let mut has_tried = false;
        let mut anchored = None;
        for (option, odds) in odds(scores).enumerate() {
            let chance = odds as f32 / total;
            if option == *taken || dice.fraction() as f32 * ALWAYS_TRIED >= chance {
                continue;
            }
            let mut other = before.clone();
            other.take(option);
            let gain = self.play_out(other, sides, None).reward(*seat) - end.reward(*seat);
            let log_odds =
                |scores: &Scores| LN_2 * (scores[option] - scores[*taken]) as f32 / DOUBLING as f32;
            let mut advantage = gain / scale - entropy_bonus * log_odds(scores);
            if kl_penalty > 0.0 && anchored.is_none() {
                anchored = Some(before.scores(VectorSums::<S>::new(self.simd, &learner.anchor)));
            }
            if let Some(anchored) = &anchored {
                advantage -= kl_penalty * (log_odds(scores) - log_odds(anchored));
            }
            // A game with less at stake weighs less, but only by the square root of its reward
            // scale, or such games would never be learned.
            gradients[option] = chance.max(ALWAYS_TRIED) * advantage * scale.sqrt();
            sum += gradients[option];
            has_tried = true;
        }
        for (gradient, odds) in gradients.iter_mut().zip(odds(scores)) {
            *gradient -= sum * odds as f32 / total;
        }
        has_tried.then(|| gradients.into_iter().take(scores.len()).collect())
    }

    /// Plays a game to its end, with a network for each of the `sides`. Records its decisions in
    /// `log`, if one is given.
    #[inline(never)]
    fn play_out(&self, mut game: E, sides: [&Network; 2], mut log: Option<&mut History<E>>) -> E {
        self.simd.vectorize(
            #[inline(always)]
            || {
                while let Some(seat) = game.to_choose() {
                    let scores = game.scores(VectorSums::<S>::new(self.simd, sides[seat.side()]));
                    let taken = game.pick(&scores);
                    if let Some(log) = &mut log {
                        log.push(Decision { before: game.clone(), seat, scores, taken });
                    }
                    game.take(taken);
                }
                game
            },
        )
    }

    fn deal(&self, seed: u64, number: u64) -> E {
        let table = (self.tables)(&mut Dice::new(Key::of_match_hand(seed, 1), number));
        E::deal(&table, Dice::new(Key::of_games(seed), number))
    }
}

/// The network of each side: `own` on this `side`, and `other` across from it.
#[inline(always)]
fn seated<'a>(own: &'a Network, other: &'a Network, side: usize) -> [&'a Network; 2] {
    if side == 0 { [own, other] } else { [other, own] }
}

/// The integer that stands for 1.0 in the network's fixed-point weights.
const ONE: f32 = 64.0;
const MAX_WEIGHT: f32 = i8::MAX as f32 / ONE;
/// Adam's epsilon. It is large, or rare inputs would learn mostly noise: a gradient of this size
/// moves a weight at only half the rate.
const EPSILON: f32 = 0.02;
/// The decoupled weight decay, as a share of the learning rate.
const WEIGHT_DECAY: f32 = 0.01;

type Units = [f32; UNITS];

/// The gradient of one row of weights, summed over a step.
#[derive(Clone)]
#[repr(align(64))]
struct Gradients(Units);

/// One row of weights at full precision, with the optimiser's state for it.
#[derive(Clone)]
#[repr(align(64))]
struct AdamRow {
    weights: Units,
    /// The moving average of the weights, which is what is saved.
    average: Units,
    /// The moving average of the gradient: Adam's first moment.
    momentum: Units,
    /// The moving average of the gradient's square: Adam's second moment.
    variance: Units,
}

/// A network under training by Adam (Kingma and Ba, 2015). It plays by its rounded weights, so the
/// training is quantisation-aware.
///
/// SIMD lanes never mix and no operation is fused, so every CPU gives identical results.
pub(super) struct Adam {
    pub network: Network,
    rows: Vec<AdamRow>,
    gradients: Vec<Gradients>,
    /// Whether each row of weights was in the starting network, or has had a gradient since.
    is_used: Vec<bool>,
}

impl Adam {
    /// Starts from `start`, with small random weights in the rows that it lacks.
    pub fn new(start: &Network, dice: &mut Dice) -> Adam {
        let mut network = start.clone();
        let all = 0..start.blocks() * ROWS;
        let is_used = Vec::from_iter(all.clone().map(|row| *start.row(row) != [0; UNITS]));
        for row in all.clone().filter(|&row| !is_used[row]) {
            network.set(row, std::array::from_fn(|_| dice.below(17) as i8 - 8));
        }
        let row = |row: usize| {
            let weights = network.row(row).map(|weight| f32::from(weight) / ONE);
            AdamRow { weights, average: weights, momentum: [0.0; UNITS], variance: [1.0; UNITS] }
        };
        let (rows, gradients) =
            (all.clone().map(row).collect(), vec![Gradients([0.0; UNITS]); all.end]);
        Adam { network, rows, gradients, is_used }
    }

    /// Backpropagates through one `block` of the network for these `inputs`, and adds to the step's gradients.
    /// Each of `outputs` is an output row's index and the gradient of its score.
    #[inline(always)]
    pub fn accumulate(&mut self, block: usize, inputs: &ActiveRows, outputs: &[(usize, f32)]) {
        let rows = inputs.0.iter().map(|&row| block * ROWS + usize::from(row));
        let mut sums = [0; UNITS];
        for row in rows.clone() {
            sums.iter_mut().zip(self.network.row(row)).for_each(|(sum, weight)| *sum += weight);
        }
        let mut back = [0.0; UNITS];
        for &(output, delta) in outputs {
            let (output, delta) = (block * ROWS + output, delta / ONE);
            let weights = self.network.row(output);
            for (unit, gradient) in self.gradients[output].0.iter_mut().enumerate() {
                *gradient += delta * f32::from(sums[unit].max(0));
                back[unit] += delta * f32::from(weights[unit] * i16::from(sums[unit] > 0));
            }
            self.is_used[output] = true;
        }
        for row in rows {
            for (gradient, back) in self.gradients[row].0.iter_mut().zip(&back) {
                *gradient += back;
            }
            self.is_used[row] = true;
        }
    }

    /// Updates the weights by the accumulated gradients, and clears those. The averaged weights
    /// move toward the new ones by the share `blend`.
    #[inline(always)]
    pub fn step(&mut self, rate: f32, blend: f32) {
        for index in (0..self.rows.len()).filter(|&index| self.is_used[index]) {
            let row = &mut self.rows[index];
            let gradients = std::mem::replace(&mut self.gradients[index].0, [0.0; UNITS]);
            for (unit, gradient) in gradients.into_iter().enumerate() {
                // The tiny terms keep an idle unit's moments from going subnormal, which is slow.
                row.momentum[unit] += 0.1 * (gradient + 1e-15 - row.momentum[unit]);
                row.variance[unit] += 0.005 * (gradient * gradient + 1e-12 - row.variance[unit]);
                let step = row.momentum[unit] / (row.variance[unit].sqrt() + EPSILON);
                let weight = row.weights[unit] + rate * (step - WEIGHT_DECAY * row.weights[unit]);
                row.weights[unit] = weight.clamp(-MAX_WEIGHT, MAX_WEIGHT);
                row.average[unit] += blend * (row.weights[unit] - row.average[unit]);
            }
            self.network.set(index, rounded(&row.weights));
        }
    }

    /// The network with the averaged weights, without the rows that were never used.
    pub fn averaged(&self) -> Network {
        let mut network = Network::read(&[]).widened(self.network.blocks());
        for index in (0..self.rows.len()).filter(|&index| self.is_used[index]) {
            network.set(index, rounded(&self.rows[index].average));
        }
        network
    }
}

#[inline(always)]
fn rounded(weights: &Units) -> [i8; UNITS] {
    let mut whole = [0; UNITS];
    for (whole, weight) in whole.iter_mut().zip(weights) {
        // Adding 1.5 × 2^23 leaves the nearest whole number in the low bits.
        *whole = (weight * ONE + 12_582_912.0).to_bits() as i8;
    }
    whole
}
