//! From the asker's account to the advice.

use super::account::Account;
use super::analyst::DominoAnalyst;
use super::commentary::{commentary, named};
use crate::advice::analyst::Analyst;
use crate::advice::{Advice, Holders};
use crate::domino::players::{Player, Strategy};
use crate::domino::rules::{Action, Observed, Rules, Tile};
use crate::search::SearchBudget;
use crate::{Error, Seat};

pub(crate) fn advise(
    account: &Account,
    players: &[Player],
    budget: &SearchBudget,
) -> Result<Advice, Error> {
    let observed = account.observed()?;
    let analyst = DominoAnalyst::new(&observed, players, Seat::FIRST, None, budget.pool)?;
    advice(&account.rules, &observed, &analyst, players.len().max(1), budget)
}

/// It names the strategies of so many `seats`.
pub(super) fn advice(
    rules: &Rules,
    observed: &Observed,
    analyst: &DominoAnalyst,
    seats: usize,
    budget: &SearchBudget,
) -> Result<Advice, Error> {
    let view = observed.view();
    let appraisal = analyst.appraise(observed, budget)?;
    let spelled = |tile: u8| Action::Open(Tile::at(tile.into())).spelled();
    let seated = &analyst.players[..seats];
    Ok(Advice {
        names: observed.actions().into_iter().map(named).collect(),
        holders: Holders { players: rules.players, pack: "dorme", spelled },
        seed: budget.seed,
        strategies: seated.iter().map(|player| player.name().into()).collect(),
        score: rules.scoring.map(|_| view.score()),
        commentary: commentary(
            rules,
            &view,
            &observed.hidden()?.sampler.holders(),
            &appraisal.holders,
        ),
        appraisal,
    })
}
