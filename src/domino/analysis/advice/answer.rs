//! From the question to its answer.

use super::certain::certain;
use super::play_out::{PlayOuts, WON_MATCH};
use super::situation::{Question, Situation};
use super::story;
use crate::Error;
use crate::advice::{Choice, Effort, Ranking, Trials, holders_json};
use crate::domino::engine::Domino;
use crate::domino::output::describe;
use crate::domino::players::{Player, Strategy};
use crate::domino::rules::{Action, Rules, Tile};
use crate::game::describe::title;
use crate::language::{tr, translated};
use crate::report::answer::Answer;
use crate::text::join;

pub(crate) fn advise(
    question: &Question,
    players: &[Player],
    effort: &Effort,
) -> Result<Answer, Error> {
    let situation = &Situation::new(question)?;
    let table = &Domino::new(situation.rules.clone(), players)?;
    let (guesses, options) = (&situation.guesses()?, &situation.options());
    let play_outs = PlayOuts { table, situation, guesses, options };
    let trials = Trials::gather(options.len(), effort, table.kernel.is_some(), |games| {
        play_outs.play(games)
    })?;

    let match_win =
        table.rules.scoring.map(|_| [0, 1, 2, 3].map(|outcome| f64::from(outcome / WON_MATCH)));
    let choice = |(option, is_certain): (&Action, bool)| Choice {
        name: option.spelled(),
        deed: option.to_string(),
        match_win,
        is_certain,
        gives_up: false,
    };
    let choices = options.iter().zip(certain(situation, guesses, options)).map(choice).collect();
    let ranking = Ranking::new(&trials, choices);
    let holders: Vec<_> = guesses
        .sampler
        .holders()
        .into_iter()
        .map(|(tile, chances)| (Tile::at(tile.into()), chances))
        .collect();

    let Rules { players: seats, hand_size, .. } = table.rules;
    let setup = Rules { score: None, ..question.rules.clone() }.setup();
    let mut lines = vec![title(&describe(&setup), &[seats], &[hand_size])];
    if table.rules.scoring.is_some() {
        let [own, other] = situation.view().score();
        lines.push(tr!("The score is {own} to {other}, your side first", own, other));
    }
    lines.push(ranking.method(&join(players.iter().map(Player::name), ", ")));
    for block in [
        story::position(situation, &holders),
        ranking.table(translated("Wins the game")),
        vec![ranking.recommendation()],
        story::suits(situation, &holders),
    ] {
        lines.push(String::new());
        lines.extend(block);
    }
    let named = holders.into_iter().map(|(tile, chances)| (Action::Open(tile).spelled(), chances));
    Ok(ranking.answer(&lines, holders_json(named, seats, "dorme")))
}
