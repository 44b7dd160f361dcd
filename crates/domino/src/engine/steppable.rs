//! [`GameState`] for the language bindings and for reinforcement learning: actions as integers, and
//! observations as arrays of bytes.

use serde_json::{Value, json};
use simstats_core::game::steppable::{Steppable, next_part};
use simstats_core::{MAX_PLAYERS, Result, Seat, Seats, step_as_game_state};

use crate::engine::{GameState, start};
use crate::players::Player;
use crate::players::bot::shown;
use crate::rules::{Action, Move, Rules, TILES, Tile, VALUES, winners};

const SUITS: usize = VALUES as usize;

impl Steppable for GameState {
    const NAME: &'static str = crate::rules::NAME;
    const OBSERVED: usize = TILES + SUITS + MAX_PLAYERS * (TILES + SUITS + 1) + 3;

    step_as_game_state!();

    fn players(&self) -> usize {
        self.position().terms().players
    }

    fn side_of(&self, seat: Seat) -> Seats {
        winners(self.position().terms(), Seats::only(seat))
    }

    fn shown(&self, seat: Seat) -> Value {
        json!(shown(&self.position().seen_by(seat)))
    }

    fn all_actions(&self) -> Vec<Action> {
        let lay = |end, other| Action::Lay { tile: Tile::of(end, other), end };
        let lays = (0..VALUES * VALUES).map(|code| lay(code / VALUES, code % VALUES));
        lays.chain([Action::Draw, Action::Pass]).collect()
    }

    /// The index of `action` in `all_actions`. An opening shares the index of laying that tile on
    /// its higher half.
    fn code(action: Action) -> usize {
        match action.laid().map(Move::halves) {
            Some([matched, fresh]) => usize::from(matched * VALUES + fresh),
            None => SUITS * SUITS + usize::from(action == Action::Pass),
        }
    }

    fn observe(&self, seat: Seat, mut observation: &mut [u8]) {
        let view = self.position().seen_by(seat);
        let players = view.terms.players;
        let rest = &mut observation;

        let hand = next_part(rest, TILES);
        view.hand().ascending().for_each(|tile| hand[tile_code(tile)] = 1);
        let ends = next_part(rest, SUITS);
        view.ends().into_iter().flatten().for_each(|end| ends[usize::from(end)] += 1);

        let laid_by = next_part(rest, MAX_PLAYERS * TILES);
        let stuck_on = next_part(rest, MAX_PLAYERS * SUITS);
        let places: [usize; MAX_PLAYERS] =
            std::array::from_fn(|index| Seat::at(index).turns_after(seat, players));
        for turn in view.turns() {
            let mover = places[turn.seat.index()];
            if let Some(laid) = turn.laid {
                laid_by[mover * TILES + tile_code(laid.tile)] = 1;
            }
            if let Some(ends) = turn.ends.filter(|_| turn.laid.is_none() || turn.drawn > 0) {
                ends.into_iter().for_each(|end| stuck_on[mover * SUITS + usize::from(end)] = 1);
            }
        }

        // Hand sizes are public, and reading them from the hands is quicker than counting the
        // turns.
        let state = self.position().state();
        let held = next_part(rest, MAX_PLAYERS);
        for (hand, place) in state.hands()[..players].iter().zip(places) {
            held[place] = hand.len() as u8;
        }
        let target = view.target().unwrap_or(1);
        let [own, other] = view.score().map(|points| (100 * points / target) as u8);
        rest.copy_from_slice(&[state.stock(), own, other]);
    }
}

/// The tile's index in an observation, in the order 0/0, 1/0, 1/1, 2/0 and so on.
fn tile_code(tile: Tile) -> usize {
    usize::from(tile.high() * (tile.high() + 1) / 2 + tile.low())
}
