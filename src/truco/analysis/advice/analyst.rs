//! Chooses the method for a position, and works out what each option is worth.

use super::best_reply::BestReply;
use super::certain::is_certain;
use super::even_deals;
use super::play_out::TrucoPlayOut;
use super::stakes::Stakes;
use crate::advice::{
    Analyst, Appraisal, Attempt, Choice, Effort, Foresight, Method, PlayOut, Ranking,
};
use crate::game::seat::around_table;
use crate::runner::Threads;
use crate::truco::analysis::solve::{Chances, PerfectPlay};
use crate::truco::engine::Truco;
use crate::truco::players::Player;
use crate::truco::players::mix::{Policy, equals, frequency};
use crate::truco::players::sharp::Sharp;
use crate::truco::rules::{Action, HiddenCards, Observed, Rules};
use crate::{Error, Seat};

const USUAL_DEALS: u64 = 10_000;
/// A bet is worth the asker's best choice after it.
const AFTER_A_BET: Foresight = Foresight { choices: 1, fewest_deals: 100 };
/// Solved values are as good as equal within this share of what is at stake.
const TOLERANCE: f64 = 0.005;

pub(crate) struct TrucoAnalyst {
    pub(super) table: Truco,
    /// In a match. Pairs get those of two players.
    chances: Option<Chances>,
    perfect: Option<PerfectPlay>,
}

impl Analyst for TrucoAnalyst {
    type Observed = Observed;
    type Player = Player;

    fn new(
        observed: &Observed,
        players: &[Player],
        leader: Seat,
        earlier: Option<Self>,
        threads: &Threads,
    ) -> Result<Self, Error> {
        let rules = observed.rules();
        let is_perfect = players.is_empty() && rules.players == 2;
        let sharp = [Player::sharp()];
        let mut players =
            around_table(if players.is_empty() { &sharp } else { players }, rules.players)?;
        players.rotate_left(leader.index());
        let table = Truco::seated(Rules { vira: None, ..rules.clone() }, &players)?;
        let (chances, solved) =
            earlier.map_or((None, None), |earlier| (earlier.chances, earlier.perfect));
        let solved = solved.filter(|solved| is_perfect && solved.suits(&rules));
        let is_quick = rules.players > 2 || (!is_perfect && players.iter().any(Player::is_sharp));
        let chances = match (rules.score, chances) {
            (None, _) => None,
            (Some(_), _) if is_quick => Some(Chances::shipped(&rules)),
            (Some(score), Some(chances)) if chances.are_nearest(&rules, score) => Some(chances),
            (Some([first, second]), _) => {
                Some(Chances::nearest(&rules, first.min(second), threads)?)
            }
        };
        let perfect = match solved {
            None if is_perfect => Some(PerfectPlay::new(&rules, chances.as_ref(), threads)?),
            solved => solved,
        };
        Ok(TrucoAnalyst { table, chances, perfect })
    }

    fn appraise(&self, observed: &Observed, effort: &Effort) -> Result<Appraisal, Error> {
        let hidden = &hidden(observed)?;
        let view = observed.view();
        let stakes = &self.stakes(observed);
        let options = observed.actions();
        let choice = |&option: &Action| Choice {
            certain: is_certain(observed, hidden, option),
            gives_up: matches!(option, Action::Refuse | Action::Concede),
            is_raise: option == Action::Raise,
            ..Choice::default()
        };
        let mut choices = Vec::from_iter(options.iter().map(choice));
        if !self.table.players.iter().any(Player::is_sharp) {
            return even_deals::appraise(&self.table, observed, hidden, stakes, &choices, effort);
        }
        self.with_policy(observed, hidden, stakes, |policy, reply| {
            let solved = reply.map(|reply| {
                effort.threads.map(&mut options.clone(), |&mut option| reply.value(Some(option)))
            });
            let mix = policy(&view);
            let mut attempts = Vec::new();
            for (index, (choice, &option)) in choices.iter_mut().zip(&options).enumerate() {
                choice.frequency = Some(frequency(&mix, &view, option) / equals(&view, option));
                choice.solved = solved.as_ref().map(|values| values[index]);
                attempts.push(Attempt {
                    action: Some(option),
                    foresight: if option.is_card() { Foresight::NONE } else { AFTER_A_BET },
                    sure_win: choice
                        .certain
                        .then(|| stakes.outcome(Some(view.seat().side()), view.betting.offered)),
                });
            }
            let listed = reply.map(|reply| &reply.deals[..]);
            let play_out =
                TrucoPlayOut { table: &self.table, observed, hidden, policy, stakes, listed };
            let (trials, counts) = play_out.trials(&attempts, self.deals(effort), effort)?;
            let even = hidden.sampler.holders();
            let is_match = self.chances.is_some();
            let tolerance = TOLERANCE * self.at_stake(observed);
            let method = match (reply, &self.perfect) {
                (Some(_), _) => Method::Perfect,
                (None, Some(_)) => Method::OffPerfect,
                (None, None) => Method::Weighed,
            };
            let holders =
                if play_out.telling_seats().len() > 0 { counts.chances(even) } else { even };
            Ok(Ranking { trials: &trials, choices: &choices, is_match, tolerance }
                .appraisal(method, holders))
        })
    }

    fn second_opinion(
        &self,
        observed: &Observed,
        effort: &Effort,
    ) -> Result<Option<Appraisal>, Error> {
        let against_sharp = || {
            let chances = self.chances.clone();
            TrucoAnalyst { table: self.table.clone(), chances, perfect: None }
                .appraise(observed, effort)
        };
        self.perfect.is_some().then(against_sharp).transpose()
    }

    fn value(&self, observed: &Observed, effort: &Effort) -> Result<f64, Error> {
        let hidden = &hidden(observed)?;
        let stakes = &self.stakes(observed);
        self.with_policy(observed, hidden, stakes, |policy, reply| {
            if let Some(reply) = reply {
                return Ok(reply.value(None));
            }
            let play_out =
                TrucoPlayOut { table: &self.table, observed, hidden, policy, stakes, listed: None };
            let attempt = Attempt { action: None, foresight: Foresight::NONE, sure_win: None };
            Ok(play_out.trials(&[attempt], self.deals(effort), effort)?.0.mean(0))
        })
    }

    fn at_stake(&self, observed: &Observed) -> f64 {
        self.stakes(observed).gap(observed.view().stake())
    }
}

impl TrucoAnalyst {
    fn stakes(&self, observed: &Observed) -> Stakes {
        Stakes::new(&observed.view(), self.chances.as_ref())
    }

    fn deals(&self, effort: &Effort) -> u64 {
        let is_quick = |player: &Player| player.is_sharp() || player.simple().is_some();
        effort.deals(USUAL_DEALS, self.table.players.iter().all(is_quick))
    }

    /// Lends `work` perfect play and the best reply to it, where they hold, and else `sharp`'s play.
    fn with_policy<R>(
        &self,
        observed: &Observed,
        hidden: &HiddenCards,
        stakes: &Stakes,
        work: impl FnOnce(&Policy, Option<&BestReply>) -> R,
    ) -> R {
        let Some(perfect) = &self.perfect else { return work(&Sharp::mix, None) };
        perfect.with_policy(observed.view().vira(), |policy| {
            match BestReply::new(observed, hidden, policy, stakes) {
                Some(reply) => work(policy, Some(&reply)),
                None => work(&Sharp::mix, None),
            }
        })
    }
}

pub(super) fn hidden(observed: &Observed) -> Result<HiddenCards, Error> {
    observed.hidden().map_err(|cause| Error::about("moves", cause))
}
