//! The vector kernel, which plays a batch of games in lockstep, one in each byte lane, until the
//! last one ends.
//!
//! Steps go round the table from seat 1, so in each step all the games have the same seat to play,
//! the same strategy, and the same position in the random stream. A game idles until its opener's
//! step, and again once it is over.

mod deal;
mod ending;
mod facts;
mod hand;
mod matches;
mod sharp;
mod turn;

use deal::*;
use ending::*;
pub(crate) use facts::*;
use fearless_simd::Simd;
use hand::*;
pub(crate) use matches::*;
use sharp::*;
use simstats_core::{
    Batch, Bytes, ColumnWriter, Kernel, Key, LaneDice, MAX_PLAYERS, Mask, Seat, Seats, WideBytes,
    outlined,
};
use turn::*;

use crate::players::{Player, Simple};
use crate::rules::{Rules, TILES};

/// The optional parts of a batch: drawing, `sharp`, and a trace of the moves.
type Extras<'a, S> =
    (Option<&'a mut LaneDorme<S>>, Option<&'a mut LaneSharp<S>>, Option<&'a mut Trace<S>>);

/// The conditions in which the games of a batch start.
#[derive(Clone, Copy)]
pub(crate) struct LaneStart<'a, S: Simd> {
    /// The index of the seat that opens with any tile, or [`NOBODY`].
    pub free_opener: Bytes<S>,
    /// The lanes to play. The others belong to finished matches.
    pub wanted: Mask<S>,
    pub score: &'a [WideBytes<S>; 2],
}

#[derive(Clone, Debug)]
pub(crate) struct DominoKernel {
    pub(crate) rules: Rules,
    dealer: LaneDealer,
    /// The strategy of each seat, repeated to fill the array so that indexing needs no bounds
    /// check.
    strategies: [Simple; MAX_PLAYERS],
    /// The seats of `sharp`. Their entries in `strategies` are placeholders.
    sharp: Seats,
    is_all_random: bool,
    pub(crate) judge: Judge,
}

impl DominoKernel {
    /// The kernel for this table, or `None` unless every player is a simple strategy or `sharp`.
    /// Every option is supported.
    pub fn new(rules: &Rules, players: &[Player]) -> Option<DominoKernel> {
        let simple =
            |player: &Player| player.simple().or(player.is_sharp().then_some(Simple::Random));
        let seated: Vec<Simple> = players.iter().map(simple).collect::<Option<_>>()?;
        let strategies = std::array::from_fn(|seat| seated[seat % seated.len()]);
        let is_sharp = |seat: &Seat| players[seat.index()].is_sharp();
        Some(DominoKernel {
            rules: rules.clone(),
            dealer: LaneDealer::new(rules),
            strategies,
            is_all_random: strategies == [Simple::Random; MAX_PLAYERS],
            sharp: Seat::all(players.len()).filter(is_sharp).collect(),
            judge: Judge::new(&rules.terms()),
        })
    }

    /// Plays the turns after the opening. The last step of `line` must be the opener's index.
    ///
    /// When `all_play` is a constant strategy, the loop is compiled without the code of the others,
    /// which frees their registers.
    #[inline(always)]
    fn play_turns<S: Simd>(
        &self,
        all_play: Option<Simple>,
        (hands, mut line, wanted, dice): (&mut LaneHands<S>, LaneLine<S>, Mask<S>, &LaneDice<S>),
        (mut dorme, mut sharp, mut trace): Extras<S>,
    ) -> LaneLine<S> {
        // A local copy keeps the generators in registers.
        let dice = &mut dice.clone();
        let players = self.rules.players as u8;
        let start = line.last_step;
        let mut seat = 0;
        let mut has_gone_round = false;
        let mut step = dice.splat(0);
        let mut last_draw = step;
        loop {
            let last_change =
                if dorme.is_some() { line.last_step.max(last_draw) } else { line.last_step };
            if !has_gone_round {
                line.running = line.running | start.equals(step) & wanted;
            } else if !(line.running & last_change.exceeds(step - players)).any() {
                return line;
            }
            step = step + 1;
            seat += 1;
            if seat == self.rules.players {
                seat = 0;
                has_gone_round = true;
            }
            let hand = &mut hands[seat % MAX_PLAYERS];
            let mut drawn = dice.splat(0);
            if let Some(dorme) = &mut dorme {
                let stock = dorme.stock;
                let drew = dorme.draw(hand, line.ends(), line.running);
                if trace.is_some() || sharp.is_some() {
                    drawn = stock.len() - dorme.stock.len();
                }
                if let Some(trace) = &mut trace {
                    trace.drawn.push(drawn);
                }
                last_draw = drew.select(step, last_draw);
            }
            let strategy = all_play.unwrap_or(self.strategies[seat % MAX_PLAYERS]);
            match &mut sharp {
                Some(sharp) => {
                    sharp.take_turn(&mut line, (Seat::at(seat), hand, strategy), drawn, step, dice)
                }
                None => line.take_turn(hand, strategy, step, dice),
            }
            if let Some(trace) = &mut trace {
                trace.add_step(&line, step);
            }
        }
    }

    /// Deals and plays the games that are wanted.
    #[inline(always)]
    pub(crate) fn play_games<S: Simd>(
        &self,
        batch: Batch<S>,
        key: Key,
        start: LaneStart<S>,
        trace: Option<&mut Trace<S>>,
    ) -> LaneRecord<S> {
        outlined!(batch.simd, self.play_table(start, &mut batch.dice(key), trace))
    }

    /// Deals, opens, plays and settles a batch.
    #[inline(always)]
    fn play_table<S: Simd>(
        &self,
        LaneStart { free_opener, wanted, score }: LaneStart<S>,
        dice: &mut LaneDice<S>,
        mut trace: Option<&mut Trace<S>>,
    ) -> LaneRecord<S> {
        let terms = self.rules.terms();
        let (simd, draws) = (free_opener.simd(), terms.draw.is_some());
        let mut sharp = None;
        if self.sharp != Seats::default() {
            sharp = Some(LaneSharp::new(terms, self.sharp, *score));
        }
        let mut places = [dice.splat(0); TILES];
        let mut hands = [LaneHand::empty(simd); MAX_PLAYERS];
        let is_redeal = self.dealer.deal(&mut hands, &mut places, dice);
        let mut tile = self.dealer.best_opening(&hands);
        let mut dorme = draws.then(|| outlined!(simd, LaneDorme::new(&terms, &places)));
        if let Some(trace) = &mut trace {
            trace.start(&hands, draws.then_some(&places));
        }
        let doubles_held = hands[0].doubles().count_ones();
        let is_free = !free_opener.equals(NOBODY);
        if is_free.any() {
            let (strategies, dice) = (&self.strategies[..terms.players], dice.clone());
            let chosen = outlined!(simd, choose_freely(strategies, &hands, free_opener, dice));
            tile = is_free.select(chosen, tile);
            if let Some(sharp) = &sharp {
                tile =
                    outlined!(simd, sharp.open(&hands, wanted.select(free_opener, NOBODY), tile));
            }
        }
        dice.skip();
        let first = lay_first(&mut hands[..terms.players], tile);
        if let Some(sharp) = &mut sharp {
            sharp.memory.note_opening(&first, is_free);
        }
        let mut line = LaneLine {
            matched: first.high,
            fresh: first.low,
            kept: first.high,
            tiles_played: dice.splat(1),
            last_step: first.opener,
            running: Mask::splat(tile.simd(), false),
        };
        let mut steps = trace.as_deref_mut().filter(|trace| trace.has_steps);
        if let Some(trace) = &mut steps {
            trace.add_step(&line, first.opener);
        }
        if terms.hand_size > 1 {
            let (start, random) = ((&mut hands, line, wanted, &*dice), Some(Simple::Random));
            // Each arm is compiled without the parts that are `None` in it.
            line = match (dorme.as_mut(), sharp.as_mut(), steps) {
                (None, None, None) if self.is_all_random => {
                    self.play_turns(random, start, (None, None, None))
                }
                (Some(dorme), None, None) if self.is_all_random => {
                    outlined!(simd, self.play_turns(random, start, (Some(dorme), None, None)))
                }
                (None, None, steps) => {
                    outlined!(simd, self.play_turns(None, start, (None, None, steps)))
                }
                (Some(dorme), None, steps) => {
                    outlined!(simd, self.play_turns(None, start, (Some(dorme), None, steps)))
                }
                (dorme, Some(sharp), steps) => {
                    outlined!(simd, self.play_turns(None, start, (dorme, Some(sharp), steps)))
                }
            };
        }
        if let Some(trace) = trace {
            trace.left = hands;
        }
        let tiles_drawn = match &dorme {
            Some(dorme) => dice.splat(terms.stock) - dorme.stock.len(),
            None => dice.splat(0),
        };
        let verdict = self.judge.settle(&hands, &line);
        LaneRecord { first, line, verdict, doubles_held, is_redeal, tiles_drawn }
    }

    #[inline(always)]
    pub(crate) fn play_singles<S: Simd>(
        &self,
        batch: Batch<S>,
        trace: Option<&mut Trace<S>>,
    ) -> LaneRecord<S> {
        let opener = self.rules.free_opener().map_or(NOBODY, |seat| seat.index() as u8);
        let start = LaneStart {
            free_opener: Bytes::splat(batch.simd, opener),
            wanted: Mask::splat(batch.simd, true),
            score: &[WideBytes::splat(batch.simd, 0); 2],
        };
        self.play_games(batch, Key::of_games(batch.seed), start, trace)
    }
}

impl Kernel for DominoKernel {
    #[inline(always)]
    fn play<S: Simd>(&self, batch: Batch<S>, columns: &mut ColumnWriter) {
        columns.put_all(&self.play_singles(batch, None).pack());
    }
}
