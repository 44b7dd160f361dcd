//! The end of a game between two sides that see every tile, and both play their best.

use rustc_hash::FxHashMap;

use crate::domino::rules::{Hand, LastTile, MOST_MOVES, Move, MoveList, State, Turn};
use crate::domino::search::Stakes;
use crate::runner::pool::Pool;
use crate::search::play_out::{End, Outcome};
use crate::{Error, Seat};

/// So many positions take about 100 MB. With more, it forgets them all and goes on.
const MOST_KEPT: usize = 1 << 20;
/// Smaller ones are quicker to search again than to look up.
const FEWEST_TILES_KEPT: usize = 8;

/// The worst and the best that the asker can get.
type Bounds = [Outcome; 2];

struct Minimax<'a> {
    stakes: &'a Stakes,
    asker: Seat,
    pool: &'a Pool,
    known: FxHashMap<(u32, Option<[u8; 2]>, Seat), Bounds>,
}

const ANYTHING: Bounds =
    [Outcome { worth: 0.0, end: End::Lost }, Outcome { worth: 1.0, end: End::Won }];

/// The game is not over, and has nothing left to draw.
pub(crate) fn minimax(
    state: State,
    asker: Seat,
    stakes: &Stakes,
    pool: &Pool,
) -> Result<Outcome, Error> {
    Minimax { stakes, asker, pool, known: FxHashMap::default() }.search(state, ANYTHING)
}

impl Minimax<'_> {
    /// Exact within the `window`. Beyond it, the truth lies at least as far out.
    fn search(&mut self, mut state: State, window: Bounds) -> Result<Outcome, Error> {
        while state.is_stuck() {
            state.pass();
        }
        let held = Hand::pooled(state.hands());
        if held.len() < FEWEST_TILES_KEPT {
            return self.best_move(state, window);
        }
        self.pool.go_on()?;
        let key = (held.bits(), state.ends(), state.seat());
        let [mut least, mut most] = self.known.get(&key).copied().unwrap_or(ANYTHING);
        if least >= window[1] || least == most {
            return Ok(least);
        }
        if most <= window[0] {
            return Ok(most);
        }
        let outcome = self.best_move(state, window)?;
        if outcome > window[0] {
            least = outcome;
        }
        if outcome < window[1] {
            most = outcome;
        }
        if self.known.len() == MOST_KEPT {
            self.known.clear();
        }
        self.known.insert(key, [least, most]);
        Ok(outcome)
    }

    fn best_move(&mut self, state: State, [mut low, mut high]: Bounds) -> Result<Outcome, Error> {
        let is_own = state.seat().side() == self.asker.side();
        let mut best = ANYTHING[usize::from(!is_own)];
        for (laid, next) in likeliest_first(state) {
            let outcome = if next.is_over() {
                let last =
                    Turn { seat: state.seat(), ends: state.ends(), laid: Some(laid), drawn: 0 };
                self.stakes.outcome(&next, LastTile::of(&last), self.asker)
            } else {
                self.search(next, [low, high])?
            };
            if (outcome > best) == is_own {
                best = outcome;
            }
            if is_own && best > low {
                low = best;
            } else if !is_own && best < high {
                high = best;
            }
            if low >= high {
                break;
            }
        }
        Ok(best)
    }
}

/// Each move with the game after it. Those that leave the next seat few answers end a search soonest.
fn likeliest_first(state: State) -> arrayvec::ArrayVec<(Move, State), MOST_MOVES> {
    let mut moves = arrayvec::ArrayVec::new();
    for &laid in MoveList::new().legal(state.hand(), state.ends()) {
        let mut next = state;
        next.lay(laid);
        moves.push((laid, next));
    }
    moves.sort_unstable_by_key(|(laid, next): &(Move, State)| {
        let ends = next.ends().expect("a tile was laid");
        (next.hand().fitting(ends).len(), !laid.tile.is_double(), laid.spelled())
    });
    moves
}
