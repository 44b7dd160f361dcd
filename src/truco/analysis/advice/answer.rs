//! From the asker's account to the advice.

use super::account::Account;
use super::certain::is_certain;
use super::commentary::{Facts, commentary};
use super::play_out::PlayOuts;
use super::stakes::Stakes;
use crate::advice::{Advice, Choice, Effort, Holders, Trials, overrule, ranked};
use crate::error::Complaint;
use crate::language::{Field, tr};
use crate::runner::Threads;
use crate::truco::analysis::solve::{BestPlay, Problem};
use crate::truco::engine::Truco;
use crate::truco::players::{Player, Strategy};
use crate::truco::rules::{Action, Card, HandKind, Observed, Rules};

pub(crate) fn advise(
    account: &Account,
    players: &[Player],
    effort: &Effort,
) -> Result<Advice, Complaint> {
    let (rules, observed) = account.observed(None)?;
    let table = &Truco::seated(Rules { vira: None, ..rules.clone() }, players)?;
    let hidden =
        &observed.hidden().map_err(|cause| Complaint::about(Field("moves"), cause.to_string()))?;
    let options = &options(&observed);
    let leads = leads_after_playing_on(&observed);
    let tried = &[&options[..], &leads].concat();
    let play_outs = PlayOuts { table, observed: &observed, hidden, options: tried };
    let mut trials =
        Trials::gather(tried.len(), effort, table.resuming_kernel().is_some(), |games| {
            play_outs.play(games)
        })?;

    let stakes = Stakes::new(&rules, &observed, effort.threads)?;
    if let Some(stakes) = stakes.as_ref().filter(|_| !leads.is_empty()) {
        // To play on is worth the asker's best lead, not the strategy's.
        let value = |&lead: &usize| trials.mean(lead, stakes.worth(Action::PlayOn));
        let best = (options.len()..tried.len()).max_by(|a, b| value(a).total_cmp(&value(b)));
        let place = options.iter().position(|&option| option == Action::PlayOn);
        trials.replace(place.expect("it may play on"), best.expect("it has leads"));
    }
    let choice = |&option: &Action| Choice {
        name: option.spelled(),
        label: if option == Action::PlayOn { tr!("play") } else { option.to_string() },
        match_win: stakes.as_ref().map(|stakes| stakes.worth(option)),
        certain: is_certain(&observed, hidden, option),
        gives_up: matches!(option, Action::Refuse | Action::Concede),
    };
    let mut options = ranked(&trials, &Vec::from_iter(options.iter().map(choice)));
    let best_play = best_play(&rules, &observed, effort.threads)?;
    if let Some(best_play) = &best_play {
        overrule(&mut options, &Vec::from_iter(best_play.actions().map(Action::spelled)));
    }
    let holders = hidden.sampler.holders().into_iter();
    let holders = Vec::from_iter(holders.map(|(card, chances)| (Card(card), chances)));
    let pieces = holders.iter().map(|&(card, chances)| (card.letters(), chances)).collect();
    let raise = stakes.and_then(|stakes| stakes.raise(&trials, options[0].index));
    let facts = Facts { rules, observed, caps: hidden.caps, holders, best_play, raise };
    Ok(Advice {
        options,
        holders: Holders { players: table.rules.players, pack: "deck", pieces },
        deals: trials.deals,
        seed: trials.seed,
        strategies: players.iter().map(|player| player.name().into()).collect(),
        score: table.rules.is_match.then(|| facts.observed.view().score()),
        commentary: Box::new(move || commentary(&facts)),
    })
}

/// The play-outs have no betting, so they cannot try a raise.
pub(super) fn options(observed: &Observed) -> Vec<Action> {
    observed.actions().into_iter().filter(|&action| action != Action::Raise).collect()
}

/// The asker's cards, if it must decide at the brink and would then lead.
fn leads_after_playing_on(observed: &Observed) -> Vec<Action> {
    let playing = observed.after(Action::PlayOn).ok();
    let leading = playing.filter(|playing| playing.to_play() == Some(observed.view().seat()));
    leading.map_or(Vec::new(), |leading| options(&leading))
}

/// `solve` covers two players at the brink, up to the first card.
fn best_play(
    rules: &Rules,
    observed: &Observed,
    threads: &Threads,
) -> Result<Option<BestPlay>, Complaint> {
    let view = observed.view();
    let may_raise =
        matches!(observed.known_position().betting().kind, HandKind::Single | HandKind::Ordinary);
    if view.players() > 2 || !view.turns().is_empty() || may_raise {
        return Ok(None);
    }
    let rules = Rules { score: Some(view.score()), ..rules.clone() };
    let problem = Problem {
        rules,
        seat: Some(view.seat()),
        hand: Some(view.hand),
        gap: None,
        is_afresh: false,
    };
    let is_deciding = observed.actions().contains(&Action::PlayOn);
    BestPlay::new(&problem, is_deciding, threads).map(Some)
}
