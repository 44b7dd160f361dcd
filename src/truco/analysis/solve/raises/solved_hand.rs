//! One hand with raises, solved so that it can be played.

use super::builder::ceilings;
use super::findings::USUAL_GAP;
use super::policy::Policy;
use super::solver::{Solver, steps};
use crate::game::matches::Score;
use crate::runner::pool::Pool;
use crate::truco::analysis::solve::bounds::Prizes;
use crate::truco::analysis::solve::chances::Chances;
use crate::truco::analysis::solve::viras::Vira;
use crate::truco::players::mix::Mix;
use crate::truco::rules::{Rules, View};
use crate::{Engine, Error};

pub(crate) struct SolvedHand {
    solver: Solver,
    prizes: Prizes,
}

impl SolvedHand {
    /// `score` has the leader's points first.
    pub fn new(
        rules: &Rules,
        score: Score,
        vira: &Vira,
        chances: &Chances,
        pool: &Pool,
    ) -> Result<SolvedHand, Error> {
        let prizes = chances.prizes(score);
        pool.watch.expect_steps(steps(ceilings(rules.variant, score)));
        let mut solver = Solver::new(rules, score, vira, Engine::default())?;
        solver.learn_until(vira, &prizes[1], USUAL_GAP, pool)?;
        Ok(SolvedHand { solver, prizes: prizes[1] })
    }

    /// Under any vira of the same rank.
    pub fn policy<'a>(&'a self, vira: &'a Vira) -> impl Fn(&View) -> Mix + Sync + 'a {
        let policy = Policy::new(&self.solver, vira, &self.prizes);
        move |view| policy.mix(view)
    }
}
