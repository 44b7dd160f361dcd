//! Plays each option out on weighed deals, with the asker's next choices at their best.

use std::collections::BTreeMap;

use super::effort::Effort;
use super::holders::Counts;
use super::trials::{End, Outcome, Trials};
use super::weighing::Sampled;
use crate::game::bot::unless_failed;
use crate::game::sampler::Pieces;
use crate::game::seat::MAX_PLAYERS;
use crate::runner::Threads;
use crate::stream::Key;
use crate::{Dice, Error};

/// So many deals are in memory at once.
const ROUND: u64 = 50_000;
/// A thread takes so many at a time.
const TASK: usize = 256;

/// How many of the asker's later choices are tried in full, and not left to its player.
#[derive(Clone, Copy)]
pub(crate) struct Foresight {
    pub choices: usize,
    /// In fewer deals than this that look alike, the best choice would only be the luckiest.
    pub fewest_deals: u64,
}

impl Foresight {
    pub const NONE: Foresight = Foresight { choices: 0, fewest_deals: 0 };
}

/// An option to be tried.
pub(crate) struct Attempt<A> {
    /// With none, the game goes on as it stands.
    pub action: Option<A>,
    pub foresight: Foresight,
    /// If it is proven to win: what stands in where the asker's player goes on wrongly.
    pub sure_win: Option<Outcome>,
}

/// A position, with a way to guess its hidden pieces and to play on.
pub(crate) trait PlayOut: Sync + Sized {
    type Deal: Sync;
    /// The game on one guessed deal.
    type World: Clone + Send + Sync;
    type Action: Copy + Send + Sync;

    /// Their copies add up to `wanted`.
    fn deals(&self, wanted: u64, dice: &mut Dice) -> Vec<Sampled<Self::Deal>>;

    fn pieces(deal: &Self::Deal) -> [Pieces; MAX_PLAYERS];

    fn world(&self, deal: &Self::Deal, dice: Dice) -> Self::World;

    fn take(world: &mut Self::World, action: Self::Action);

    /// Plays on until the asker has a choice, and gives its options. At the end there are none.
    fn next_choice(&self, world: &mut Self::World) -> Result<Vec<Self::Action>, Error>;

    /// The same for two worlds only if the asker cannot tell them apart.
    fn seen(&self, world: &Self::World) -> Vec<u8>;

    fn finish(&self, world: Self::World) -> Result<Outcome, Error>;

    fn trials(
        &self,
        attempts: &[Attempt<Self::Action>],
        deals: u64,
        effort: &Effort,
    ) -> Result<(Trials, Counts), Error> {
        let Effort { seed, threads, .. } = *effort;
        let key = Key::of_games(seed);
        let mut trials = Trials::new(attempts.len());
        let mut holders = Counts::new();
        threads.watch.expect_steps(deals.div_ceil(ROUND) * attempts.len() as u64);
        while trials.deals < deals {
            let first = trials.deals + 1;
            let sampled =
                self.deals(ROUND.min(deals - trials.deals), &mut Dice::new(key, first).for_guess());
            let copies = Vec::from_iter(sampled.iter().map(|sampled| sampled.copies));
            let counts = Vec::from_iter(copies.iter().map(|copies| copies.count));
            let mut outcomes = Vec::new();
            for attempt in attempts {
                let start = |index: usize| {
                    let mut world =
                        self.world(&sampled[index].deal, Dice::new(key, first + index as u64));
                    attempt.action.into_iter().for_each(|action| Self::take(&mut world, action));
                    world
                };
                let search = Search { play_out: self, threads };
                let mut own =
                    threads.among(|| search.outcomes(&start, &counts, attempt.foresight))?;
                if let Some(win) = attempt.sure_win {
                    own.iter_mut().filter(|own| own.end != End::Won).for_each(|own| *own = win);
                }
                outcomes.push(own);
                threads.watch.advance(1);
            }
            trials.count(&outcomes, &copies);
            for sampled in &sampled {
                holders.add(Self::pieces(&sampled.deal), sampled.copies.count);
            }
        }
        Ok((trials, holders))
    }
}

struct Search<'a, P> {
    play_out: &'a P,
    threads: &'a Threads,
}

impl<P: PlayOut> Search<'_, P> {
    /// Of each world that `start` gives, which stands for so many `copies`. The asker makes one choice
    /// for all the worlds that look alike, so it never plays on knowledge that it lacks.
    fn outcomes(
        &self,
        start: &(dyn Fn(usize) -> P::World + Sync),
        copies: &[u64],
        foresight: Foresight,
    ) -> Result<Vec<Outcome>, Error> {
        if foresight.choices == 0 {
            return self.each(copies.len(), |index| self.play_out.finish(start(index)));
        }
        let reached = self.each(copies.len(), |index| {
            let mut world = start(index);
            let options = self.play_out.next_choice(&mut world)?;
            Ok((world, options))
        })?;
        let mut alike = BTreeMap::<Vec<u8>, Vec<usize>>::new();
        for (index, (world, options)) in reached.iter().enumerate() {
            let seen = if options.is_empty() { Vec::new() } else { self.play_out.seen(world) };
            alike.entry(seen).or_default().push(index);
        }
        let mut all = vec![Outcome::of_game(End::Lost); copies.len()];
        for indices in alike.values() {
            let worlds = Vec::from_iter(indices.iter().map(|&index| &reached[index].0));
            let copies = Vec::from_iter(indices.iter().map(|&index| copies[index]));
            let outcomes = self.at_best(&worlds, &copies, &reached[indices[0]].1, foresight)?;
            indices.iter().zip(outcomes).for_each(|(&index, outcome)| all[index] = outcome);
        }
        Ok(all)
    }

    /// After the one of the `options` that does best in all these worlds together.
    fn at_best(
        &self,
        worlds: &[&P::World],
        copies: &[u64],
        options: &[P::Action],
        foresight: Foresight,
    ) -> Result<Vec<Outcome>, Error> {
        if options.is_empty() || copies.iter().sum::<u64>() < foresight.fewest_deals {
            return self.outcomes(&|index| worlds[index].clone(), copies, Foresight::NONE);
        }
        let later = Foresight { choices: foresight.choices - 1, ..foresight };
        let mut best = (f64::MIN, Vec::new());
        for &option in options {
            let start = |index: usize| {
                let mut world = worlds[index].clone();
                P::take(&mut world, option);
                world
            };
            let outcomes = self.outcomes(&start, copies, later)?;
            let worth = outcomes
                .iter()
                .zip(copies)
                .map(|(outcome, &count)| outcome.worth * count as f64)
                .sum();
            if worth > best.0 {
                best = (worth, outcomes);
            }
        }
        Ok(best.1)
    }

    fn each<T: Send>(
        &self,
        count: usize,
        work: impl Fn(usize) -> Result<T, Error> + Sync,
    ) -> Result<Vec<T>, Error> {
        let task = |&mut first: &mut usize| {
            let one = |index| self.threads.go_on().and_then(|()| unless_failed(work(index)));
            let results: Result<Vec<T>, Error> =
                (first..count.min(first + TASK)).map(one).collect();
            results.inspect_err(|error| self.threads.fail(error))
        };
        if count <= TASK {
            return task(&mut 0);
        }
        let mut all = Vec::with_capacity(count);
        for results in self.threads.map(&mut Vec::from_iter((0..count).step_by(TASK)), task) {
            all.extend(results?);
        }
        Ok(all)
    }
}
