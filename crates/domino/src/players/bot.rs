//! Bots outside Rust: their [`Strategy`], and the JSON form of the view that they are sent.

use serde::Serialize;
use serde_json::{Value, json};
use simstats_core::{Bot, Dice, Score, Seat};

use crate::players::Strategy;
use crate::rules::{Action, Draw, Hand, Move, NAME, Scoring, Turn, View};

impl Strategy for Bot {
    fn name(&self) -> &str {
        &self.name
    }

    fn choose(&self, view: &View, moves: &[Move], dice: &mut Dice) -> Move {
        let options: Vec<String> = moves.iter().map(|&laid| Action::from(laid).spelled()).collect();
        moves[self.ask([NAME, "move"], &options, dice, || shown(view))]
    }
}

/// The tiles of `hand` as the bot protocol writes them, from `6x6` down.
pub fn spelled(hand: Hand) -> Vec<String> {
    hand.iter().map(|tile| Action::Open(tile).spelled()).collect()
}

/// A [`View`] in the form that is sent to a bot as JSON. The lists are long, so they are written
/// directly, with no tree of values.
#[derive(Serialize)]
pub(crate) struct Shown {
    seat: usize,
    partner: Option<usize>,
    hand: Vec<String>,
    ends: Option<[u8; 2]>,
    turns: Vec<ShownTurn>,
    unseen: Vec<String>,
    tiles_held: Vec<usize>,
    tiles_drawn: Vec<usize>,
    left_to_draw: usize,
    score: Score,
    rules: Value,
}

#[derive(Serialize)]
struct ShownTurn {
    seat: usize,
    ends: Option<[u8; 2]>,
    drawn: u8,
    r#move: String,
}

pub(crate) fn shown(view: &View) -> Shown {
    let turn = |turn: &Turn| ShownTurn {
        seat: turn.seat.number(),
        ends: turn.ends,
        drawn: turn.drawn,
        r#move: turn.laid.map_or(Action::Pass, Action::from).spelled(),
    };
    Shown {
        seat: view.seat().number(),
        partner: view.partner().map(Seat::number),
        hand: spelled(view.hand()),
        ends: view.ends(),
        turns: view.turns().iter().map(turn).collect(),
        unseen: spelled(view.unseen()),
        tiles_held: view.seats().map(|seat| view.tiles_held(seat)).collect(),
        tiles_drawn: view.seats().map(|seat| view.tiles_drawn(seat)).collect(),
        left_to_draw: view.left_to_draw(),
        score: view.score(),
        rules: json!({
            "players": view.terms.players,
            "blocked": view.blocked().name(),
            "tie": view.tie().name(),
            "opening": view.opening().name(),
            "draw": view.draw().map(Draw::name),
            "redeal": view.redeal(),
            "match": view.scoring().map(Scoring::name),
            "target": view.target(),
        }),
    }
}
