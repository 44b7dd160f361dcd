//! From the asker's account to the advice.

use super::account::Account;
use super::analyst::DominoAnalyst;
use super::commentary::{commentary, named};
use crate::Seat;
use crate::advice::{Advice, Analyst, Effort, Holders};
use crate::domino::players::{Player, Strategy};
use crate::domino::rules::{Action, Tile};
use crate::error::Complaint;

pub(crate) fn advise(
    account: &Account,
    players: &[Player],
    effort: &Effort,
) -> Result<Advice, Complaint> {
    let observed = account.observed()?;
    let view = observed.view();
    let analyst = DominoAnalyst::new(&observed, players, Seat::FIRST, None, effort.threads)?;
    let appraisal = analyst.appraise(&observed, effort)?;
    let rules = &account.rules;
    let spelled = |tile: u8| Action::Open(Tile::at(tile.into())).spelled();
    let seated = &analyst.table.players[..players.len().max(1)];
    Ok(Advice {
        names: observed.actions().into_iter().map(named).collect(),
        holders: Holders { players: rules.players, pack: "dorme", spelled },
        seed: effort.seed,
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
