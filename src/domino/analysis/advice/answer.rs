//! From the asker's account to the advice.

use super::account::Account;
use super::certain::certain;
use super::commentary::commentary;
use super::play_out::{PlayOuts, WON_MATCH};
use crate::advice::{Advice, Choice, Effort, Holders, Trials, ranked};
use crate::domino::engine::Domino;
use crate::domino::players::{Player, Strategy};
use crate::domino::rules::{Action, Rules, Tile};
use crate::error::Complaint;

pub(crate) fn advise(
    account: &Account,
    players: &[Player],
    effort: &Effort,
) -> Result<Advice, Complaint> {
    let observed = account.observed()?;
    let table = &Domino::seated(account.table(observed.view().seat()), players)?;
    let hidden = &observed.hidden()?;
    let options = &observed.actions();
    let play_outs = PlayOuts { table, observed: &observed, hidden, options };
    let trials =
        Trials::gather(options.len(), effort, table.resuming_kernel().is_some(), |games| {
            play_outs.play(games)
        })?;

    let scoring = table.rules.scoring;
    let choice = |(option, certain): (&Action, bool)| Choice {
        name: option.spelled(),
        label: option.to_string(),
        match_win: scoring.map(|_| [0, 1, 2, 3].map(|outcome| f64::from(outcome / WON_MATCH))),
        certain,
        gives_up: false,
    };
    let choices =
        Vec::from_iter(options.iter().zip(certain(&observed, hidden, options)).map(choice));
    let holders = hidden.sampler.holders().into_iter();
    let holders = Vec::from_iter(holders.map(|(tile, chances)| (Tile::at(tile.into()), chances)));
    let named = holders.iter().map(|&(tile, chances)| (Action::Open(tile).spelled(), chances));
    let rules = Rules { score: None, ..account.rules.clone() };
    Ok(Advice {
        options: ranked(&trials, &choices),
        holders: Holders { players: rules.players, pack: "dorme", pieces: named.collect() },
        deals: trials.deals,
        seed: trials.seed,
        strategies: players.iter().map(|player| player.name().into()).collect(),
        score: scoring.map(|_| observed.view().score()),
        commentary: Box::new(move || commentary(&rules, &observed.view(), &holders)),
    })
}
