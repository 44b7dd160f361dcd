//! A whole batch, from the deal to the packed outcomes.

use fearless_simd::Simd;

use super::deal::{self, LaneDeal};
use super::dorme::{AWAKE, LaneDorme};
use super::ending::{Judge, LaneVerdict};
use super::hand::LaneHands;
use super::line::LaneLine;
use super::opening::{self, FirstTile, NOBODY};
use crate::domino::engine::metrics::{
    BYTES, DOUBLES_HELD, ENDING, LAST_TILE, OPENER, OPENING, REDEALT, SEAT_1_WON, TILES_PLAYED,
    WINNERS,
};
use crate::domino::players::{Player, Simple};
use crate::domino::rules::{Rules, TILES, VALUES};
use crate::game::Kernel;
use crate::stream::{Batch, Bounds, Key, LaneDice};
use crate::vector::{Bytes, Mask};

/// All that is counted of each game, or that its match goes on from.
pub(super) struct LaneRecord<S: Simd> {
    pub first: FirstTile<S>,
    pub line: LaneLine<S>,
    pub verdict: LaneVerdict<S>,
    doubles_held: Bytes<S>,
    is_redeal: Bytes<S>,
    tiles_drawn: Bytes<S>,
}

#[derive(Clone, Debug)]
pub(crate) struct DominoKernel {
    rules: Rules,
    bounds: Bounds,
    strategies: Vec<Simple>,
    pub(super) judge: Judge,
}

impl DominoKernel {
    /// The kernel plays games between simple strategies, under any options.
    pub fn new(rules: &Rules, players: &[Player]) -> Option<DominoKernel> {
        let strategies = players.iter().map(Player::simple).collect::<Option<_>>()?;
        Some(DominoKernel {
            rules: rules.clone(),
            bounds: deal::tiles_left(rules),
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
    ) -> LaneLine<S> {
        let (players, start) = (self.rules.players as u8, line.last_step);
        let (mut step, mut seat, mut last_draw) = (0, 0, dice.splat(0));
        loop {
            let last_change = line.last_step.max(last_draw);
            if step < players {
                line.running = line.running | start.equals(step) & wanted;
            } else if !(line.running & last_change.exceeds(step - players)).any() {
                return line;
            }
            step += 1;
            seat = if seat + 1 == self.rules.players { 0 } else { seat + 1 };
            if let Some(dorme) = &mut dorme {
                let drew = dorme.serve(&mut hands[seat], line.ends(), line.running);
                last_draw = drew.select(step, last_draw);
            }
            line.take_turn(&mut hands[seat], self.strategies[seat], step, dice);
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
    ) -> LaneRecord<S> {
        batch.simd.vectorize(
            #[inline(always)]
            || match self.rules.draw {
                None => self.play_table::<S, false>(free_opener, wanted, &mut batch.dice(key)),
                Some(_) => self.play_table::<S, true>(free_opener, wanted, &mut batch.dice(key)),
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
    ) -> LaneRecord<S> {
        let (terms, mut places) = (self.rules.terms(), [dice.splat(AWAKE); TILES]);
        let LaneDeal { mut hands, best: mut tile, is_redeal } =
            deal::deal::<S, DRAWS>(&self.rules, &self.bounds, &mut places, dice);
        let mut dorme = if DRAWS { Some(LaneDorme::new(&terms, &places)) } else { None };
        let doubles_held = hands[0].doubles().count_ones();
        let is_free = !free_opener.equals(NOBODY);
        if is_free.any() {
            let chosen =
                opening::choose_freely(&self.strategies, &hands, free_opener, dice.clone());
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
        if terms.hand_size > 1 {
            line = self.play_turns(&mut hands, line, wanted, dorme.as_mut(), dice);
        }
        let tiles_drawn = match &dorme {
            Some(dorme) => dice.splat(terms.stock) - dorme.stock(),
            None => dice.splat(0),
        };
        let verdict = self.judge.settle(&hands);
        LaneRecord { first, line, verdict, doubles_held, is_redeal, tiles_drawn }
    }
}

impl Kernel<BYTES> for DominoKernel {
    #[inline(always)]
    fn play<S: Simd>(&self, batch: Batch<S>) -> [Bytes<S>; BYTES] {
        let opener = self.rules.free_opener().map_or(NOBODY, |seat| seat.index() as u8);
        let (opener, all) = (Bytes::splat(batch.simd, opener), Mask::splat(batch.simd, true));
        let record = self.play_games(batch, Key::of_games(batch.seed), opener, all);

        let LaneRecord { first, line, verdict: LaneVerdict { ending, winners, .. }, .. } = &record;
        let opening = first.high.equals(first.low).select(first.high, VALUES);
        let last_tile = line.last_tile().only(ending.equals(0));
        [
            WINNERS.put(*winners) | ENDING.put(*ending) | OPENER.put(first.opener),
            SEAT_1_WON.put(*winners & 1)
                | DOUBLES_HELD.put(record.doubles_held)
                | OPENING.put(opening)
                | REDEALT.put(record.is_redeal),
            TILES_PLAYED.put(line.tiles_played) | LAST_TILE.put(last_tile),
            line.last_step - first.opener + 1 - line.tiles_played,
            record.tiles_drawn,
        ]
    }
}
