//! Monte Carlo search: the value of each option of a position, from play-outs on deals that fit
//! what a seat has seen (determinization).
//!
//! `sampler.rs` draws the deals, `play_out.rs` plays the options on them, and [`Evaluation`] ranks
//! the results. Advice, reviews and the players `search` and `expert` all use this module. The seat
//! whose options are valued is called the asker. docs/advice.md has the method.

mod play_out;
mod sampler;

use std::fmt::Display;

pub use play_out::*;
pub use sampler::*;

use crate::{Dice, Engine, Error, Pool, invalid, sort_by, sort_by_key};

/// The default number of deals at a table with a slow bot, whose games take thousands of times
/// longer.
const SLOW_DEALS: u64 = 300;
/// The frequency in perfect play from which an option counts as good as the best, even if its
/// solved value is slightly lower.
const LEAST_FREQUENCY: f64 = 0.02;

/// The work to spend on one position. The size of the pool never changes the result.
#[derive(Clone, Copy)]
pub struct SearchBudget<'a> {
    /// The number of deals to sample, or `None` for the game's default.
    pub deals: Option<u64>,
    /// Whether to prove wins, and to search endgames exhaustively.
    pub is_thorough: bool,
    pub seed: u64,
    pub engine: Engine,
    pub pool: &'a Pool,
}

impl SearchBudget<'_> {
    pub fn new(seed: u64, deals: Option<u64>, pool: &Pool) -> SearchBudget<'_> {
        SearchBudget { deals, is_thorough: true, seed, engine: Engine::default(), pool }
    }

    /// The number of deals to sample. `usual` is the default at a table whose players are all
    /// quick.
    pub fn deals(&self, usual: u64, is_quick: bool) -> u64 {
        self.deals.unwrap_or(if is_quick { usual } else { SLOW_DEALS })
    }
}

/// A player that takes the best option of a search. `search` and `expert` differ only in budget.
#[derive(Clone, Copy)]
pub struct Searcher {
    pub name: &'static str,
    deals: u64,
    pub is_thorough: bool,
}

impl Searcher {
    pub const SEARCH: Searcher = Searcher { name: "search-2", deals: 100, is_thorough: false };
    pub const EXPERT: Searcher = Searcher { name: "expert-2", deals: 2_000, is_thorough: true };
    pub const ALL: [Searcher; 2] = [Searcher::SEARCH, Searcher::EXPERT];

    /// The budget of one decision, seeded from the turn's dice.
    pub fn budget<'a>(self, dice: &mut Dice, pool: &'a Pool) -> SearchBudget<'a> {
        let budget = SearchBudget::new(dice.fraction().to_bits(), Some(self.deals), pool);
        SearchBudget { is_thorough: self.is_thorough, ..budget }
    }
}

/// The way that the values of an [`Evaluation`] were found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Play-outs, with each deal weighted by the likelihood of the play so far.
    Weighed,
    /// Weighted play-outs in place of a solution, since perfect play would hardly reach this
    /// position.
    OffPerfect,
    /// Weighted play-outs, with every later choice of the asker searched exhaustively.
    Searched,
    /// Minimax, since both sides know every piece.
    NothingHidden,
    /// The solver's values against perfect play.
    Perfect,
}

/// The facts about an option that do not come from its play-outs.
#[derive(Clone, Copy, Default)]
pub struct Knowledge {
    /// Whether the asker wins every possible deal after it, with correct play.
    pub certain: bool,
    /// Whether the option gives up the hand. Its chance of winning is then exact, with no interval.
    pub gives_up: bool,
    pub is_raise: bool,
    /// The probability that perfect play or `sharp` takes the option.
    pub frequency: f64,
    /// The option's exact value, which overrides the estimate from play-outs.
    pub solved: Option<f64>,
}

/// An option with its results.
#[derive(Clone)]
pub struct RankedOption {
    /// The option's index among the asker's actions.
    pub index: usize,
    pub known: Knowledge,
    /// The number of deals won.
    pub wins: u64,
    /// The share of the deals won.
    pub win: f64,
    /// The 95% confidence interval of `win`.
    pub interval: Option<(f64, f64)>,
    /// The chance of winning the match or, outside a match, the game.
    pub value: f64,
    /// Whether the option cannot be told apart from the best.
    pub is_as_good: bool,
}

/// The options of a position, valued and ranked.
pub struct Evaluation {
    /// The options, best first. Never empty.
    pub options: Vec<RankedOption>,
    pub method: Method,
    pub is_match: bool,
    /// The number of deals that each option was played on.
    pub deals: u64,
    pub holders: HolderChances,
}

impl Knowledge {
    /// Whether the option is solved, and perfect play takes it often enough to recommend it.
    pub fn is_sometimes_perfect(&self) -> bool {
        self.solved.is_some() && self.frequency >= LEAST_FREQUENCY
    }
}

impl Evaluation {
    /// Ranks the options. Solved values within `tolerance` of the best count as equally good, since
    /// another equilibrium could order them differently.
    pub fn new(
        trials: PlayOutStats,
        known: &[Knowledge],
        method: Method,
        is_match: bool,
        tolerance: f64,
    ) -> Evaluation {
        let value = |index: usize| known[index].solved.unwrap_or_else(|| trials.mean(index));
        // Outside a match, a certain win outranks any value.
        let merit = |index: usize| {
            let Knowledge { certain, frequency, .. } = known[index];
            (certain && !is_match, value(index), certain, frequency)
        };
        let mut order = Vec::from_iter(0..known.len());
        sort_by(&mut order, |&a, &b| {
            merit(b).partial_cmp(&merit(a)).expect("a chance is a number")
        });
        let best = order[0];
        let is_as_good = |index: usize| match known[index] {
            own if known[best].certain && !(own.certain && is_match) => own.certain,
            Knowledge { solved: None, .. } => trials.rivals(index, best),
            own => value(best) - value(index) <= tolerance || own.is_sometimes_perfect(),
        };
        let mut options = Vec::from_iter(order.into_iter().map(|index| RankedOption {
            index,
            known: known[index],
            wins: trials.wins[index],
            win: trials.wins[index] as f64 / trials.deals as f64,
            interval: trials.interval(index).filter(|_| !known[index].gives_up),
            value: value(index),
            is_as_good: is_as_good(index),
        }));
        // Among the options that are as good as the best, a certain win goes first, and a raise
        // first among those. Solved values that display alike go by perfect play's frequency.
        sort_by_key(&mut options, |option| {
            let is_sure = option.known.certain && option.is_as_good;
            let scaled = [option.value * 1e3, option.known.frequency * 1e9];
            let descending = scaled.map(|it| -it.round() as i64);
            match method {
                Method::Perfect => (!is_sure, false, descending),
                _ => (!is_sure, !(is_sure && option.known.is_raise), [0; 2]),
            }
        });
        Evaluation { options, method, is_match, deals: trials.deals, holders: trials.holders }
    }

    /// The number of decimals that the method supports in a percentage.
    pub fn decimals(&self) -> usize {
        usize::from(self.method == Method::Perfect)
    }
}

/// The error for move `number` of `--moves`, from 1, when it cannot be parsed.
pub fn unreadable(number: usize, cause: impl Display) -> Error {
    invalid!("move {number} of {--moves}: {cause}")
}

/// The error for move `number` of `--moves`, from 1, when the rules do not allow it.
pub fn impossible(number: usize, cause: impl Display) -> Error {
    invalid!("move {number} of {--moves} is impossible: {cause}")
}
