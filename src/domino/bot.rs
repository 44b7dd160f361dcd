//! What a bot outside Rust is shown.

use serde_json::{Value, json};

use super::options::{Draw, Scoring};
use super::pieces::Hand;
use super::position::Action;
use super::rules::NAME;
use super::strategy::Strategy;
use super::table::{Move, Turn};
use super::view::View;
use crate::game::bot::Bot;
use crate::{Dice, Seat};

impl Strategy for Bot {
    fn name(&self) -> &str {
        &self.name
    }

    fn choose(&self, view: &View, moves: &[Move], dice: &mut Dice) -> Move {
        let options: Vec<String> = moves.iter().map(|&laid| Action::from(laid).spelled()).collect();
        moves[self.ask([NAME, "move"], &options, dice, || shown(view))]
    }
}

pub(super) fn spelled(hand: Hand) -> Vec<String> {
    hand.iter().map(|tile| Action::Open(tile).spelled()).collect()
}

fn shown(view: &View) -> Value {
    let turn = |turn: &Turn| {
        let action = turn.laid.map_or(Action::Pass, Action::from);
        json!({"seat": turn.seat.number(), "ends": turn.ends, "drawn": turn.drawn, "move": action.spelled()})
    };
    let by_seat = |count: &dyn Fn(Seat) -> usize| view.seats().map(count).collect::<Vec<_>>();
    json!({
        "seat": view.seat().number(),
        "partner": view.partner().map(Seat::number),
        "hand": spelled(view.hand()),
        "ends": view.ends(),
        "turns": Value::from_iter(view.turns().iter().map(turn)),
        "unseen": spelled(view.unseen()),
        "tiles_held": by_seat(&|seat| view.tiles_held(seat)),
        "tiles_drawn": by_seat(&|seat| view.tiles_drawn(seat)),
        "left_to_draw": view.left_to_draw(),
        "score": view.score(),
        "rules": {
            "players": view.terms.players,
            "blocked": view.blocked().name(),
            "opening": view.opening().name(),
            "draw": view.draw().map(Draw::name),
            "redeal": view.redeal(),
            "match": view.scoring().map(Scoring::name),
            "target": view.target(),
        },
    })
}
