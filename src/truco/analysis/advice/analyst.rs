//! Truco's part in advice and reviews. For two players it solves the hand, and so advises against
//! perfect play.

use crate::advice::analyst::{Analyst, from_opener};
use crate::runner::pool::Pool;
use crate::search::{Appraisal, Method, SearchBudget};
use crate::truco::Player;
use crate::truco::analysis::advice::best_reply::BestReply;
use crate::truco::analysis::solve::{Chances, PerfectPlay};
use crate::truco::rules::{HiddenCards, Observed};
use crate::truco::search::Search;
use crate::truco::search::stakes::Stakes;
use crate::{Error, Seat};

pub(crate) struct TrucoAnalyst {
    pub(super) players: Vec<Player>,
    /// With the chances of the match that it was solved for.
    perfect: Option<(PerfectPlay, Option<Chances>)>,
}

impl Analyst for TrucoAnalyst {
    type Observed = Observed;
    type Player = Player;

    fn new(
        observed: &Observed,
        players: &[Player],
        leader: Seat,
        earlier: Option<Self>,
        pool: &Pool,
    ) -> Result<Self, Error> {
        let rules = observed.rules();
        let is_perfect = players.is_empty() && rules.players == 2;
        let players = from_opener(players, rules.players, leader)?;
        let (solved, chances) = earlier.and_then(|earlier| earlier.perfect).unzip();
        let solved = solved.filter(|solved| solved.suits(&rules));
        if !is_perfect {
            return Ok(TrucoAnalyst { players, perfect: None });
        }
        let chances = match (rules.score, chances.flatten()) {
            (None, _) => None,
            (Some(score), Some(chances)) if chances.are_nearest(&rules, score) => Some(chances),
            (Some([first, second]), _) => Some(Chances::nearest(&rules, first.min(second), pool)?),
        };
        let solved = solved.map_or_else(|| PerfectPlay::new(&rules, chances.as_ref(), pool), Ok)?;
        Ok(TrucoAnalyst { players, perfect: Some((solved, chances)) })
    }

    fn appraise(&self, observed: &Observed, budget: &SearchBudget) -> Result<Appraisal, Error> {
        let mut appraisal = self.with_reply(observed, |search, reply| {
            let values = |reply: &BestReply| {
                budget.pool.map(&mut observed.actions(), |&mut option| reply.value(Some(option)))
            };
            search.appraise(&reply.map_or(Vec::new(), values), budget)
        })?;
        if self.perfect.is_some() && appraisal.method != Method::Perfect {
            appraisal.method = Method::OffPerfect;
        }
        Ok(appraisal)
    }

    fn second_opinion(
        &self,
        observed: &Observed,
        budget: &SearchBudget,
    ) -> Result<Appraisal, Error> {
        Search::new(observed, &self.players, self.stakes(observed))?.appraise(&[], budget)
    }

    fn value(&self, observed: &Observed, budget: &SearchBudget) -> Result<f64, Error> {
        self.with_reply(observed, |search, reply| {
            reply.map_or_else(|| search.value(budget), |reply| Ok(reply.value(None)))
        })
    }

    fn at_stake(&self, observed: &Observed) -> f64 {
        self.stakes(observed).gap(observed.view().stake())
    }
}

impl TrucoAnalyst {
    fn stakes(&self, observed: &Observed) -> Stakes {
        match &self.perfect {
            Some((_, Some(chances))) => {
                Stakes::new(&observed.view(), |score| chances.chance(score, true))
            }
            _ => Stakes::shipped(&observed.view()),
        }
    }

    /// Lends `work` a search against perfect play with the best reply to it, where those hold, and
    /// else a search against the players.
    fn with_reply<R>(
        &self,
        observed: &Observed,
        work: impl FnOnce(Search, Option<&BestReply>) -> Result<R, Error>,
    ) -> Result<R, Error> {
        let stakes = self.stakes(observed);
        let search = Search::new(observed, &self.players, stakes.clone())?;
        let Some((perfect, _)) = &self.perfect else { return work(search, None) };
        perfect.with_policy(observed.view().vira(), |policy| {
            match BestReply::new(observed, &search.hidden, policy, &stakes) {
                Some(reply) => {
                    work(Search { policy, listed: Some(&reply.deals), ..search }, Some(&reply))
                }
                None => work(search, None),
            }
        })
    }
}

pub(super) fn hidden(observed: &Observed) -> Result<HiddenCards, Error> {
    observed.hidden().map_err(|cause| Error::about("moves", cause))
}
