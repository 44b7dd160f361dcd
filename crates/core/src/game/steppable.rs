//! A game or a match that is played one action at a time, with actions and views as the text and
//! numbers that the Python and JavaScript bindings use.

use std::str::FromStr;

use serde_json::Value;

use crate::{Error, Result, Seat, Seats};

pub trait Steppable: Clone + Send + Sync {
    type Rules: Clone + Send + Sync;
    type Player: Clone + FromStr<Err = Error> + Send + Sync;
    type Action: Copy + PartialEq + Send + Sync;

    const NAME: &'static str;
    /// The length in bytes of an observation: a seat's view, encoded for machine learning.
    const OBSERVED: usize;

    fn start(rules: &Self::Rules, seed: u64, number: u64) -> Result<Self>;

    fn players(&self) -> usize;

    /// The seats on the side of `seat`: itself, and its partner if it has one.
    fn side_of(&self, seat: Seat) -> Seats;

    /// The number of the current game or hand in its match, from 1.
    fn hand_number(&self) -> u64;

    fn seat(&self) -> Option<Seat>;

    fn options(&self) -> Vec<Self::Action>;

    /// Takes an action that is known to be legal.
    fn take(&mut self, action: Self::Action);

    fn suggest(&self, player: &Self::Player) -> Result<Self::Action>;

    fn winners(&self) -> Seats;

    /// An action as the bots' protocol spells it.
    fn spelled(action: Self::Action) -> String;

    /// The view of `seat`, in the JSON of the bots' protocol.
    fn shown(&self, seat: Seat) -> Value;

    /// The kind of request that a bot would be sent now, such as "move", and its legal answers.
    /// Raising is not among them, since the protocol asks about that separately.
    fn asked(&self) -> (&'static str, Vec<Self::Action>) {
        ("move", self.options())
    }

    /// Every action of the game, in the order of the numbers that `code` gives them.
    fn all_actions(&self) -> Vec<Self::Action>;

    fn code(action: Self::Action) -> usize;

    /// Writes the view of `seat` into a zeroed `observation`. docs/python.md has the layout.
    fn observe(&self, seat: Seat, observation: &mut [u8]);

    /// The reward of `seat`: 1 for a win, -1 for a loss, and 0 for a draw, a shared win or a game
    /// that goes on.
    fn reward(&self, seat: Seat) -> i8 {
        match self.winners() {
            winners if winners == self.side_of(seat) => 1,
            winners if winners.count() == 0 || winners.contains(seat) => 0,
            _ => -1,
        }
    }
}

/// Splits the first `length` bytes off `rest`, the part of an observation not yet written.
pub fn next_part<'a>(rest: &mut &'a mut [u8], length: usize) -> &'a mut [u8] {
    rest.split_off_mut(..length).expect("an observation has room for all its parts")
}

/// Implements the methods of [`Steppable`] that a game's `GameState` has under the same names.
#[macro_export]
macro_rules! step_as_game_state {
    () => {
        type Rules = Rules;
        type Player = Player;
        type Action = Action;

        fn start(rules: &Rules, seed: u64, number: u64) -> Result<GameState> {
            start(rules, seed, number)
        }

        fn hand_number(&self) -> u64 {
            self.series.as_ref().map_or(1, |series| series.race.hands_played)
        }

        fn seat(&self) -> Option<Seat> {
            self.seat()
        }

        fn options(&self) -> Vec<Action> {
            self.options()
        }

        fn take(&mut self, action: Action) {
            self.play(action).unwrap_or_else(|cause| panic!("an option is legal, but {cause}"));
        }

        fn suggest(&self, player: &Player) -> Result<Action> {
            self.suggest(player)
        }

        fn winners(&self) -> Seats {
            self.winners().collect()
        }

        fn spelled(action: Action) -> String {
            action.spelled()
        }
    };
}
