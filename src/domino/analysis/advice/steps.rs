//! What can come next in a game that is being entered, one tap at a time.

use serde_json::{Value, json};

use super::situation::{Question, Situation};
use super::story::laid_out;
use crate::domino::players::spelled;
use crate::domino::rules::{Action, Hand, MoveList};
use crate::{Error, Seat};

/// `pick` is `hand` while the asker has yet to name a tile that it was dealt or drew, and else `move`.
pub(crate) fn next_steps(question: &Question) -> Result<Value, Error> {
    let asker = question.seat.unwrap_or(Seat::FIRST);
    let followed = Situation::followed(question, Some(asker))?;
    let view = followed.view();
    let held = question.hand.minus(Hand::ALL.minus(view.unseen()));
    let is_possible = |hand: Hand, moves: String| {
        let question = Question { rules: question.rules.clone(), hand, moves, seat: None };
        Situation::seen_by(&question, Some(asker))
            .is_ok_and(|situation| situation.guesses().is_ok())
    };
    let (pick, choices): (_, Vec<Action>) = if held.len() < view.tiles_held(asker) {
        let is_dealt = view.turns().is_empty();
        let tiles = view.unseen().minus(held).iter();
        (
            "hand",
            tiles
                .filter(|&tile| {
                    is_dealt || is_possible(question.hand.with(tile), question.moves.clone())
                })
                .map(Action::Open)
                .collect(),
        )
    } else if followed.to_play == asker {
        ("move", Situation::seen_by(question, Some(asker))?.options())
    } else {
        Situation::seen_by(question, Some(asker))?;
        let unseen = view.unseen().minus(held);
        let mut actions: Vec<Action> = match view.ends() {
            None => unseen.iter().map(Action::Open).collect(),
            ends => MoveList::new().legal(unseen, ends).iter().map(|&laid| laid.into()).collect(),
        };
        actions.extend([Action::Draw, Action::Pass]);
        actions.retain(|action| {
            is_possible(question.hand, format!("{} {}", question.moves, action.spelled()))
        });
        ("move", actions)
    };
    let choices =
        choices.iter().map(|action| json!({"word": action.spelled(), "deed": action.to_string()}));
    let line = laid_out(view.turns())
        .into_iter()
        .map(|[left, right]| json!({"word": format!("{left}x{right}")}));
    Ok(json!({
        "pick": pick,
        "choices": Value::from_iter(choices),
        "to_play": followed.to_play.number(),
        "hand": spelled(held),
        "table": Value::from_iter(line),
    }))
}
