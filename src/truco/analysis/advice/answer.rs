//! From the asker's account to the advice.

use super::account::Account;
use super::analyst::{TrucoAnalyst, hidden};
use super::commentary::{Facts, commentary, named};
use crate::advice::analyst::Analyst;
use crate::advice::{Advice, Holders};
use crate::search::SearchBudget;
use crate::truco::players::{Player, Strategy};
use crate::truco::rules::{Card, Observed, Suits};
use crate::{Error, Seat};

pub(crate) fn advise(
    account: &Account,
    players: &[Player],
    budget: &SearchBudget,
) -> Result<Advice, Error> {
    let observed = &account.observed()?;
    // A history that no deal fits is refused before anything is solved.
    hidden(observed)?;
    let analyst = TrucoAnalyst::new(observed, players, Seat::FIRST, None, budget.pool)?;
    let mut advice = advice(observed, &analyst, players.len().max(1), budget)?;
    if account.rules.suits == Suits::English {
        advice.names.iter_mut().for_each(|it| it.name = Suits::English.respelled(&it.name));
        advice.holders.spelled = |card| Suits::English.respelled(&Card(card).letters());
    }
    Ok(advice)
}

/// It names the strategies of so many `seats`.
pub(super) fn advice(
    observed: &Observed,
    analyst: &TrucoAnalyst,
    seats: usize,
    budget: &SearchBudget,
) -> Result<Advice, Error> {
    let view = observed.view();
    let caps = hidden(observed)?.caps;
    let appraisal = analyst.appraise(observed, budget)?;
    let options = observed.actions();
    let seated = &analyst.players[..seats];
    Ok(Advice {
        names: options.into_iter().map(|option| named(&view, option)).collect(),
        holders: Holders {
            players: view.players(),
            pack: "deck",
            spelled: |card| Card(card).letters(),
        },
        seed: budget.seed,
        strategies: seated.iter().map(|player| player.name().into()).collect(),
        score: appraisal.is_match.then(|| view.score()),
        commentary: commentary(&Facts { observed, caps, appraisal: &appraisal }),
        appraisal,
    })
}
