//! What each option of a position is worth, and who works that out.

use super::effort::Effort;
use super::holders::Chances;
use super::ranking::{RankedOption, Ranking};
use crate::runner::Threads;
use crate::{Error, Seat};

/// Knows a game, and what is at stake in one game or hand of it.
pub(crate) trait Analyst: Sized + Sync {
    /// A position as one seat saw it, with seat 1 as the opener.
    type Observed: Send + Sync;
    type Player: Clone;

    /// For the game or hand of `observed`, which `opener` began at a table of these `players`. With
    /// none, it assumes the best play that it knows. What the `earlier` one solved may serve again.
    fn new(
        observed: &Self::Observed,
        players: &[Self::Player],
        opener: Seat,
        earlier: Option<Self>,
        threads: &Threads,
    ) -> Result<Self, Error>;

    /// The seat must be the one to act.
    fn appraise(&self, observed: &Self::Observed, effort: &Effort) -> Result<Appraisal, Error>;

    /// Where [`Analyst::appraise`] assumes perfect play: the same against `sharp`. One equilibrium
    /// may punish a move that no person would.
    fn second_opinion(&self, _: &Self::Observed, _: &Effort) -> Result<Option<Appraisal>, Error> {
        Ok(None)
    }

    /// The seat's value as the game stands, whoever is to act.
    fn value(&self, observed: &Self::Observed, effort: &Effort) -> Result<f64, Error>;

    /// The gap in value between winning and losing, at the present stake.
    fn at_stake(&self, observed: &Self::Observed) -> f64;
}

/// What the figures assume.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// All deals are equally likely, and nobody raises.
    EvenDeals,
    Weighed,
    /// Weighed, where perfect play was wanted, but would hardly have come here.
    OffPerfect,
    /// Weighed, with every later choice of the asker at its best.
    Searched,
    /// Both sides see all, and play their best.
    NothingHidden,
    Perfect,
}

pub(crate) struct Appraisal {
    /// By their value, the best first. There is always one.
    pub options: Vec<RankedOption>,
    pub method: Method,
    pub is_match: bool,
    /// How many deals each option was played on.
    pub deals: u64,
    pub holders: Chances,
}

impl Ranking<'_> {
    pub fn appraisal(&self, method: Method, holders: Chances) -> Appraisal {
        Appraisal {
            options: self.options(),
            method,
            is_match: self.is_match,
            deals: self.trials.deals,
            holders,
        }
    }
}

impl Appraisal {
    /// How many decimals of a value in percent its assumptions bear.
    pub fn decimals(&self) -> usize {
        match self.method {
            Method::EvenDeals => usize::from(self.deals >= 2_500),
            Method::Perfect => 1,
            _ => 0,
        }
    }

    /// In the order in which to advise them. Of those that are as good as the best, a certain win goes
    /// first, and is raised. Where solved values look the same, perfect play's habit decides.
    pub fn advised(&self) -> Vec<&RankedOption> {
        let mut options = Vec::from_iter(&self.options);
        if self.method == Method::EvenDeals {
            return options;
        }
        if self.method == Method::Perfect {
            let merit =
                |option: &RankedOption| ((1000.0 * option.value).round(), option.choice.frequency);
            options.sort_by(|a, b| merit(b).partial_cmp(&merit(a)).expect("a chance is a number"));
        }
        let is_sure = |option: &RankedOption| option.choice.certain && option.is_as_good;
        let may_as_well_raise =
            |option: &RankedOption| option.choice.is_raise && self.method != Method::Perfect;
        options.sort_by_key(|option| {
            (!is_sure(option), !(is_sure(option) && may_as_well_raise(option)))
        });
        options
    }
}
