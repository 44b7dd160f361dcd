//! Domino's part in advice and reviews.

use crate::advice::analyst::{Analyst, from_opener};
use crate::domino::Player;
use crate::domino::rules::Observed;
use crate::domino::search::Search;
use crate::domino::search::stakes::Stakes;
use crate::runner::pool::Pool;
use crate::search::{Appraisal, SearchBudget};
use crate::{Error, Seat};

pub(crate) struct DominoAnalyst {
    pub(super) players: Vec<Player>,
}

impl Analyst for DominoAnalyst {
    type Observed = Observed;
    type Player = Player;

    fn new(
        observed: &Observed,
        players: &[Player],
        opener: Seat,
        _: Option<Self>,
        _: &Pool,
    ) -> Result<Self, Error> {
        Ok(DominoAnalyst { players: from_opener(players, observed.view().terms.players, opener)? })
    }

    fn appraise(&self, observed: &Observed, budget: &SearchBudget) -> Result<Appraisal, Error> {
        Search::new(observed, &self.players, budget)?.appraise(&observed.actions())
    }

    fn value(&self, observed: &Observed, budget: &SearchBudget) -> Result<f64, Error> {
        Search::new(observed, &self.players, budget)?.value()
    }

    fn at_stake(&self, observed: &Observed) -> f64 {
        Stakes::new(&observed.view()).gap()
    }
}
