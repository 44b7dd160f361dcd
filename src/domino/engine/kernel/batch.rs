//! A whole batch, from the deal to the packed outcomes.

use fearless_simd::Simd;

use super::deal::LaneDealer;
use super::dorme::LaneDorme;
use super::ending::{Judge, LaneVerdict};
use super::hand::{LaneHand, LaneHands};
use super::line::LaneLine;
use super::opening::{self, FirstTile, NOBODY};
use super::trace::Trace;
use crate::domino::engine::metrics::{
    BYTES, DOUBLES_HELD, ENDING, LAST_TILE, OPENER, OPENING, REDEALT, SEAT_1_WON, TILES_PLAYED,
    WINNERS,
};
use crate::domino::players::{Player, Simple};
use crate::domino::rules::{Rules, TILES, VALUES};
use crate::game::Kernel;
use crate::game::seat::MAX_PLAYERS;
use crate::stream::{Batch, Key, LaneDice};
use crate::vector::{Bytes, Mask};

/// All that is counted of each game, or that its match goes on from.
pub(super) struct LaneRecord<S: Simd> {
    pub first: FirstTile<S>,
    pub line: LaneLine<S>,
    pub verdict: LaneVerdict<S>,
    doubles_held: Bytes<S>,
    is_redeal: Bytes<S>,
    pub tiles_drawn: Bytes<S>,
}

impl<S: Simd> LaneRecord<S> {
    /// 0 after a block.
    #[inline(always)]
    pub fn last_tile(&self) -> Bytes<S> {
        self.line.last_tile().only(self.verdict.ending.equals(0))
    }

    #[inline(always)]
    pub fn passes(&self) -> Bytes<S> {
        self.line.last_step - self.first.opener + 1 - self.line.tiles_played
    }

    #[inline(always)]
    pub fn pack(&self) -> [Bytes<S>; BYTES] {
        let LaneRecord { first, verdict: LaneVerdict { ending, winners, .. }, .. } = self;
        let opening = first.high.equals(first.low).select(first.high, VALUES);
        [
            WINNERS.put(*winners) | ENDING.put(*ending) | OPENER.put(first.opener),
            SEAT_1_WON.put(*winners & 1)
                | DOUBLES_HELD.put(self.doubles_held)
                | OPENING.put(opening)
                | REDEALT.put(self.is_redeal),
            TILES_PLAYED.put(self.line.tiles_played) | LAST_TILE.put(self.last_tile()),
            self.passes(),
            self.tiles_drawn,
        ]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct DominoKernel {
    rules: Rules,
    dealer: LaneDealer,
    /// Repeated around the table, so that a seat needs no bounds check.
    strategies: [Simple; MAX_PLAYERS],
    pub(super) judge: Judge,
}

impl DominoKernel {
    /// The kernel plays games between simple strategies, under any options.
    pub fn new(rules: &Rules, players: &[Player]) -> Option<DominoKernel> {
        let seated: Vec<Simple> = players.iter().map(Player::simple).collect::<Option<_>>()?;
        let strategies = std::array::from_fn(|seat| seated[seat % seated.len()]);
        Some(DominoKernel {
            rules: rules.clone(),
            dealer: LaneDealer::new(rules),
            strategies,
            judge: Judge::new(&rules.terms()),
        })
    }

    /// Plays on from `line`, whose last step is the index of the seat that moved last.
    #[inline(always)]
    pub(super) fn play_turns<S: Simd>(
        &self,
        hands: &mut LaneHands<S>,
        mut line: LaneLine<S>,
        wanted: Mask<S>,
        mut dorme: Option<&mut LaneDorme<S>>,
        dice: &mut LaneDice<S>,
        mut trace: Option<&mut Trace<S>>,
    ) -> LaneLine<S> {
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
            if let Some(dorme) = &mut dorme {
                let stock = dorme.stock;
                let drew = dorme.serve(&mut hands[seat % MAX_PLAYERS], line.ends(), line.running);
                if let Some(trace) = &mut trace {
                    trace.drawn.push(stock.len() - dorme.stock.len());
                }
                last_draw = drew.select(step, last_draw);
            }
            line.take_turn(
                &mut hands[seat % MAX_PLAYERS],
                self.strategies[seat % MAX_PLAYERS],
                step,
                dice,
            );
            if let Some(trace) = &mut trace {
                trace.add_step(&line, step);
            }
        }
    }

    /// Deals and plays the `wanted` games. Each `free_opener` is a seat's index, or [`NOBODY`].
    ///
    /// Single games and matches share this one copy, which therefore sets the instruction set again.
    #[inline(never)]
    pub(super) fn play_games<S: Simd>(
        &self,
        batch: Batch<S>,
        key: Key,
        free_opener: Bytes<S>,
        wanted: Mask<S>,
        trace: Option<&mut Trace<S>>,
    ) -> LaneRecord<S> {
        batch.simd.vectorize(
            #[inline(always)]
            || match self.rules.draw {
                None => {
                    self.play_table::<S, false>(free_opener, wanted, &mut batch.dice(key), trace)
                }
                Some(_) => {
                    self.play_table::<S, true>(free_opener, wanted, &mut batch.dice(key), trace)
                }
            },
        )
    }

    /// A table without drawing pays nothing for it.
    #[inline(always)]
    fn play_table<S: Simd, const DRAWS: bool>(
        &self,
        free_opener: Bytes<S>,
        wanted: Mask<S>,
        dice: &mut LaneDice<S>,
        mut trace: Option<&mut Trace<S>>,
    ) -> LaneRecord<S> {
        let terms = self.rules.terms();
        let mut places = [dice.splat(0); TILES];
        let mut hands = [LaneHand::empty(free_opener.simd()); MAX_PLAYERS];
        let is_redeal = self.dealer.deal(&mut hands, &mut places, dice);
        let mut tile = self.dealer.best_opening(&hands);
        let mut dorme = if DRAWS { Some(LaneDorme::new(&terms, &places)) } else { None };
        if let Some(trace) = &mut trace {
            trace.start(&hands, DRAWS.then_some(&places));
        }
        let doubles_held = hands[0].doubles().count_ones();
        let is_free = !free_opener.equals(NOBODY);
        if is_free.any() {
            let chosen = opening::choose_freely(
                &self.strategies[..terms.players],
                &hands,
                free_opener,
                dice.clone(),
            );
            tile = is_free.select(chosen, tile);
        }
        dice.skip();
        let first = opening::lay_first(&mut hands[..terms.players], tile);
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
            line = self.play_turns(&mut hands, line, wanted, dorme.as_mut(), dice, steps);
        }
        if let Some(trace) = trace {
            trace.left = hands;
        }
        let tiles_drawn = match &dorme {
            Some(dorme) => dice.splat(terms.stock) - dorme.stock.len(),
            None => dice.splat(0),
        };
        let verdict = self.judge.settle(&hands);
        LaneRecord { first, line, verdict, doubles_held, is_redeal, tiles_drawn }
    }
}

impl Kernel<BYTES> for DominoKernel {
    #[inline(always)]
    fn play<S: Simd>(&self, batch: Batch<S>) -> [Bytes<S>; BYTES] {
        self.play_singles(batch, None).pack()
    }
}

impl DominoKernel {
    #[inline(always)]
    pub(super) fn play_singles<S: Simd>(
        &self,
        batch: Batch<S>,
        trace: Option<&mut Trace<S>>,
    ) -> LaneRecord<S> {
        let opener = self.rules.free_opener().map_or(NOBODY, |seat| seat.index() as u8);
        let (opener, all) = (Bytes::splat(batch.simd, opener), Mask::splat(batch.simd, true));
        self.play_games(batch, Key::of_games(batch.seed), opener, all, trace)
    }
}
