//! The [`Strategy`] of a bot outside Rust, and the JSON view that the bot is sent.

use serde_json::{Map, Value, json};
use simstats_core::{Bot, Dice, Seat};

use crate::players::{Answer, Strategy};
use crate::rules::{Action, Bet, Card, Event, HandKind, NAME, View, events};

impl Strategy for Bot {
    fn name(&self) -> &str {
        &self.name
    }

    fn choose(&self, view: &View, cards: &[Card], dice: &mut Dice) -> Card {
        let options = spelled(cards.iter().copied());
        cards[self.ask([NAME, "move"], &options, dice, || shown(view, None))]
    }

    fn plays_or_covers(&self, view: &View, cards: &[Card], dice: &mut Dice) -> Action {
        let held = cards.iter().copied();
        let actions = Vec::from_iter(held.clone().map(Action::Play).chain(held.map(Action::Cover)));
        let options = Vec::from_iter(actions.iter().map(|action| action.spelled()));
        actions[self.ask([NAME, "move"], &options, dice, || shown(view, None))]
    }

    fn raises(&self, view: &View, dice: &mut Dice) -> bool {
        calls(self, "raise", view, dice)
    }

    fn answers(&self, view: &View, offered: u32, dice: &mut Dice) -> Answer {
        let may_raise = view.variant().raised(offered).is_some();
        let answers = ["accept", "refuse", "raise"].map(String::from);
        let options = &answers[..2 + usize::from(may_raise)];
        let chosen = self.ask([NAME, "answer"], options, dice, || shown(view, Some(offered)));
        [Answer::Accept, Answer::Refuse, Answer::Raise][chosen]
    }

    fn concedes(&self, view: &View, _: &[Card], dice: &mut Dice) -> bool {
        calls(self, "concede", view, dice)
    }
}

/// Asks `bot` whether it makes this `call`, "raise" or "concede", instead of playing on.
fn calls(bot: &Bot, call: &'static str, view: &View, dice: &mut Dice) -> bool {
    let offered = view.variant().raised(view.stake());
    bot.ask([NAME, call], &["play", call].map(String::from), dice, || shown(view, offered)) == 1
}

pub fn spelled(cards: impl IntoIterator<Item = Card>) -> Vec<String> {
    cards.into_iter().map(Card::letters).collect()
}

/// Every card played so far, with who played it, as text. Another seat's face-down card is `down`.
pub fn seen_cards(view: &View) -> Vec<(Seat, String)> {
    let card = |event| match event {
        Event::Bet(_) => None,
        Event::Card(_, turn) => Some((turn.seat, turn.card.letters())),
        Event::Cover(covered) => Some((covered.seat, covered.action().spelled())),
    };
    events(view).filter_map(card).collect()
}

/// A map from each card's text to its strength, with 0 for each face-down play. A bot can look up
/// in it any card that it is shown or offered.
fn strengths(view: &View) -> Map<String, Value> {
    let open = view.deck().cards().map(|card| (card.letters(), json!(view.strength(card))));
    let mut strengths = Map::from_iter(open);
    if view.face_down() {
        let covered = view.covered().filter_map(|covered| covered.card);
        let own = view.hand().iter().copied().chain(covered);
        let covers = own.map(Action::Cover).chain([Action::CoverUnseen]);
        strengths.extend(covers.map(|cover| (cover.spelled(), json!(0))));
    }
    strengths
}

/// `view` as the JSON that a bot is sent. `offered` is the stake that the bot is asked about, if
/// any.
pub(crate) fn shown(view: &View, offered: Option<u32>) -> Value {
    let turn = |(seat, card): (Seat, String)| json!({"seat": seat.number(), "card": card});
    let turns = Vec::from_iter(seen_cards(view).into_iter().map(turn));
    let bet = |bet: &Bet| json!({"seat": bet.seat.number(), "call": bet.call.action().spelled(), "stake": bet.stake, "after_cards": bet.after_cards});
    json!({
        "seat": view.seat().number(),
        "leader": view.leader().number(),
        "hand": spelled(view.hand().iter().copied()),
        "partner_cards": spelled(view.partner_cards().iter().copied()),
        "signals": view.signals(),
        "vira": view.vira().map(Card::letters),
        "strength": strengths(view),
        "turns": turns,
        "trick": turns[turns.len() - view.board.in_trick..],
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
            "face_down": view.face_down(),
            "signals": view.board.house.signals,
            "match": view.betting.kind != HandKind::Single,
        },
    })
}
