//! From the asker's account to the advice.

use super::account::Account;
use super::analyst::{TrucoAnalyst, hidden};
use super::commentary::{Facts, commentary, named};
use crate::advice::{Advice, Analyst, Effort, Holders, Method, overrule};
use crate::runner::Threads;
use crate::truco::analysis::solve::{BestPlay, Problem};
use crate::truco::players::{Player, Strategy};
use crate::truco::rules::{Action, Card, HandKind, Observed, Rules, Suits};
use crate::{Error, Seat};

pub(crate) fn advise(
    account: &Account,
    players: &[Player],
    effort: &Effort,
) -> Result<Advice, Error> {
    let observed = &account.observed()?;
    // A history that no deal fits is refused before anything is solved.
    hidden(observed)?;
    let analyst = TrucoAnalyst::new(observed, players, Seat::FIRST, None, effort.threads)?;
    let mut advice = advice(observed, &analyst, players.len().max(1), effort)?;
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
    effort: &Effort,
) -> Result<Advice, Error> {
    let view = observed.view();
    let caps = hidden(observed)?.caps;
    let mut appraisal = analyst.appraise(observed, effort)?;
    let options = observed.actions();
    let best_play = match appraisal.method {
        Method::EvenDeals => best_play(observed, effort.threads)?,
        _ => None,
    };
    if let Some(best_play) = &best_play {
        overrule(&mut appraisal.options, |index| {
            best_play.actions().any(|best| best == options[index])
        });
    }
    let seated = &analyst.table.players[..seats];
    Ok(Advice {
        names: options.into_iter().map(|option| named(&view, option)).collect(),
        holders: Holders {
            players: view.players(),
            pack: "deck",
            spelled: |card| Card(card).letters(),
        },
        seed: effort.seed,
        strategies: seated.iter().map(|player| player.name().into()).collect(),
        score: appraisal.is_match.then(|| view.score()),
        commentary: commentary(&Facts { observed, caps, appraisal: &appraisal, best_play }),
        appraisal,
    })
}

/// `solve` covers two players at the brink, up to the first card.
fn best_play(observed: &Observed, threads: &Threads) -> Result<Option<BestPlay>, Error> {
    let view = observed.view();
    let may_raise =
        matches!(observed.known_position().betting().kind, HandKind::Single | HandKind::Ordinary);
    if view.players() > 2 || !view.turns().is_empty() || may_raise {
        return Ok(None);
    }
    let rules = Rules { score: Some(view.score()), ..observed.rules() };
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
