//! What the hand does to the match, and what that means for a bet.

use super::play_out::DRAWN;
use crate::advice::{Trials, WON};
use crate::game::matches::Score;
use crate::runner::Threads;
use crate::truco::analysis::solve::Chances;
use crate::truco::rules::{Action, Observed, Phase, Rules};
use crate::{Error, Seat};

/// What the play-outs leave out about a raise.
pub(super) enum Raise {
    /// The asker answers one: the chance that accepting needs, and those that it has against any
    /// hand and against the strongest third.
    Faced { raiser: Seat, needed: f64, against_any: f64, against_strongest: f64 },
    /// The asker may raise: its chance of the match now, and after the raise is accepted.
    Possible { raised: u32, now: f64, after: f64 },
}

/// The chances of the match that hang on a hand.
pub(super) struct Stakes<'a> {
    observed: &'a Observed,
    chances: Chances,
    /// The asker's side first.
    score: Score,
}

impl<'a> Stakes<'a> {
    /// `None` outside a match. Pairs get the chances of two players.
    pub fn new(
        rules: &Rules,
        observed: &'a Observed,
        threads: &Threads,
    ) -> Result<Option<Stakes<'a>>, Error> {
        let score = observed.view().score();
        if !rules.is_match {
            return Ok(None);
        }
        let chances = match rules.players {
            2 => Chances::nearest(rules, score[0].min(score[1]), threads)?,
            _ => Chances::shipped(rules),
        };
        Ok(Some(Stakes { observed, chances, score }))
    }

    /// The chance of the match after each outcome of `option`.
    pub fn worth(&self, option: Action) -> [f64; 4] {
        let betting = self.observed.known_position().betting();
        match option {
            Action::Refuse | Action::Concede => self.playing_for(betting.stake),
            _ => self.playing_for(betting.offered),
        }
    }

    /// `best` is the option that the asker would take after a raise of its own.
    pub fn raise(&self, trials: &Trials, best: usize) -> Option<Raise> {
        let betting = self.observed.known_position().betting();
        if let Phase::Answering { raiser, .. } = betting.phase {
            let [lost, won, ..] = self.worth(Action::Accept);
            let [refused, ..] = self.worth(Action::Refuse);
            return Some(Raise::Faced {
                raiser,
                needed: (refused - lost) / (won - lost),
                against_any: against_strongest(trials, 1.0),
                against_strongest: against_strongest(trials, 1.0 / 3.0),
            });
        }
        let may_raise = self.observed.actions().contains(&Action::Raise);
        let raised = self.observed.view().variant().raised(betting.stake).filter(|_| may_raise)?;
        let value = |stake| trials.mean(best, self.playing_for(stake));
        Some(Raise::Possible { raised, now: value(betting.stake), after: value(raised) })
    }

    fn playing_for(&self, stake: u32) -> [f64; 4] {
        let [own, other] = self.score;
        // Seat 2 leads the next hand.
        let leads = self.observed.view().seat().side() == 1;
        let mut worth = [self.chances.chance([own, other + stake], leads); 4];
        worth[usize::from(WON)] = self.chances.chance([own + stake, other], leads);
        worth[usize::from(DRAWN)] = self.chances.chance([own, other], leads);
        worth
    }
}

/// How often accepting wins against this `share` of the raiser's hands, from the strongest down.
fn against_strongest(trials: &Trials, share: f64) -> f64 {
    let wanted = share * trials.deals as f64;
    let mut left = wanted;
    let mut wins = 0.0;
    for &[lost, won] in trials.by_kind.iter().rev().filter(|&&counts| counts != [0, 0]) {
        let taken = left.min((lost + won) as f64);
        wins += taken * won as f64 / (lost + won) as f64;
        left -= taken;
    }
    wins / wanted
}
