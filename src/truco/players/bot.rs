//! What a bot outside Rust is shown.

use serde_json::{Value, json};

use super::strategy::{Answer, Strategy};
use crate::Dice;
use crate::game::bot::Bot;
use crate::truco::rules::{Bet, Card, NAME, Turn, View};

impl Strategy for Bot {
    fn name(&self) -> &str {
        &self.name
    }

    fn choose(&self, view: &View, cards: &[Card], dice: &mut Dice) -> Card {
        let options = spelled(cards.iter().copied());
        cards[self.ask([NAME, "move"], &options, dice, || shown(view, None))]
    }

    fn raises(&self, view: &View, dice: &mut Dice) -> bool {
        let offered = view.variant().raised(view.stake());
        self.ask([NAME, "raise"], &["play", "raise"].map(String::from), dice, || {
            shown(view, offered)
        }) == 1
    }

    fn answers(&self, view: &View, offered: u32, dice: &mut Dice) -> Answer {
        let may_raise = view.variant().raised(offered).is_some();
        let options =
            &["accept", "refuse", "raise"].map(String::from)[..2 + usize::from(may_raise)];
        let chosen = self.ask([NAME, "answer"], options, dice, || shown(view, Some(offered)));
        [Answer::Accept, Answer::Refuse, Answer::Raise][chosen]
    }

    fn concedes(&self, view: &View, _: &[Card], dice: &mut Dice) -> bool {
        let offered = view.variant().raised(view.stake());
        self.ask([NAME, "concede"], &["play", "concede"].map(String::from), dice, || {
            shown(view, offered)
        }) == 1
    }
}

pub(crate) fn spelled(cards: impl IntoIterator<Item = Card>) -> Vec<String> {
    cards.into_iter().map(Card::letters).collect()
}

fn shown(view: &View, offered: Option<u32>) -> Value {
    let turn = |turn: &Turn| json!({"seat": turn.seat.number(), "card": turn.card.letters()});
    let bet = |bet: &Bet| json!({"seat": bet.seat.number(), "call": bet.call.name(), "stake": bet.stake, "after_cards": bet.after_cards});
    let strengths = view.deck().cards().map(|card| (card.letters(), json!(view.strength(card))));
    json!({
        "seat": view.seat().number(),
        "hand": spelled(view.hand().iter().copied()),
        "partner_cards": spelled(view.partner_cards().iter().copied()),
        "vira": view.vira().map(Card::letters),
        "strength": Value::Object(strengths.collect()),
        "turns": Value::from_iter(view.turns().iter().map(turn)),
        "trick": Value::from_iter(view.trick().iter().map(turn)),
        "unseen": spelled(view.unseen()),
        "bets": Value::from_iter(view.bets().iter().map(bet)),
        "stake": view.stake(),
        "offered": offered,
        "score": view.score(),
        "rules": {
            "players": view.players(),
            "variant": view.variant().name(),
            "deck": view.deck().name(),
            "after_tie": view.after_tie().name(),
            "all_tied": view.all_tied().name(),
            "iron": view.iron().name(),
        },
    })
}
