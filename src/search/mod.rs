//! What a position's options are worth, by Monte Carlo play-outs on deals that fit what a seat has
//! seen. Advice, reviews and the players `search` and `expert` all stand on it. docs/advice.md has
//! the method.

pub(crate) mod play_out;
pub(crate) mod sampler;

use std::fmt::Display;

pub(crate) use play_out::{Attempt, End, Foresight, Outcome, PlayOut};
pub(crate) use sampler::{
    DealSampler, HolderCounts, Pieces, Sampled, SlotGroup, Start, merged, weighed,
};

use crate::runner::pool::Pool;
use crate::search::play_out::Trials;
use crate::search::sampler::HolderChances;
use crate::{Dice, Engine, Error, invalid};

/// A bot that thinks takes thousands of times as long over a game.
const SLOW_DEALS: u64 = 300;
/// An option that perfect play takes this often is as good as the best, whatever the last digits say.
const SOMETIMES: f64 = 0.02;

/// How much work goes into one position. The pool never changes the answer.
#[derive(Clone, Copy)]
pub(crate) struct SearchBudget<'a> {
    pub deals: Option<u64>,
    /// Whether wins are proven, and endgames searched to their end.
    pub is_thorough: bool,
    pub seed: u64,
    pub engine: Engine,
    pub pool: &'a Pool,
}

impl SearchBudget<'_> {
    pub fn new(seed: u64, deals: Option<u64>, pool: &Pool) -> SearchBudget<'_> {
        SearchBudget { deals, is_thorough: true, seed, engine: Engine::default(), pool }
    }

    /// `usual` deals suit a table whose players are all quick.
    pub fn deals(&self, usual: u64, is_quick: bool) -> u64 {
        self.deals.unwrap_or(if is_quick { usual } else { SLOW_DEALS })
    }
}

/// The player who takes the best option of a search, at one of two budgets.
#[derive(Clone, Copy)]
pub(crate) struct Searcher {
    pub name: &'static str,
    deals: u64,
    pub is_thorough: bool,
}

impl Searcher {
    pub const SEARCH: Searcher = Searcher { name: "search-2", deals: 100, is_thorough: false };
    pub const EXPERT: Searcher = Searcher { name: "expert-2", deals: 2_000, is_thorough: true };
    pub const ALL: [Searcher; 2] = [Searcher::SEARCH, Searcher::EXPERT];

    pub fn budget<'a>(self, dice: &mut Dice, pool: &'a Pool) -> SearchBudget<'a> {
        let budget = SearchBudget::new(dice.fraction().to_bits(), Some(self.deals), pool);
        SearchBudget { is_thorough: self.is_thorough, ..budget }
    }
}

/// What the figures of an [`Appraisal`] assume.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// Each deal counts by how well it explains the play so far.
    Weighed,
    /// Weighed, where perfect play was wanted, but would hardly have come here.
    OffPerfect,
    /// Weighed, with every later choice of the asker at its best.
    Searched,
    /// Both sides see all, and play their best.
    NothingHidden,
    Perfect,
}

/// What is known of an option beside its play-outs.
#[derive(Clone, Copy, Default)]
pub(crate) struct Knowledge {
    /// With right play after it, the asker wins every possible deal.
    pub certain: bool,
    /// It loses the hand for sure, so its chance has no interval.
    pub gives_up: bool,
    pub is_raise: bool,
    /// How often perfect play or `sharp` takes it.
    pub frequency: f64,
    /// Its exact value, which goes before that of the play-outs.
    pub solved: Option<f64>,
}

/// An option, and how it did.
#[derive(Clone)]
pub(crate) struct RankedOption {
    /// Its place among the asker's actions.
    pub index: usize,
    pub known: Knowledge,
    /// The deals that it won, their share, and the 95% interval of that.
    pub wins: u64,
    pub win: f64,
    pub interval: Option<(f64, f64)>,
    /// The chance of the match or, outside one, of the game.
    pub value: f64,
    /// Whether it cannot be told from the best.
    pub is_as_good: bool,
}

/// What each option of a position is worth.
pub(crate) struct Appraisal {
    /// In the order in which to advise them. There is always one.
    pub options: Vec<RankedOption>,
    pub method: Method,
    pub is_match: bool,
    /// How many deals each option was played on.
    pub deals: u64,
    pub holders: HolderChances,
}

impl Knowledge {
    pub fn is_sometimes_perfect(&self) -> bool {
        self.solved.is_some() && self.frequency >= SOMETIMES
    }
}

impl Appraisal {
    /// Solved values within `tolerance` of each other may change places in another equilibrium.
    pub fn new(
        trials: Trials,
        known: &[Knowledge],
        method: Method,
        is_match: bool,
        tolerance: f64,
    ) -> Appraisal {
        let value = |index: usize| known[index].solved.unwrap_or_else(|| trials.mean(index));
        // A single game's certain wins come before all else.
        let merit = |index: usize| {
            let Knowledge { certain, frequency, .. } = known[index];
            (certain && !is_match, value(index), certain, frequency)
        };
        let mut order = Vec::from_iter(0..known.len());
        order.sort_by(|&a, &b| merit(b).partial_cmp(&merit(a)).expect("a chance is a number"));
        let best = order[0];
        let is_as_good = |index: usize| match known[index] {
            own if known[best].certain && !(own.certain && is_match) => own.certain,
            Knowledge { solved: None, .. } => trials.rivals(index, best),
            own => value(best) - value(index) <= tolerance || own.is_sometimes_perfect(),
        };
        let mut options = Vec::from_iter(order.into_iter().map(|index| RankedOption {
            index,
            known: known[index],
            wins: trials.wins(index),
            win: trials.wins(index) as f64 / trials.deals as f64,
            interval: trials.interval(index).filter(|_| !known[index].gives_up),
            value: value(index),
            is_as_good: is_as_good(index),
        }));
        // Of those that are as good as the best, a certain win goes first, and is raised. Where solved
        // values look the same, perfect play's habit decides.
        options.sort_by_key(|option| {
            let is_sure = option.known.certain && option.is_as_good;
            let habit =
                [option.value * 1e3, option.known.frequency * 1e9].map(|it| -it.round() as i64);
            match method {
                Method::Perfect => (!is_sure, false, habit),
                _ => (!is_sure, !(is_sure && option.known.is_raise), [0; 2]),
            }
        });
        Appraisal { options, method, is_match, deals: trials.deals, holders: trials.holders }
    }

    /// How many decimals of a value in percent its assumptions bear.
    pub fn decimals(&self) -> usize {
        usize::from(self.method == Method::Perfect)
    }
}

/// Refuses the `number`-th move, from 1, which is no move at all.
pub(crate) fn unreadable(number: usize, cause: impl Display) -> Error {
    invalid!("move {number} of {--moves}: {cause}")
}

/// Refuses the `number`-th move, from 1, which cannot have been made.
pub(crate) fn impossible(number: usize, cause: impl Display) -> Error {
    invalid!("move {number} of {--moves} is impossible: {cause}")
}
