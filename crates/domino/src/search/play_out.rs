//! Domino's play-outs: deals are sampled, weighted by the likelihood of the other seats' moves, and
//! played to the end.

use fearless_simd::Simd;
use rustc_hash::FxHashMap;
use simstats_core::{
    Dice, Engine, HolderChances, HolderCounts, Incident, Incidents, MAX_PLAYERS, Method, Pieces,
    PlainSums, PlayOut, PlayedOut, Result, Sampled, Seat, Sums, VectorSums, Vectorized, best,
    merged, odds, weighed,
};

use crate::players::{Features, Memory, Player, TurnToScore, network_for, scores};
use crate::rules::*;
use crate::search::{Minimax, Search};

/// A game in progress on one sampled deal. Each simulated continuation copies it, so it is kept
/// small.
#[derive(Clone)]
pub struct World {
    state: State,
    /// The tiles that can still be drawn, the next one last.
    stock: Pile,
    memory: Memory,
    last: LastTile,
    /// The turns since the deal was sampled, packed into a lookup key. At seven bits a turn, it is
    /// long enough for the endgames that are searched.
    seen: u128,
    /// The number of turns since the deal was sampled.
    turns: u8,
    /// A bit for each of the first turns since then, set if its seat had no tile that fitted.
    stuck: u8,
    /// Whether a tile was laid after the first of those turns.
    has_gone_on: bool,
    dice: Dice,
    /// The game with its history, kept only if a player needs a [`View`].
    position: Option<Box<Position>>,
}

impl World {
    /// Takes a legal `action`. Nothing happens if the sampled deal has already left the game
    /// blocked.
    #[inline(always)]
    fn take(&mut self, action: Action, opening: Opening) {
        let state = &mut self.state;
        if state.is_over() {
            return;
        }
        if let Some(position) = &mut self.position {
            position.play(action).expect("only legal actions are taken");
        }
        let turn = state.turn(action.laid());
        self.stuck |= u8::from(turn.laid.is_none()) << self.turns.min(7);
        match (action, turn.laid) {
            (_, Some(laid)) => _ = state.lay(laid),
            (Action::Draw, _) => return state.draw(self.stock.pop().expect("a tile is left")),
            _ => state.pass(),
        }
        self.has_gone_on |= turn.laid.is_some() && self.turns > 0;
        self.turns += 1;
        self.memory.note(turn, opening);
        self.last = LastTile::of(&turn);
        let word = turn.laid.map_or(64, |laid| 1 + 7 * laid.matching_half() + laid.tile.pips());
        self.seen = self.seen.rotate_left(7) ^ u128::from(word);
    }
}

impl Search<'_> {
    /// A model of how likely its moves were, for each other seat that `sharp` plays and that has
    /// laid a tile, a forced opening aside.
    fn likelihoods(&self) -> Vec<Likelihood<'_>> {
        let view = self.observed.view();
        let is_sharp = |seat: Seat| self.players[seat.index()].is_sharp();
        let seats = view.seats().filter(|&seat| seat != view.seat() && is_sharp(seat));
        seats.filter_map(|seat| Likelihood::new(view, seat, self.budget.engine)).collect()
    }

    /// Plays to the end of the game, or stops early when the seat `until` has more than one move.
    fn play(&self, world: &mut World, until: Option<Seat>) -> Result {
        let played = self.budget.engine.run(PlayOn { search: self, world, until });
        let plain = || PlainSums::new(network_for(self.observed.view().terms));
        played.unwrap_or_else(|| self.play_with(world, until, plain()))
    }

    #[inline(always)]
    fn play_with(&self, world: &mut World, until: Option<Seat>, sums: impl Sums) -> Result {
        let View { terms, standing, history, .. } = self.observed.view();
        let mut list = MoveList::empty();
        while !world.state.is_over() {
            let World { state, memory, dice, position, .. } = world;
            let (seat, hand, drawn) = (state.seat(), state.hand(), state.drawn());
            let player = &self.players[seat.index()];
            let is_forced = state.ends().is_none() && history.opening != Opening::Any;
            let forced = hand.best_opening().filter(|_| is_forced);
            let moves = list.legal(forced.map_or(hand, Hand::only), state.ends());
            let action = match (moves, player.simple()) {
                ([], _) if state.draws_if_stuck() => Action::Draw,
                ([], _) => Action::Pass,
                (&[only], _) => only.into(),
                _ if until == Some(seat) => break,
                (moves, _) if player.is_sharp() => {
                    let sight = Features::new(terms, memory, seat, hand, drawn, standing.score);
                    moves[best(&scores(sums, &sight, state.ends(), moves))].into()
                }
                (moves, Some(simple)) => simple.pick(hand, moves, dice.for_next_turn()).into(),
                (moves, None) => {
                    let position = position.as_ref().expect("the history is kept for this player");
                    player.ask(&position.seen_by(seat), moves, dice.for_next_turn())?.into()
                }
            };
            world.take(action, history.opening);
        }
        Ok(())
    }
}

/// The arguments of [`Search::play`], packaged so that `sharp`'s network runs with SIMD.
struct PlayOn<'a> {
    search: &'a Search<'a>,
    world: &'a mut World,
    until: Option<Seat>,
}

impl Vectorized for PlayOn<'_> {
    type Output = Result;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Result {
        let network = network_for(self.search.observed.view().terms);
        self.search.play_with(self.world, self.until, VectorSums::<S>::new(simd, network))
    }
}

impl PlayOut for Search<'_> {
    type Deal = Deal;
    type World = World;
    type Action = Action;

    fn deals(&self, wanted: u64, dice: &mut Dice) -> Vec<Sampled<Deal>> {
        let mut likelihoods = self.likelihoods();
        let deals = weighed(wanted, dice, |dice| {
            let guess = self.hidden.draw(dice);
            let weight = likelihoods.iter_mut().map(|own| own.of(&guess.hands, dice)).product();
            (guess, weight)
        });
        // `sharp` is deterministic, so with nothing to draw, equal deals end alike and can be
        // merged.
        let is_fixed =
            self.observed.view().left_to_draw() == 0 && self.players.iter().all(Player::is_sharp);
        if is_fixed { merged(deals, |guess| guess.hands.map(Hand::bits)) } else { deals }
    }

    fn pieces(guess: &Deal) -> [Pieces; MAX_PLAYERS] {
        guess.hands.map(|hand| hand.bits().into())
    }

    fn holders(&self, counts: &HolderCounts) -> HolderChances {
        let even = self.hidden.sampler.holders();
        if self.likelihoods().is_empty() { even } else { counts.chances(even) }
    }

    fn world(&self, guess: &Deal, dice: Dice) -> World {
        World {
            state: self.observed.state(guess.hands),
            stock: guess.pile.iter().rev().copied().collect(),
            memory: self.memory,
            last: LastTile::Plain,
            seen: 1,
            turns: 0,
            stuck: 0,
            has_gone_on: false,
            dice,
            position: self.keeps_history.then(|| Box::new(self.observed.position(guess))),
        }
    }

    fn take(&self, world: &mut World, action: Action) {
        world.take(action, self.observed.view().opening());
    }

    /// Later choices are searched only when nothing is left to draw, so the moves are all that the
    /// searching seat sees.
    fn next_choice(&self, world: &mut World) -> Result<(u128, Vec<Action>)> {
        self.play(world, Some(self.observed.view().seat()))?;
        let hand = if world.state.is_over() { Hand::default() } else { world.state.hand() };
        let mut list = MoveList::empty();
        let moves = list.legal(hand, world.state.ends());
        Ok((world.seen, moves.iter().map(|&laid| laid.into()).collect()))
    }

    fn finish(&self, world: &mut World) -> Result<PlayedOut> {
        let View { terms, seat: asker, history, .. } = self.observed.view();
        if self.method == Method::NothingHidden && !world.state.is_over() {
            let mut minimax = Minimax::new(asker, &self.payoffs, self.budget.pool);
            let outcome = minimax.outcome(world.state)?;
            if !self.budget.counts_incidents {
                return Ok(PlayedOut { outcome, incidents: Incidents::NONE, pips: [0; 2] });
            }
            while !world.state.is_over() {
                world.take(minimax.action_for(world.state, outcome)?, history.opening);
            }
        }
        self.play(world, None)?;
        let World { state, stuck, has_gone_on, last, .. } = world;
        let is_blocked = !state.hand().is_empty();
        let is_at_once = is_blocked && !*has_gone_on;
        let was_stuck = |turn: usize| *stuck >> turn & 1 == 1;
        let incidents = Incidents::NONE
            .set(Incident::Blocked, is_blocked)
            .set(Incident::BlockedAtOnce, is_at_once)
            .set(Incident::NextStuck, is_at_once || was_stuck(1))
            .set(Incident::PartnerStuck, was_stuck(2))
            .set(Incident::AskerStuck, was_stuck(terms.players));
        let pips = if is_blocked { deciding_pips(terms, state.hands(), asker) } else { [0; 2] };
        let outcome = self.payoffs.outcome(state, *last, asker);
        Ok(PlayedOut { outcome, incidents, pips: pips.map(|pips| pips as u8) })
    }
}

/// The assumed share of moves that a person picks at random, which gives every legal history a
/// likelihood above zero.
const EPSILON: f64 = 0.1;
/// The number of guesses, for each possible hand, at which of its tiles the seat drew on which
/// turn. The other seats cannot see that.
const ORDERS_OF_DRAWING: usize = 8;

/// The likelihood of one seat's moves as a function of its hand, if it plays much like `sharp`.
struct Likelihood<'a> {
    view: View<'a>,
    seat: Seat,
    turns: Vec<OwnTurn>,
    orders: usize,
    engine: Engine,
    /// The likelihoods found so far, by hand and by guess at the order of drawing.
    known: FxHashMap<(u32, usize), f64>,
}

/// A past turn of the seat whose likelihood is computed, with what was known before that turn.
struct OwnTurn {
    turn: Turn,
    /// The `sharp` strategy's summary of the game before the turn.
    memory: Memory,
    /// The tiles that the seat had shown itself to lack by then.
    lacked: Hand,
}

impl<'a> Likelihood<'a> {
    /// The model of how likely the moves of `seat` were, or `None` if it has laid no tile yet, a
    /// forced opening aside.
    fn new(view: View<'a>, seat: Seat, engine: Engine) -> Option<Likelihood<'a>> {
        let mut memory = Memory::at_start(&view);
        let mut lacked = Hand::default();
        let mut turns = Vec::new();
        for &turn in view.turns() {
            let is_forced_opening = turn.ends.is_none() && view.opening() == Opening::HighestDouble;
            if let Some(laid) = turn.laid.filter(|_| is_forced_opening) {
                lacked = Hand::ALL.outranking(laid.tile);
            } else if turn.seat == seat {
                turns.push(OwnTurn { turn, memory, lacked });
                if let Some(ends) = turn.ends.filter(|_| turn.drawn > 0 || turn.laid.is_none()) {
                    lacked = lacked.union(Hand::ALL.fitting(ends));
                }
            }
            memory.note(turn, view.opening());
        }
        let orders = if view.tiles_drawn(seat) > 0 { ORDERS_OF_DRAWING } else { 1 };
        let has_chosen = turns.iter().any(|own| own.turn.laid.is_some());
        let known = FxHashMap::default();
        has_chosen.then_some(Likelihood { view, seat, turns, orders, engine, known })
    }

    /// The probability of all the seat's moves, if the seats now hold these `hands`.
    fn of(&mut self, hands: &[Hand], dice: &mut Dice) -> f64 {
        let mut hand = hands[self.seat.index()];
        let key = (hand.bits(), dice.below(self.orders));
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let mut likelihood = 1.0;
        for own in self.turns.iter().rev() {
            if let Some(laid) = own.turn.laid {
                hand = hand.with(laid.tile);
                likelihood *= self.of_move(own, hand);
            }
            hand = before_drawing(own, hand, dice);
        }
        self.known.insert(key, likelihood);
        likelihood
    }

    /// The probability of the turn's move, if the seat held `hand` then.
    fn of_move(&self, OwnTurn { turn, memory, .. }: &OwnTurn, hand: Hand) -> f64 {
        let mut list = MoveList::empty();
        let moves = list.legal(hand, turn.ends);
        if moves.len() == 1 {
            return 1.0;
        }
        let drawing = (self.seat, turn.drawn);
        let view = &View { seat: self.seat, hand, ends: turn.ends, drawing, ..self.view };
        let scores = TurnToScore { view, memory, moves }.on(self.engine);
        let made = odds(&scores).zip(moves).find(|&(_, &laid)| Some(laid) == turn.laid);
        let (own, _) = made.expect("the move was legal");
        let share = f64::from(own) / f64::from(odds(&scores).sum::<u32>());
        (1.0 - EPSILON) * share + EPSILON / moves.len() as f64
    }
}

/// Guesses the hand before the turn's draws. The tiles that the seat cannot have held before are
/// removed first.
fn before_drawing(OwnTurn { turn, lacked, .. }: &OwnTurn, mut hand: Hand, dice: &mut Dice) -> Hand {
    for _ in 0..turn.drawn {
        let fitting = hand.fitting(turn.ends.expect("nobody draws before the opening"));
        let candidates = [fitting, hand.common(*lacked), hand];
        let tiles = candidates.into_iter().find(|tiles| !tiles.is_empty()).unwrap_or(hand);
        let drawn = tiles.ascending().nth(dice.below(tiles.len()));
        hand = hand.without(drawn.expect("a seat holds what it drew"));
    }
    hand
}
