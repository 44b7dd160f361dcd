//! Plays each option out on weighed deals, with the asker's next choices at their best.

use std::collections::BTreeMap;

use crate::Error;
use crate::game::MAX_PLAYERS;
use crate::game::bot::unless_failed;
use crate::report::Confidence;
use crate::search::{HolderChances, HolderCounts, Pieces, Pool, Sampled, SearchBudget};
use crate::stream::{Dice, Key};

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

    /// Where the unseen pieces are: by the `counts` of the deals, or exactly if no move tells anything.
    fn holders(&self, counts: &HolderCounts) -> HolderChances;

    fn world(&self, deal: &Self::Deal, dice: Dice) -> Self::World;

    fn take(&self, world: &mut Self::World, action: Self::Action);

    /// Plays on until the asker has a choice, and gives its options. At the end there are none.
    fn next_choice(&self, world: &mut Self::World) -> Result<Vec<Self::Action>, Error>;

    /// A number above 0, which is the same for two worlds only if the asker cannot tell them apart.
    fn seen(&self, world: &Self::World) -> u128;

    fn finish(&self, world: Self::World) -> Result<Outcome, Error>;

    fn trials(
        &self,
        attempts: &[Attempt<Self::Action>],
        deals: u64,
        budget: &SearchBudget,
    ) -> Result<Trials, Error> {
        let SearchBudget { seed, pool, .. } = *budget;
        let key = Key::of_games(seed);
        let mut trials = Trials::new(attempts.len());
        let mut holders = HolderCounts::new();
        pool.watch.expect_steps(deals.div_ceil(ROUND) * attempts.len() as u64);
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
                    attempt.action.into_iter().for_each(|action| self.take(&mut world, action));
                    world
                };
                let search = Lookahead { play_out: self, pool };
                let mut own =
                    pool.install(|| search.outcomes(&start, &counts, attempt.foresight))?;
                if let Some(win) = attempt.sure_win {
                    own.iter_mut().filter(|own| own.end != End::Won).for_each(|own| *own = win);
                }
                outcomes.push(own);
                pool.watch.advance(1);
            }
            trials.count(&outcomes, &copies);
            for sampled in sampled.iter().filter(|_| budget.is_thorough) {
                holders.add(Self::pieces(&sampled.deal), sampled.copies.count);
            }
        }
        trials.holders = if budget.is_thorough { self.holders(&holders) } else { Vec::new() };
        Ok(trials)
    }
}

struct Lookahead<'a, P> {
    play_out: &'a P,
    pool: &'a Pool,
}

impl<P: PlayOut> Lookahead<'_, P> {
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
        let mut alike = BTreeMap::<u128, Vec<usize>>::new();
        for (index, (world, options)) in reached.iter().enumerate() {
            let seen = if options.is_empty() { 0 } else { self.play_out.seen(world) };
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
                self.play_out.take(&mut world, option);
                world
            };
            let outcomes = self.outcomes(&start, copies, later)?;
            let counted = outcomes.iter().zip(copies);
            let worth = counted.map(|(outcome, &count)| outcome.worth * count as f64).sum();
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
            let one = |index| self.pool.go_on().and_then(|()| unless_failed(work(index)));
            let results: Result<Vec<T>, Error> =
                (first..count.min(first + TASK)).map(one).collect();
            results.inspect_err(|error| self.pool.fail(error))
        };
        if count <= TASK {
            return task(&mut 0);
        }
        let mut all = Vec::with_capacity(count);
        for results in self.pool.map(&mut Vec::from_iter((0..count).step_by(TASK)), task) {
            all.extend(results?);
        }
        Ok(all)
    }
}

/// How a game ends for the asker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum End {
    Lost,
    Drawn,
    /// It is among the winners, with an opponent.
    Shared,
    Won,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) struct Outcome {
    /// The chance of the match after it or, outside one, of the game.
    pub worth: f64,
    pub end: End,
}

impl Outcome {
    /// Of a single game, in which only a win counts.
    pub fn of_game(end: End) -> Outcome {
        Outcome { worth: u8::from(end >= End::Shared).into(), end }
    }
}

/// How many deals one play-out stands for.
#[derive(Clone, Copy)]
pub(crate) struct Copies {
    pub count: u64,
    /// The square of each independent draw's copies, summed. It sets the noise.
    pub squared: u64,
}

impl Copies {
    pub const ONE: Copies = Copies { count: 1, squared: 1 };
}

#[derive(Clone, Default)]
pub(crate) struct Trials {
    pub deals: u64,
    pub holders: HolderChances,
    squared_copies: u64,
    wins: Vec<u64>,
    worst: Vec<End>,
    worth: Vec<f64>,
    /// For each two options, the summed squares of the differences in their worth.
    squares: Vec<Vec<f64>>,
}

impl Trials {
    pub(crate) fn new(options: usize) -> Trials {
        Trials {
            wins: vec![0; options],
            worst: vec![End::Won; options],
            worth: vec![0.0; options],
            squares: vec![vec![0.0; options]; options],
            ..Trials::default()
        }
    }

    /// `outcomes` go by option and then, as the `copies` do, by deal.
    pub(crate) fn count(&mut self, outcomes: &[Vec<Outcome>], copies: &[Copies]) {
        self.deals += copies.iter().map(|copies| copies.count).sum::<u64>();
        self.squared_copies += copies.iter().map(|copies| copies.squared).sum::<u64>();
        for (option, own) in outcomes.iter().enumerate() {
            for (outcome, copies) in own.iter().zip(copies) {
                self.wins[option] += copies.count * u64::from(outcome.end >= End::Shared);
                self.worst[option] = self.worst[option].min(outcome.end);
                self.worth[option] += copies.count as f64 * outcome.worth;
            }
            for (earlier, others) in outcomes[..option].iter().enumerate() {
                let mut squares = 0.0;
                for ((one, other), copies) in own.iter().zip(others).zip(copies) {
                    let difference = one.worth - other.worth;
                    squares += copies.squared as f64 * difference * difference;
                }
                self.squares[option][earlier] += squares;
                self.squares[earlier][option] += squares;
            }
        }
    }

    pub fn wins(&self, option: usize) -> u64 {
        self.wins[option]
    }

    pub fn always_wins(&self, option: usize) -> bool {
        self.worst[option] == End::Won
    }

    pub fn mean(&self, option: usize) -> f64 {
        self.worth[option] / self.deals as f64
    }

    /// The 95% interval of its share of wins. Copies of one deal tell no more than the deal.
    pub(crate) fn interval(&self, option: usize) -> Option<(f64, f64)> {
        let share = self.deals as f64 / self.squared_copies as f64;
        let scaled = |count: u64| (count as f64 * share).round() as u64;
        let (low, high) =
            Confidence::default().rate(scaled(self.wins[option]), scaled(self.deals))?;
        let win = self.wins[option] as f64 / self.deals as f64;
        Some((low.min(win), high.max(win)))
    }

    /// Whether the deals fail to show that `option` is worse than `best`. Where games are won or lost
    /// this is McNemar's test, which needs no estimate of a spread.
    pub(crate) fn rivals(&self, option: usize, best: usize) -> bool {
        self.worth[best] - self.worth[option]
            <= Confidence::default().z() * self.squares[best][option].sqrt()
    }
}
