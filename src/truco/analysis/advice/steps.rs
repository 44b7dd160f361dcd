//! What can come next in a hand that is being entered, one tap at a time.

use serde_json::{Value, json};

use super::guesses::HiddenCards;
use super::situation::{Question, Situation};
use crate::truco::players::spelled;
use crate::truco::rules::{Action, Card, HAND_SIZE, Rules, Variant};
use crate::{Error, Seat};

/// `pick` is `vira`, then `hand`, and then `move`.
pub(crate) fn next_steps(question: &Question) -> Result<Value, Error> {
    let (rules, asker) = (&question.rules, question.seat.unwrap_or(Seat::FIRST));
    Rules { vira: None, is_match: rules.score.is_some(), ..rules.clone() }.check()?;
    let is_free = |card: &Card| Some(*card) != rules.vira && !question.hand.contains(card);
    let cards = rules.house.deck.cards().filter(is_free).map(Action::Play);
    let (mut held, mut table, mut to_play) = (question.hand, Vec::new(), Seat::FIRST);
    let (pick, choices): (_, Vec<Action>) =
        if rules.variant == Variant::Paulista && rules.vira.is_none() {
            ("vira", cards.collect())
        } else if question.hand.len() < HAND_SIZE {
            ("hand", cards.collect())
        } else {
            let situation = Situation::seen_by(question, Some(asker))?;
            let view = situation.view();
            table.extend(
                view.turns()
                    .iter()
                    .map(|turn| json!({"word": turn.card.letters(), "seat": turn.seat.number()})),
            );
            (held, to_play) = (view.hand, situation.position.to_play().unwrap_or(asker));
            let is_possible = |action: &Action| {
                let moves = format!("{} {}", question.moves, action.spelled());
                let question = Question { moves, rules: rules.clone(), seat: None, ..*question };
                Situation::seen_by(&question, Some(asker))
                    .is_ok_and(|situation| HiddenCards::new(&situation).is_ok())
            };
            let own = question.hand.iter().copied().map(Action::Play);
            (
                "move",
                own.chain(cards)
                    .chain([Action::PlayOn, Action::Accept, Action::Raise])
                    .filter(is_possible)
                    .collect(),
            )
        };
    let choices =
        choices.iter().map(|action| json!({"word": action.spelled(), "deed": action.to_string()}));
    Ok(json!({
        "pick": pick,
        "choices": Value::from_iter(choices),
        "to_play": to_play.number(),
        "hand": spelled(held.iter().copied()),
        "table": table,
    }))
}
