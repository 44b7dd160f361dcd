//! Learning by self-play. At each choice the other options are played out on the true deal, and the
//! scores follow the differences: a policy gradient, with a bonus for keeping options open.

use std::f32::consts::LN_2;

use fearless_simd::Simd;

use crate::Seat;
use crate::network::{DOUBLING, MOST_OPTIONS, Network, Scores, Sums, VectorSums, odds};
use crate::stream::{Dice, Key};
use crate::training::learner::Learner;

/// An option at least this likely is always played out, and a rarer one in proportion.
const ALWAYS_TRIED: f32 = 0.2;
/// The weights that are kept are the mean of about this last share of the steps.
const AVERAGED: f32 = 0.03;
/// The network that pulls is renewed this often.
const STEPS_OF_ANCHOR: u64 = 50;

#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    pub steps: u64,
    pub games_in_step: u64,
    /// How far a step moves a weight at first. It falls evenly to almost nothing.
    pub rate: f32,
    /// The bonus for keeping options open at the start and at the end, as shares of a game's spread.
    pub heat: [f32; 2],
    /// The pull toward the averaged network. It keeps bluffs and answers from chasing each other in
    /// circles, which much heat does too, but at the price of blunders.
    pub pull: f32,
}

pub(crate) struct SelfPlay<'a, S: Simd, P: Practice> {
    pub simd: S,
    pub tables: fn(&mut Dice) -> P::Table,
    pub seed: u64,
    /// Who plays the other side, if the learner does not.
    pub rival: Option<&'a Network>,
}

/// What holds the scores back, as a [`Schedule`] has it at one step.
struct Restraint<'a> {
    cold: f32,
    early_heat: f32,
    pull: f32,
    anchor: &'a Network,
}

/// A choice that the learner made.
struct Decision<P> {
    before: P,
    seat: Seat,
    scores: Scores,
    taken: usize,
}

impl<S: Simd, P: Practice> SelfPlay<'_, S, P> {
    #[inline(always)]
    pub fn learn(&self, start: &Network, schedule: &Schedule) -> Network {
        let Schedule { steps, games_in_step, rate, heat: [hot, cold], pull } = *schedule;
        let mut dice = Dice::new(Key::of_match_hand(self.seed, 2), 1);
        let mut learner = Learner::new(start, &mut dice);
        let mut anchor = start.clone();
        let mut decisions = Vec::new();
        for step in 0..steps {
            let left = 1.0 - step as f32 / steps as f32;
            let early_heat = (hot - cold) * left * left * left;
            if step % STEPS_OF_ANCHOR == 0 {
                anchor = learner.result();
            }
            let restraint = Restraint { cold, early_heat, pull, anchor: &anchor };
            for number in step * games_in_step + 1..=(step + 1) * games_in_step {
                let side = (number % 2) as usize;
                let networks = self.seated(&learner.network, side);
                let end = self.finish(self.deal(number), networks, Some(&mut decisions));
                for decision in decisions.drain(..) {
                    if self.rival.is_none() || decision.seat.side() == side {
                        self.study(&decision, &end, &restraint, &mut learner, &mut dice);
                    }
                }
            }
            learner.step(rate * (left + 0.01), (1.0 / (AVERAGED * steps as f32)).min(1.0));
        }
        learner.result()
    }

    /// The mean worth of so many deals to `network`, which plays each from both sides, and its
    /// standard error.
    #[inline(always)]
    pub fn measure(&self, network: &Network, deals: u64) -> [f64; 2] {
        let mut sum = 0.0;
        let mut squares = 0.0;
        for number in 1..=deals {
            let game = self.deal(number);
            let mut worth = 0.0;
            for side in 0..2 {
                let end = self.finish(game.clone(), self.seated(network, side), None);
                worth += f64::from(end.worth(Seat::at(side))) / 2.0;
            }
            sum += worth;
            squares += worth * worth;
        }
        let mean = sum / deals as f64;
        [mean, ((squares / deals as f64 - mean * mean).max(0.0) / deals as f64).sqrt()]
    }

    #[inline(always)]
    fn study(
        &self,
        Decision { before, seat, scores, taken }: &Decision<P>,
        end: &P,
        restraint: &Restraint,
        learner: &mut Learner,
        dice: &mut Dice,
    ) {
        let total = odds(scores).sum::<u32>() as f32;
        let spread = before.spread();
        let mut pushes = [0.0; MOST_OPTIONS];
        let mut all_pushes = 0.0;
        let mut has_tried = false;
        let mut anchored = None;
        let heat = restraint.cold * before.share_of_heat() + restraint.early_heat;
        for (option, odds) in odds(scores).enumerate() {
            let chance = odds as f32 / total;
            if option == *taken || dice.fraction() as f32 * ALWAYS_TRIED >= chance {
                continue;
            }
            let mut other = before.clone();
            other.take(option);
            let other = self.finish(other, self.seated(&learner.network, seat.side()), None);
            let gain = (other.worth(*seat) - end.worth(*seat)) / spread;
            let lead_in =
                |scores: &Scores| LN_2 * (scores[option] - scores[*taken]) as f32 / DOUBLING as f32;
            let mut gain = gain - heat * lead_in(scores);
            if restraint.pull > 0.0 {
                if anchored.is_none() {
                    anchored = Some(before.scores(VectorSums::new(self.simd, restraint.anchor)));
                }
                gain -= restraint.pull * (lead_in(scores) - anchored.as_ref().map_or(0.0, lead_in));
            }
            // A game that matters less counts less, but not in full, or it would never be learned.
            pushes[option] = chance.max(ALWAYS_TRIED) * gain * spread.sqrt();
            all_pushes += pushes[option];
            has_tried = true;
        }
        if has_tried {
            for (push, odds) in pushes.iter_mut().zip(odds(scores)) {
                *push -= all_pushes * odds as f32 / total;
            }
            before.teach(&pushes[..scores.len()], learner);
        }
    }

    #[inline(never)]
    fn finish(
        &self,
        mut game: P,
        networks: [&Network; 2],
        mut decisions: Option<&mut Vec<Decision<P>>>,
    ) -> P {
        self.simd.vectorize(
            #[inline(always)]
            || {
                while let Some(seat) = game.to_choose() {
                    let scores = game.scores(VectorSums::new(self.simd, networks[seat.side()]));
                    let taken = game.pick(&scores);
                    if let Some(decisions) = &mut decisions {
                        decisions.push(Decision { before: game.clone(), seat, scores, taken });
                    }
                    game.take(taken);
                }
                game
            },
        )
    }

    /// The network of each side, with `own` on this one.
    #[inline(always)]
    fn seated<'a>(&'a self, own: &'a Network, side: usize) -> [&'a Network; 2] {
        let mut networks = [self.rival.unwrap_or(own); 2];
        networks[side] = own;
        networks
    }

    fn deal(&self, number: u64) -> P {
        let table = (self.tables)(&mut Dice::new(Key::of_match_hand(self.seed, 1), number));
        P::deal(&table, Dice::new(Key::of_games(self.seed), number))
    }
}

/// A game under way. It stops only where `sharp` has a choice: forced moves, and those of any simple
/// strategies at the table, play themselves. A clone meets the same luck.
pub(crate) trait Practice: Clone {
    type Table;

    fn deal(table: &Self::Table, dice: Dice) -> Self;

    /// `None` once the game is over.
    fn to_choose(&self) -> Option<Seat>;

    /// One for each option.
    fn scores(&self, sums: impl Sums) -> Scores;

    /// The option that `sharp` takes.
    fn pick(&self, scores: &[i32]) -> usize;

    fn take(&mut self, option: usize);

    /// Pushes the score of each option up by so much.
    fn teach(&self, pushes: &[f32], learner: &mut Learner);

    /// What the finished game gives the side of `seat`: a share of the win, or a chance of the match.
    fn worth(&self, seat: Seat) -> f32;

    /// How much more an ordinary win is worth than an ordinary loss.
    fn spread(&self) -> f32;

    /// How much of the last heat it keeps.
    fn share_of_heat(&self) -> f32 {
        1.0
    }
}
