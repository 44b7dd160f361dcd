//! From the question to its answer.

use super::certain::is_certain;
use super::guesses::HiddenCards;
use super::play_out::PlayOuts;
use super::situation::{Question, Situation};
use super::stakes::Stakes;
use super::story;
use crate::Error;
use crate::advice::{Choice, Effort, Ranking, Trials, holders_json};
use crate::game::describe::title;
use crate::language::{tr, translated};
use crate::report::answer::Answer;
use crate::text::join;
use crate::truco::analysis::solve::{self, Verdict};
use crate::truco::engine::Truco;
use crate::truco::output::describe;
use crate::truco::players::{Player, Strategy};
use crate::truco::rules::{Action, Card, HandKind, Rules};

pub(crate) fn advise(
    question: &Question,
    players: &[Player],
    effort: &Effort,
) -> Result<Answer, Error> {
    let situation = &Situation::new(question)?;
    let table = &Truco::new(Rules { vira: None, ..situation.rules.clone() }, players)?;
    let (guesses, options) = (&HiddenCards::new(situation)?, &situation.options());
    let play_outs = PlayOuts { table, situation, guesses, options };
    let trials = Trials::gather(options.len(), effort, table.kernel.is_some(), |games| {
        play_outs.play(games)
    })?;

    let stakes = Stakes::new(situation, effort.threads)?;
    let choice = |&option: &Action| Choice {
        name: option.spelled(),
        deed: if option == Action::PlayOn { tr!("play") } else { option.to_string() },
        match_win: stakes.as_ref().map(|stakes| stakes.worth(option)),
        is_certain: is_certain(situation, guesses, option),
        gives_up: matches!(option, Action::Refuse | Action::Concede),
    };
    let mut ranking = Ranking::new(&trials, options.iter().map(choice).collect());
    let mut verdict = vec![ranking.recommendation()];
    if let Some(Verdict { best, lines }) = solved(situation, effort)? {
        ranking.overrule(&best.into_iter().map(Action::spelled).collect::<Vec<_>>());
        verdict =
            [vec![tr!("Against perfect play, which these strategies are not:")], lines].concat();
    }
    verdict.extend(stakes.iter().flat_map(|stakes| stakes.remarks(&trials, ranking.order[0].0)));
    let holders: Vec<_> = guesses
        .sampler
        .holders()
        .into_iter()
        .map(|(card, chances)| (Card(card), chances))
        .collect();

    let setup = Rules { is_match: false, score: None, ..table.rules.clone() }.setup();
    let mut lines = vec![title(&describe(&setup), &[table.rules.players], &[])];
    if table.rules.is_match {
        let [own, other] = situation.view().score();
        lines.push(tr!("The score is {own} to {other}, your side first", own, other));
    }
    lines.push(ranking.method(&join(players.iter().map(Player::name), ", ")));
    for block in [
        story::position(situation, guesses),
        ranking.table(translated("Wins the hand")),
        verdict,
        story::manilhas(situation, &holders),
    ] {
        lines.push(String::new());
        lines.extend(block);
    }
    let named = holders.into_iter().map(|(card, chances)| (card.letters(), chances));
    Ok(ranking.answer(&lines, holders_json(named, table.rules.players, "deck")))
}

/// `solve` covers two players at the brink, up to the first card.
fn solved(situation: &Situation, effort: &Effort) -> Result<Option<Verdict>, Error> {
    let (view, kind) = (situation.view(), situation.position.betting().kind);
    if view.players() > 2
        || !view.turns().is_empty()
        || matches!(kind, HandKind::Single | HandKind::Ordinary)
    {
        return Ok(None);
    }
    let rules = Rules { score: Some(view.score()), ..situation.rules.clone() };
    let question = solve::Question { rules, seat: Some(situation.seat), hand: Some(view.hand) };
    let is_deciding = situation.options().contains(&Action::PlayOn);
    solve::verdict(&question, is_deciding, effort.threads).map(Some)
}
