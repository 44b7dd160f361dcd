//! What there is to see at the table. Lists by seat start with the player's own.

use serde::Serialize;
use serde_json::Value;

use crate::game::matches::Score;

#[derive(Default, Serialize)]
pub(crate) struct Scene {
    pub players: usize,
    pub teams: bool,
    /// In a match, with the player's side first.
    pub score: Option<Score>,
    pub target: Option<u32>,
    /// Whose turn it is.
    pub seat: Option<usize>,
    pub hand: Vec<String>,
    /// How many pieces each seat holds.
    pub held: Vec<usize>,
    /// Those that it has shown.
    pub open: Vec<Vec<String>>,
    /// Its last action, if that played no piece.
    pub said: Vec<Option<String>>,
    /// The whole set or deck.
    pub pieces: Vec<String>,
    /// The unseen pieces whose place is worth guessing.
    pub unseen: Vec<String>,
    /// Whether perfect play can be asked for, which takes seconds.
    pub can_solve: bool,
    pub finish: Option<Finish>,
    /// What only this game has.
    pub board: Value,
}

/// How a game or a hand ended.
#[derive(Serialize)]
pub(crate) struct Finish {
    pub winners: Vec<usize>,
    pub ending: &'static str,
    /// What it paid, in a match.
    pub points: Option<u32>,
}
