//! The analyst: all that advice and reviews ask of a game's search.

use std::str::FromStr;

use super::Advice;
use super::transcript::Observer;
use crate::game::seat::around_table;
use crate::runner::pool::Pool;
use crate::search::{Appraisal, SearchBudget};
use crate::{Error, Seat};

/// A game's search, set up for the players and the stakes of one game or hand.
pub(crate) trait Analyst: Sized + Sync {
    /// A position as one seat saw it, with seat 1 as the opener.
    type Observed: Observer;
    type Player: Clone;

    /// The analyst of the game or hand of `observed`, which `opener` began at a table of these
    /// `players`. With none, it assumes the best play that it knows. What the `earlier` one solved
    /// may serve again.
    fn new(
        observed: &Self::Observed,
        players: &[Self::Player],
        opener: Seat,
        earlier: Option<Self>,
        pool: &Pool,
    ) -> Result<Self, Error>;

    /// The seat's options, ranked. It must be the one to act.
    fn appraise(
        &self,
        observed: &Self::Observed,
        budget: &SearchBudget,
    ) -> Result<Appraisal, Error>;

    /// The ranking against `sharp`, where [`Analyst::appraise`] assumes perfect play. One equilibrium
    /// may punish a move that no person would.
    fn second_opinion(
        &self,
        observed: &Self::Observed,
        budget: &SearchBudget,
    ) -> Result<Appraisal, Error> {
        self.appraise(observed, budget)
    }

    /// The appraisal with its commentary. It names the strategies of the first so many `seats`.
    fn advice(
        &self,
        observed: &Self::Observed,
        seats: usize,
        budget: &SearchBudget,
    ) -> Result<Advice, Error>;

    /// The seat's value as the game stands, whoever is to act.
    fn value(&self, observed: &Self::Observed, budget: &SearchBudget) -> Result<f64, Error>;

    /// The gap in value between winning and losing, at the present stake.
    fn at_stake(&self, observed: &Self::Observed) -> f64;
}

/// One of the `players` for each seat, from the `opener` on. With none, `sharp` sits everywhere.
pub(crate) fn from_opener<P: Clone + FromStr<Err = Error>>(
    players: &[P],
    seats: usize,
    opener: Seat,
) -> Result<Vec<P>, Error> {
    let sharp = ["sharp".parse()?];
    let mut players = around_table(if players.is_empty() { &sharp } else { players }, seats)?;
    players.rotate_left(opener.index());
    Ok(players)
}
