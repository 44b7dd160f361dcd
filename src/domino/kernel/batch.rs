//! A whole batch, from the deal to the packed outcomes.

use fearless_simd::Simd;

use super::choice;
use super::deal::{self, FirstTile, LaneDeal};
use super::dorme::{AWAKE, LaneDorme};
use super::ending::Judge;
use super::hand::LaneHands;
use super::line::LaneLine;
use crate::domino::metrics::{
    BYTES, DOUBLES_HELD, ENDING, LAST_TILE, OPENER, OPENING, REDEALT, SEAT_1_WON, TILES_PLAYED,
    WINNERS,
};
use crate::domino::options::Opening;
use crate::domino::pieces::{TILES, VALUES};
use crate::domino::player::Player;
use crate::domino::rules::Rules;
use crate::domino::simple::Simple;
use crate::game::Kernel;
use crate::stream::LaneDice;
use crate::vector::{Bytes, Mask};

#[derive(Clone, Debug)]
pub(crate) struct DominoKernel {
    rules: Rules,
    strategies: Vec<Simple>,
    judge: Judge,
}

impl DominoKernel {
    /// The kernel plays single games between simple strategies, under any options.
    pub fn new(rules: &Rules, players: &[Player]) -> Option<DominoKernel> {
        let strategies = players.iter().map(Player::simple).collect::<Option<_>>()?;
        rules.scoring.is_none().then(|| DominoKernel {
            rules: rules.clone(),
            strategies,
            judge: Judge::new(&rules.terms()),
        })
    }

    #[inline(always)]
    fn play_turns<S: Simd>(
        &self,
        hands: &mut LaneHands<S>,
        first: &FirstTile<S>,
        mut dorme: Option<&mut LaneDorme<S>>,
        dice: &mut LaneDice<S>,
    ) -> LaneLine<S> {
        let players = self.rules.players as u8;
        let mut line = LaneLine {
            matched: first.high,
            fresh: first.low,
            kept: first.high,
            tiles_played: dice.splat(1),
            last_step: first.opener,
            running: Mask::splat(first.opener.simd(), false),
        };
        if self.rules.hand_size == 1 {
            return line;
        }
        let (mut step, mut seat, mut last_draw) = (0, 0, dice.splat(0));
        loop {
            let last_change = line.last_step.max(last_draw);
            if step < players {
                line.running = line.running | first.opener.equals(step);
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

    /// A table without drawing pays nothing for it.
    #[inline(always)]
    fn play_table<S: Simd, const DRAWS: bool>(&self, dice: &mut LaneDice<S>) -> [Bytes<S>; BYTES] {
        let (terms, mut places) = (self.rules.terms(), [dice.splat(AWAKE); TILES]);
        let LaneDeal { mut hands, best, is_redeal } =
            deal::deal::<S, DRAWS>(&self.rules, &mut places, dice);
        let mut dorme = if DRAWS { Some(LaneDorme::new(&terms, &places)) } else { None };
        let doubles_held = hands[0].doubles().count_ones();
        let tile = match self.rules.opening {
            Opening::Any => choice::choose_opening(self.strategies[0], &hands[0], dice),
            Opening::HighestDouble => {
                dice.skip();
                best
            }
        };
        let first = deal::lay_first(&mut hands[..self.rules.players], tile);
        let line = self.play_turns(&mut hands, &first, dorme.as_mut(), dice);
        let (ending, winners) = self.judge.settle(&hands);

        let tiles_drawn = match &dorme {
            Some(dorme) => dice.splat(terms.stock) - dorme.stock(),
            None => dice.splat(0),
        };
        let opening = first.high.equals(first.low).select(first.high, VALUES);
        let last_tile = line.last_tile().only(ending.equals(0));
        [
            WINNERS.put(winners) | ENDING.put(ending) | OPENER.put(first.opener),
            SEAT_1_WON.put(winners & 1)
                | DOUBLES_HELD.put(doubles_held)
                | OPENING.put(opening)
                | REDEALT.put(is_redeal),
            TILES_PLAYED.put(line.tiles_played) | LAST_TILE.put(last_tile),
            line.last_step - first.opener + 1 - line.tiles_played,
            tiles_drawn,
        ]
    }
}

impl Kernel<BYTES> for DominoKernel {
    #[inline(always)]
    fn play<S: Simd>(&self, dice: &mut LaneDice<S>) -> [Bytes<S>; BYTES] {
        match self.rules.draw {
            None => self.play_table::<S, false>(dice),
            Some(_) => self.play_table::<S, true>(dice),
        }
    }
}
