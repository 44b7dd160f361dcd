//! Monte Carlo search: estimates the chance of winning after each legal move (option), by playing
//! to the end on random deals that fit what the player has seen (determinization).
//!
//! `sampler.rs` draws the deals, `play_out.rs` plays the options on them, and [`Evaluation`] ranks
//! the results. `incidents.rs` counts what else happens in the play-outs. Advice, reviews and the
//! players `search` and `expert` all use this module. The seat whose options are valued is called
//! the asker. docs/advice.md has the method.

mod incidents;
mod play_out;
mod sampler;

use std::fmt::Display;

pub use incidents::*;
pub use play_out::*;
pub use sampler::*;

use crate::{Dice, Engine, Error, Pool, Seat, invalid, sort_by, sort_by_key};

/// The default number of deals to sample when a seat has a slow bot, whose games take thousands of
/// times longer.
const SLOW_DEALS: u64 = 300;
/// A move that perfect play takes with at least this probability counts as good as the best, even
/// if its solved chance of winning is slightly lower.
const LEAST_FREQUENCY: f64 = 0.02;

/// Two moves' solved chances of winning count as equal if they differ by less than this share of
/// [`Evaluation::at_stake`], since another equilibrium could order them differently.
const TOLERANCE: f64 = 0.005;

/// A game so far, as one seat saw it. Each game's `Observed` implements this trait.
pub trait ObservedGame: Clone + Send + Sync {
    type Action: Copy + PartialEq + Send;

    /// The observing seat.
    fn seat(&self) -> Seat;

    fn to_play(&self) -> Option<Seat>;

    /// The actions that the seat to play may have, as far as the observing seat knows.
    fn actions(&self) -> Vec<Self::Action>;

    /// This game renumbered so that seat 1 moves first, which is how a search numbers the seats.
    fn renumbered(&self) -> Self;
}

/// The effort to spend searching one position. The number of threads never changes the result.
#[derive(Clone, Copy)]
pub struct SearchBudget<'a> {
    /// The number of deals to sample, or `None` for the game's default.
    pub deals: Option<u64>,
    /// Whether to prove wins, and to search endgames exhaustively.
    pub is_thorough: bool,
    /// Whether to count the incidents of the play-outs, which give advice its reasons.
    pub counts_incidents: bool,
    pub seed: u64,
    pub engine: Engine,
    pub pool: &'a Pool,
}

impl SearchBudget<'_> {
    pub fn new(seed: u64, deals: Option<u64>, pool: &Pool) -> SearchBudget<'_> {
        let engine = Engine::default();
        SearchBudget { deals, is_thorough: true, counts_incidents: true, seed, engine, pool }
    }

    /// The number of deals to sample. If none was set, it is `usual` when every seat's strategy
    /// `is_quick`, and a smaller default otherwise.
    pub fn deals(&self, usual: u64, is_quick: bool) -> u64 {
        self.deals.unwrap_or(if is_quick { usual } else { SLOW_DEALS })
    }
}

/// A strategy that takes the best move found by Monte Carlo search. `search` and `expert` differ
/// only in how much they search.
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

    /// The search settings for one decision, with a seed drawn from `dice`.
    pub fn budget<'a>(self, dice: &mut Dice, pool: &'a Pool) -> SearchBudget<'a> {
        let budget = SearchBudget::new(dice.fraction().to_bits(), Some(self.deals), pool);
        SearchBudget { is_thorough: self.is_thorough, counts_incidents: false, ..budget }
    }
}

/// The source of the chances of winning in an [`Evaluation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Play-outs, with each deal weighted by the likelihood of the play so far.
    Weighed,
    /// Weighted play-outs instead of the solver's values, since perfect play would hardly ever
    /// reach this position.
    OffPerfect,
    /// Weighted play-outs, with every later choice of the player to move searched exhaustively.
    Searched,
    /// Minimax, since both sides know every piece.
    NothingHidden,
    /// The solver's chances of winning against a perfect opponent.
    Perfect,
}

/// The facts about a legal move that do not come from its play-outs.
#[derive(Clone, Copy, Default)]
pub struct Knowledge {
    /// Whether this move wins on every possible deal, if the player goes on to play correctly.
    pub certain: bool,
    /// Whether the move gives up the hand. Its chance of winning is then exact, with no interval.
    pub gives_up: bool,
    pub is_raise: bool,
    /// Whether the move cannot gain, by all that the player knows. It is never recommended.
    pub is_futile: bool,
    /// The probability that perfect play or the strategy `sharp` takes this move.
    pub frequency: f64,
    /// The exact chance of winning after this move, if known. It overrides the estimate from
    /// play-outs.
    pub solved: Option<f64>,
}

/// A legal move, with the search's results for it.
#[derive(Clone)]
pub struct RankedOption {
    /// The move's index among the player's legal actions.
    pub index: usize,
    pub known: Knowledge,
    /// The number of sampled deals that the player won after this move.
    pub wins: u64,
    /// The share of the sampled deals that the player won after this move.
    pub win: f64,
    /// The 95% confidence interval of `win`.
    pub interval: Option<(f64, f64)>,
    /// The chance of winning the match or, outside a match, the game.
    pub value: f64,
    /// Whether the move is as good as the best one, as far as the search can tell.
    pub is_as_good: bool,
    pub incidents: IncidentStats,
}

/// The legal moves of a position, ranked by their chance of winning.
pub struct Evaluation {
    /// The legal moves, best first. Never empty.
    pub options: Vec<RankedOption>,
    pub method: Method,
    pub is_match: bool,
    /// How much more winning this game or hand is worth than losing it, at the present stake. In a
    /// match, that is a difference in the chance of winning the match.
    pub at_stake: f64,
    /// The number of sampled deals that each move was played out on.
    pub deals: u64,
    pub holders: HolderChances,
}

impl Knowledge {
    /// Whether the move has an exact value, and perfect play takes it often enough to recommend it.
    pub fn is_sometimes_perfect(&self) -> bool {
        self.solved.is_some() && self.frequency >= LEAST_FREQUENCY
    }
}

impl Evaluation {
    /// Ranks the legal moves.
    pub fn new(
        trials: PlayOutStats,
        known: &[Knowledge],
        method: Method,
        is_match: bool,
        at_stake: f64,
    ) -> Evaluation {
        let deals = trials.deals;
        let value = |index: usize| known[index].solved.unwrap_or_else(|| trials.mean(index));
        // Outside a match, a certain win outranks any value.
        let merit = |index: usize| {
            let Knowledge { certain, frequency, is_futile, .. } = known[index];
            (!is_futile, certain && !is_match, value(index), certain, frequency)
        };
        let mut order = Vec::from_iter(0..known.len());
        sort_by(&mut order, |&a, &b| {
            merit(b).partial_cmp(&merit(a)).expect("a chance is a number")
        });
        let best = order[0];
        let is_as_good = |index: usize| match known[index] {
            own if own.is_futile => false,
            own if known[best].certain && !(own.certain && is_match) => own.certain,
            Knowledge { solved: None, .. } => trials.rivals(index, best),
            own => value(best) - value(index) <= TOLERANCE * at_stake || own.is_sometimes_perfect(),
        };
        let mut options = Vec::from_iter(order.into_iter().map(|index| RankedOption {
            index,
            known: known[index],
            wins: trials.wins[index],
            win: trials.wins[index] as f64 / deals as f64,
            interval: trials.interval(index).filter(|_| !known[index].gives_up),
            value: value(index),
            is_as_good: is_as_good(index),
            incidents: trials.incidents[index].clone(),
        }));
        // Among the moves that are as good as the best, certain wins go first, and a raise first
        // among those. Solved values that round alike are ordered by how often perfect play takes
        // the move.
        sort_by_key(&mut options, |option| {
            let is_sure = option.known.certain && option.is_as_good;
            let scaled = [option.value * 1e3, option.known.frequency * 1e9];
            let descending = scaled.map(|it| -it.round() as i64);
            match method {
                Method::Perfect => (!is_sure, option.known.is_futile, descending),
                _ => (!is_sure, !(is_sure && option.known.is_raise), [0; 2]),
            }
        });
        Evaluation { options, method, is_match, at_stake, deals, holders: trials.holders }
    }

    /// The decimals to show in a percentage: 1 for the solver's values, and otherwise 0.
    pub fn decimals(&self) -> usize {
        usize::from(self.method == Method::Perfect)
    }
}

/// The error for a move in `--moves` that cannot be parsed. `number` counts from 1.
pub fn unreadable(number: usize, cause: impl Display) -> Error {
    invalid!("move {number} of {--moves}: {cause}")
}

/// The error for a move in `--moves` that the rules do not allow. `number` counts from 1.
pub fn impossible(number: usize, cause: impl Display) -> Error {
    invalid!("move {number} of {--moves} is impossible: {cause}")
}
