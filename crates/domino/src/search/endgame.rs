//! The exact parts of a search: an AND-OR search that proves that a move wins on every possible
//! deal, and alpha-beta search for two sides that see every tile.

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;
use simstats_core::{Dice, End, Key, Outcome, Pool, Result, Seat};

use crate::rules::*;
use crate::search::Payoffs;

/// A proof of a sure win is attempted only if at most this many deals are possible.
const MAX_DEALS: usize = 50_000;
/// The most positions that the proofs may visit, in total over all the candidate actions.
const BUDGET: usize = 3_000_000;
/// The number of sampled deals to try before a full proof. Nearly every move loses on one of them,
/// which saves listing all the deals.
const FIRST_TRIES: usize = 8;

/// A game on one possible deal, and its undealt tiles, any of which may be drawn next.
type Scenario = (State, Hand);

/// A search for a proof that an action wins on every possible deal, however the other seats play.
///
/// The *asker* is the seat that takes the action. The search keeps its information set, the deals
/// that it cannot tell apart, and splits that only by what the asker would see. So the proof never
/// relies on the asker knowing a hidden tile.
struct Prover {
    terms: Terms,
    asker: Seat,
    budget: usize,
}

/// Whether each action in `options` is proven to win on every possible deal. A proof that would
/// visit too many positions gives false.
pub fn certain(observed: &Observed, hidden: &HiddenTiles, options: &[Action]) -> Vec<bool> {
    let view = observed.view();
    let mut dice = Dice::new(Key::of_games(0), 1).for_guess();
    let world = |hands| (observed.state(hands), view.unseen().minus(Hand::pooled(&hands)));
    let mut tries = Vec::from_iter((0..FIRST_TRIES).map(|_| world(hidden.draw(&mut dice).hands)));
    tries.dedup_by_key(|(state, _)| *state.hands());
    let mut all = None;
    let budget = BUDGET / options.len().max(1);
    let is_certain = |&option: &Action| {
        if option.laid().is_some() && view.hand.len() == 1 {
            return true;
        }
        let mut prover = Prover { terms: *view.terms, asker: view.seat, budget };
        if !tries.iter().all(|&world| prover.wins_after(&[world], option)) {
            return false;
        }
        let list = || {
            let deals = hidden.sampler.all(MAX_DEALS)?;
            Some(deals.into_iter().map(|dealt| world(hidden.hands(dealt))).collect())
        };
        let all: &Option<Vec<Scenario>> = all.get_or_insert_with(list);
        all.as_ref().is_some_and(|all| all.len() == 1 || prover.wins_after(all, option))
    };
    options.iter().map(is_certain).collect()
}

impl Prover {
    /// Whether the asking seat can force a win in all the `worlds` (possible deals) after `action`,
    /// which must be legal in each unfinished one.
    fn wins_after(&mut self, worlds: &[Scenario], action: Action) -> bool {
        if action != Action::Draw {
            let step = |&(mut state, dorme): &Scenario| {
                match action.laid() {
                    Some(laid) => drop(state.lay(laid)),
                    None if state.is_over() => {}
                    None => state.pass(),
                }
                (state, dorme)
            };
            return self.wins(worlds.iter().map(step).collect());
        }
        let drawing = |tiles: Hand| {
            let mut after = Vec::new();
            for &(state, dorme) in worlds {
                for tile in dorme.common(tiles).ascending().take(BUDGET / 10 - after.len()) {
                    let mut state = state;
                    state.draw(tile);
                    after.push((state, dorme.without(tile)));
                }
            }
            after
        };
        if worlds[0].0.seat() != self.asker {
            let after = drawing(Hand::ALL);
            return after.len() < BUDGET / 10 && self.wins(after);
        }
        let undealt = worlds.iter().fold(Hand::default(), |all, (_, dorme)| all.union(*dorme));
        undealt.ascending().all(|tile| self.wins(drawing(Hand::only(tile))))
    }

    /// Whether the asking seat can force a win in all the `worlds`: deals that it cannot tell
    /// apart.
    fn wins(&mut self, mut worlds: Vec<Scenario>) -> bool {
        if self.budget < worlds.len() {
            return false;
        }
        self.budget -= worlds.len();
        if worlds.iter().any(|(state, _)| state.is_over() && !self.is_won(state)) {
            return false;
        }
        worlds.retain(|(state, _)| !state.is_over());
        let Some(&(first, _)) = worlds.first() else { return true };
        let mut list = MoveList::empty();
        let stuck = if first.draws_if_stuck() { Action::Draw } else { Action::Pass };
        if first.seat() == self.asker {
            return match list.legal(first.hand(), first.ends()) {
                [] => self.wins_after(&worlds, stuck),
                moves => moves.iter().any(|&laid| self.wins_after(&worlds, laid.into())),
            };
        }
        let ends = first.ends().expect("every option opens the game, if it was not open");
        let having = |holds: &dyn Fn(Hand) -> bool| -> Vec<Scenario> {
            worlds.iter().filter(|(state, _)| holds(state.hand().fitting(ends))).copied().collect()
        };
        let possible = worlds.iter().fold(Hand::default(), |all, (it, _)| all.union(it.hand()));
        for &laid in list.legal(possible, Some(ends)) {
            if !self.wins_after(&having(&|fitting| fitting.contains(laid.tile)), laid.into()) {
                return false;
            }
        }
        let without_a_move = having(&Hand::is_empty);
        without_a_move.is_empty() || self.wins_after(&without_a_move, stuck)
    }

    fn is_won(&self, state: &State) -> bool {
        let verdict = state.settle(&self.terms);
        verdict.ending != Ending::Shared && verdict.winners.contains(self.asker)
    }
}

/// The capacity of the transposition table, about 100 MB. A full table is cleared.
const MAX_KEPT: usize = 1 << 20;
/// A position is stored in the transposition table only if the hands hold at least this many tiles.
/// Smaller positions are quicker to search again than to look up.
const MIN_TILES_KEPT: usize = 8;

/// A lower and an upper bound on the outcome, for the seat that the search is run for.
type Bounds = [Outcome; 2];

/// An alpha-beta search with a transposition table, for perfect play with open hands. Its states
/// must not be over, and must have nothing left to draw.
pub(super) struct Minimax<'a> {
    payoffs: &'a Payoffs,
    asker: Seat,
    pool: &'a Pool,
    table: FxHashMap<(u32, Option<[u8; 2]>, Seat), Bounds>,
}

const FULL_WINDOW: Bounds =
    [Outcome { worth: 0.0, end: End::Lost }, Outcome { worth: 1.0, end: End::Won }];

impl<'a> Minimax<'a> {
    pub fn new(asker: Seat, payoffs: &'a Payoffs, pool: &'a Pool) -> Minimax<'a> {
        Minimax { payoffs, asker, pool, table: FxHashMap::default() }
    }

    /// The outcome for the asker under perfect play.
    pub fn outcome(&mut self, state: State) -> Result<Outcome> {
        self.search(state, FULL_WINDOW)
    }

    /// An action of the seat to play that keeps the `outcome` of `state`. The window is as narrow
    /// as can be, so the table already has nearly all the answers.
    pub fn action_for(&mut self, state: State, outcome: Outcome) -> Result<Action> {
        let window = match state.seat().side() == self.asker.side() {
            true => [Outcome { worth: outcome.worth.next_down(), end: End::Won }, outcome],
            false => [outcome, Outcome { worth: outcome.worth.next_up(), end: End::Lost }],
        };
        for (laid, next) in ordered_moves(state) {
            if self.after(state, laid, next, window)? == outcome {
                return Ok(laid.into());
            }
        }
        assert!(state.is_stuck(), "some move keeps the outcome");
        Ok(Action::Pass)
    }

    /// The outcome of the move `laid`, which leads from `state` to `next`.
    #[inline(always)]
    fn after(&mut self, state: State, laid: Move, next: State, window: Bounds) -> Result<Outcome> {
        if !next.is_over() {
            return self.search(next, window);
        }
        Ok(self.payoffs.outcome(&next, LastTile::of(&state.turn(Some(laid))), self.asker))
    }

    /// Fail-soft alpha-beta. The result is exact inside the `window`, and a bound outside it.
    fn search(&mut self, mut state: State, window: Bounds) -> Result<Outcome> {
        while state.is_stuck() {
            state.pass();
        }
        let held = Hand::pooled(state.hands());
        if held.len() < MIN_TILES_KEPT {
            return self.best_move(state, window);
        }
        self.pool.ensure_running()?;
        let key = (held.bits(), state.ends(), state.seat());
        let [mut least, mut most] = self.table.get(&key).copied().unwrap_or(FULL_WINDOW);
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
        if self.table.len() == MAX_KEPT {
            self.table.clear();
        }
        self.table.insert(key, [least, most]);
        Ok(outcome)
    }

    fn best_move(&mut self, state: State, [mut low, mut high]: Bounds) -> Result<Outcome> {
        let is_own = state.seat().side() == self.asker.side();
        let mut best = FULL_WINDOW[usize::from(!is_own)];
        for (laid, next) in ordered_moves(state) {
            let outcome = self.after(state, laid, next, [low, high])?;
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

/// Each legal move with the state after it. Moves that leave the next seat few replies come first,
/// because they cause the earliest cutoffs.
fn ordered_moves(state: State) -> ArrayVec<(Move, State), MAX_MOVES> {
    let mut moves = ArrayVec::new();
    for &laid in MoveList::empty().legal(state.hand(), state.ends()) {
        let mut next = state;
        next.lay(laid);
        moves.push((laid, next));
    }
    moves.sort_unstable_by_key(|(laid, next): &(Move, State)| {
        let ends = next.ends().expect("a tile was laid");
        (next.hand().fitting(ends).len(), !laid.tile.is_double(), laid.halves())
    });
    moves
}
