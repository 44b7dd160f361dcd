//! What the hand does to the match, and what that means for a bet.

use std::borrow::Cow;

use super::play_out::DRAWN;
use super::situation::Situation;
use crate::Error;
use crate::advice::{Trials, WON};
use crate::game::matches::Score;
use crate::language::tr;
use crate::runner::Threads;
use crate::text::percent;
use crate::truco::analysis::solve::brink_values;
use crate::truco::players::frozen::expert::equity::Equity;
use crate::truco::rules::{Action, House, Phase};

pub(super) struct Stakes<'a> {
    situation: &'a Situation,
    equity: Cow<'static, Equity>,
    /// The asker's side first.
    score: Score,
}

impl<'a> Stakes<'a> {
    /// `None` outside a match. House rules change the values at the brink, so those are solved.
    pub fn new(situation: &'a Situation, threads: &Threads) -> Result<Option<Stakes<'a>>, Error> {
        let (rules, score) = (&situation.rules, situation.view().score());
        if !rules.is_match {
            return Ok(None);
        }
        let mut equity = Cow::Borrowed(Equity::standard(rules.variant));
        if rules.players == 2 && rules.house != House::default() {
            let values = brink_values(rules, score[0].min(score[1]), threads)?;
            let at_brink = |score| values.get(&score).copied().unwrap_or(0.5);
            equity = Cow::Owned(Equity::with_brink(rules.variant, at_brink));
        }
        Ok(Some(Stakes { situation, equity, score }))
    }

    /// The chance of the match after each outcome of `option`.
    pub fn worth(&self, option: Action) -> [f64; 4] {
        let betting = self.situation.position.betting();
        match option {
            Action::Refuse | Action::Concede => self.playing_for(betting.stake),
            _ => self.playing_for(betting.offered),
        }
    }

    /// What the sampling leaves out of a raise, or what a raise of the asker's own would gain.
    pub fn remarks(&self, trials: &Trials, best: usize) -> Vec<String> {
        let (position, variant) = (&self.situation.position, self.situation.rules.variant);
        let betting = position.betting();
        if let Phase::Answering { raiser, .. } = betting.phase {
            let ([lost, won, ..], [refused, ..]) =
                (self.worth(Action::Accept), self.worth(Action::Refuse));
            let rows = [
                (tr!("Accepting needs a chance of"), (refused - lost) / (won - lost)),
                (
                    tr!("Against any hand of seat {raiser}, you have", raiser),
                    against_strongest(trials, 1.0),
                ),
                (
                    tr!("Against the strongest third, you have"),
                    against_strongest(trials, 1.0 / 3.0),
                ),
            ];
            let mut lines =
                vec![tr!("The chances above ignore that a raise often means good cards.")];
            lines.extend(rows.map(|(label, chance): (String, f64)| {
                format!("  {label:<40}{:>5}", percent(chance, 0))
            }));
            return lines;
        }
        let raised =
            variant.raised(betting.stake).filter(|_| position.actions().contains(&Action::Raise));
        let Some(raised) = raised else { return Vec::new() };
        let value = |stake| -> f64 {
            let terms = trials.outcomes(best).into_iter().zip(self.playing_for(stake));
            terms.map(|(count, worth)| count as f64 / trials.deals as f64 * worth).sum()
        };
        let (now, after) = (value(betting.stake), value(raised));
        let (from, to) = (percent(now, 1), percent(after, 1));
        vec![match after > now {
            true => tr!(
                "A raise to {raised} gains if it is accepted: your chance of the match goes from {from} to {to}.",
                raised,
                from,
                to
            ),
            false => tr!(
                "A raise to {raised} loses if it is accepted: your chance of the match goes from {from} to {to}.",
                raised,
                from,
                to
            ),
        }]
    }

    fn playing_for(&self, stake: u32) -> [f64; 4] {
        // Seat 2 leads the next hand.
        let ([own, other], leads) = (self.score, self.situation.seat.side() == 1);
        let mut worth = [self.equity.chance([own, other + stake], leads); 4];
        worth[usize::from(WON)] = self.equity.chance([own + stake, other], leads);
        worth[usize::from(DRAWN)] = self.equity.chance([own, other], leads);
        worth
    }
}

/// How often accepting wins against this `share` of the raiser's hands, from the strongest down.
fn against_strongest(trials: &Trials, share: f64) -> f64 {
    let wanted = share * trials.deals as f64;
    let (mut left, mut wins) = (wanted, 0.0);
    for &[lost, won] in trials.by_kind.iter().rev().filter(|&&counts| counts != [0, 0]) {
        let taken = left.min((lost + won) as f64);
        wins += taken * won as f64 / (lost + won) as f64;
        left -= taken;
    }
    wins / wanted
}
