//! Plays every option out on the same deals, and counts how their outcomes go together.

use crate::game::bot::unless_failed;
use crate::report::span::shard_games;
use crate::runner::Threads;
use crate::stream::Key;
use crate::{Dice, Engine, Error, Games};

/// The bit of an outcome that says that the asker won the game. Each game has a use for the next.
pub(crate) const WON: u8 = 1;
pub(super) const OUTCOMES: usize = 4;

const QUICK_DEALS: u64 = 100_000;
/// A bot that thinks takes thousands of times as long over a game.
const SLOW_DEALS: u64 = 300;
const MOST_SHARES: u64 = 64;
/// A whole number of any engine's batches, which stays in the CPU's nearest caches.
const BLOCK: u64 = 1024;

/// How the deals are played. Only their number and the seed change the answer.
pub(crate) struct Effort<'a> {
    pub deals: Option<u64>,
    pub seed: u64,
    pub engine: Engine,
    pub threads: &'a Threads,
}

/// The outcomes of a block of deals.
pub(crate) struct Played {
    /// By option and deal.
    pub outcomes: Vec<Vec<u8>>,
    /// What kind each deal is, if the game tells kinds apart.
    pub kinds: Vec<u8>,
}

/// The counted outcomes of every option, over all the deals.
pub(crate) struct Trials {
    pub deals: u64,
    pub seed: u64,
    options: usize,
    /// For each two options, how often each two outcomes came together.
    joint: Vec<[[u64; OUTCOMES]; OUTCOMES]>,
    /// For each kind of deal, how often the first option lost and won.
    pub by_kind: Vec<[u64; 2]>,
}

impl Games {
    /// The dice that guess each deal's unseen pieces. They share nothing with those that play it.
    pub(crate) fn guessing_dice(&self) -> impl Iterator<Item = Dice> + use<> {
        let key = Key::of_games(self.seed);
        self.numbers.clone().map(move |number| Dice::new(key, number).for_guess())
    }
}

impl Trials {
    pub fn gather(
        options: usize,
        effort: &Effort,
        is_quick: bool,
        play: impl Fn(&Games) -> Result<Played, Error> + Sync,
    ) -> Result<Trials, Error> {
        let Effort { seed, engine, threads, .. } = *effort;
        let deals = effort.deals.unwrap_or(if is_quick { QUICK_DEALS } else { SLOW_DEALS });
        let block = if is_quick { BLOCK } else { 1 };
        let blocks = deals.div_ceil(block);
        let shares = blocks.min(MOST_SHARES);
        let mut shares: Vec<_> =
            (1..=shares).map(|share| shard_games(blocks, share, shares)).collect();
        let blank = || Trials {
            deals,
            seed,
            options,
            joint: vec![Default::default(); options * options],
            by_kind: vec![[0; 2]; 256],
        };
        threads.watch.expect_steps(blocks);
        let parts = threads.map(&mut shares, |blocks| {
            let mut part = blank();
            for last in blocks.map(|number| number * block) {
                threads.go_on()?;
                let numbers = last - block + 1..last.min(deals) + 1;
                part.count(
                    &unless_failed(play(&Games { seed, numbers, engine }))
                        .inspect_err(|error| threads.fail(error))?,
                );
                threads.watch.advance(1);
            }
            Ok::<Trials, Error>(part)
        });
        let mut all = blank();
        for part in parts {
            all.add(&part?);
        }
        Ok(all)
    }

    /// How often `option` had each outcome.
    pub fn outcomes(&self, option: usize) -> [u64; OUTCOMES] {
        self.together(option, option).map(|row| row.iter().sum())
    }

    /// What `option` is worth on average, given the `worth` of each outcome.
    pub fn mean(&self, option: usize, worth: [f64; OUTCOMES]) -> f64 {
        let terms = self.outcomes(option).into_iter().zip(worth);
        terms.map(|(count, worth)| count as f64 / self.deals as f64 * worth).sum()
    }

    /// Gives `option` the outcomes of `other`.
    pub fn replace(&mut self, option: usize, other: usize) {
        let source = |index: usize| if index == option { other } else { index };
        let pairs = (0..self.joint.len())
            .map(|pair| (source(pair / self.options), source(pair % self.options)));
        self.joint = pairs.map(|(one, other)| self.together(one, other)).collect();
    }

    pub(super) fn together(&self, one: usize, other: usize) -> [[u64; OUTCOMES]; OUTCOMES] {
        self.joint[one * self.options + other]
    }

    fn count(&mut self, Played { outcomes, kinds }: &Played) {
        let pairs = outcomes.iter().flat_map(|one| outcomes.iter().map(move |other| (one, other)));
        for (joint, (one, other)) in self.joint.iter_mut().zip(pairs) {
            for (&one, &other) in one.iter().zip(other) {
                joint[usize::from(one) % OUTCOMES][usize::from(other) % OUTCOMES] += 1;
            }
        }
        for (&kind, outcome) in kinds.iter().zip(&outcomes[0]) {
            self.by_kind[usize::from(kind)][usize::from(outcome & WON)] += 1;
        }
    }

    fn add(&mut self, other: &Trials) {
        let own = self
            .joint
            .as_flattened_mut()
            .as_flattened_mut()
            .iter_mut()
            .chain(self.by_kind.as_flattened_mut());
        let others =
            other.joint.as_flattened().as_flattened().iter().chain(other.by_kind.as_flattened());
        own.zip(others).for_each(|(sum, count)| *sum += count);
    }
}
