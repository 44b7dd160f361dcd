//! Perfect play for one hand, as a way to play it from what a seat sees.

use super::brink::FirstTrick;
use super::chances::Chances;
use super::raises::SolvedHand;
use super::viras::Vira;
use crate::Error;
use crate::game::matches::Score;
use crate::runner::pool::Pool;
use crate::truco::players::mix::Policy;
use crate::truco::rules::{Card, HandKind, House, Rules, Variant};

pub(crate) struct PerfectPlay {
    solved_for: Occasion,
    solution: Solution,
}

/// The rules, the score and the vira's rank. Its suit changes nothing.
type Occasion = (Variant, House, Option<Score>, Option<u8>);

enum Solution {
    WithRaises(Box<SolvedHand>),
    WithoutRaises(FirstTrick),
}

impl PerfectPlay {
    /// For two players who see their cards, at the score and under the vira of `rules`. Seat 1 leads.
    /// A match needs the `chances` of its scores.
    pub fn new(
        rules: &Rules,
        chances: Option<&Chances>,
        pool: &Pool,
    ) -> Result<PerfectPlay, Error> {
        let solution = match rules.score.zip(chances) {
            Some((score, chances)) if HandKind::at(score, rules.variant) == HandKind::Ordinary => {
                let vira = Vira::new(rules.vira, rules.house.deck);
                Solution::WithRaises(Box::new(SolvedHand::new(rules, score, &vira, chances, pool)?))
            }
            _ => {
                let later = chances.map(Chances::estimates).unwrap_or_default();
                Solution::WithoutRaises(FirstTrick::new(rules, rules.score, later, pool)?)
            }
        };
        Ok(PerfectPlay { solved_for: occasion(rules), solution })
    }

    pub fn suits(&self, rules: &Rules) -> bool {
        self.solved_for == occasion(rules)
    }

    /// Lends `work` the mix of whoever must act, under this `vira`.
    pub fn with_policy<R>(&self, vira: Option<Card>, work: impl FnOnce(&Policy) -> R) -> R {
        let vira = &Vira::new(vira, self.solved_for.1.deck);
        match &self.solution {
            Solution::WithRaises(hand) => work(&hand.policy(vira)),
            Solution::WithoutRaises(first_trick) => work(&|view| first_trick.mix(vira, view)),
        }
    }
}

fn occasion(rules: &Rules) -> Occasion {
    (rules.variant, rules.house, rules.score, rules.vira.map(Card::rank))
}
