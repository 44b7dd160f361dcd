//! The vector kernel: a batch of games in lockstep, which ends when its last game does.
//!
//! Steps go round the table from seat 1, so one step has one strategy and one word. A game idles
//! until its opener's step, and again once it is over.

mod choice;
mod deal;
mod ending;
mod hand;

use fearless_simd::Simd;

use super::ending::{is_one_side, winners};
use super::metrics::*;
use super::pieces::VALUES;
use super::strategies::Simple;
use super::{Opening, Player, Rules};
use crate::game::Kernel;
use crate::game::seat::{MAX_PLAYERS, Seats};
use crate::stream::LaneDice;
use crate::vector::{Bytes, Mask};
use hand::Hand;

#[derive(Clone, Debug)]
pub(super) struct DominoKernel {
    rules: Rules,
    strategies: Vec<Simple>,
    /// For each set of seats: those and their partners, and whether they are all of one side.
    winners: [u8; 16],
    is_one_side: [u8; 16],
}

type Hands<S> = [Hand<S>; MAX_PLAYERS];

/// The tile that opens, and the index of the seat that holds it.
struct FirstTile<S: Simd> {
    opener: Bytes<S>,
    high: Bytes<S>,
    low: Bytes<S>,
}

struct Line<S: Simd> {
    /// The half of the last tile that went against the line, and its other half, now an end.
    matched: Bytes<S>,
    fresh: Bytes<S>,
    /// The end that the last tile left alone.
    kept: Bytes<S>,
    tiles_played: Bytes<S>,
    /// The step at which the last tile was laid.
    last_step: Bytes<S>,
    /// Opened, and nobody is out. A blocked game just goes on passing.
    running: Mask<S>,
}

impl DominoKernel {
    /// The kernel plays single games between simple strategies, under any options.
    pub fn new(rules: &Rules, players: &[Player]) -> Option<DominoKernel> {
        let strategies = players.iter().map(Player::simple).collect::<Option<_>>()?;
        let sets: [Seats; 16] = std::array::from_fn(|bits| Seats(bits as u8));
        rules.scoring.is_none().then(|| DominoKernel {
            rules: rules.clone(),
            strategies,
            winners: sets.map(|seats| winners(rules, seats).0),
            is_one_side: sets.map(|seats| is_one_side(rules, seats).into()),
        })
    }

    #[inline(always)]
    fn play_turns<S: Simd>(
        &self,
        hands: &mut Hands<S>,
        first: &FirstTile<S>,
        dice: &mut LaneDice<S>,
    ) -> Line<S> {
        let players = self.rules.players as u8;
        let mut line = Line {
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
        let (mut step, mut seat) = (0, 0);
        loop {
            if step < players {
                line.running = line.running | first.opener.equals(step);
            } else if !(line.running & line.last_step.exceeds(step - players)).any() {
                return line;
            }
            step += 1;
            seat = if seat + 1 == self.rules.players { 0 } else { seat + 1 };
            line.take_turn(&mut hands[seat], self.strategies[seat], step, dice);
        }
    }
}

impl<S: Simd> Line<S> {
    #[inline(always)]
    fn take_turn(
        &mut self,
        hand: &mut Hand<S>,
        strategy: Simple,
        step: u8,
        dice: &mut LaneDice<S>,
    ) {
        let ends = [self.fresh.min(self.kept), self.fresh.max(self.kept)];
        let rows = [
            hand.row(ends[0]).only(self.running),
            hand.row(ends[1]).only(self.running & !self.fresh.equals(self.kept)),
        ];
        let laid = !(rows[0] | rows[1]).equals(0);
        let (on_low, place) = choice::choose(strategy, hand, ends, rows, dice);
        let end = on_low.select(ends[0], ends[1]);
        hand.remove(end, place, laid);

        self.matched = laid.select(end, self.matched);
        self.fresh = laid.select(hand::other_half(end, place), self.fresh);
        self.kept = laid.select(on_low.select(ends[1], ends[0]), self.kept);
        self.tiles_played = self.tiles_played.plus_one_where(laid);
        self.last_step = laid.select(step, self.last_step);
        self.running = self.running & !hand.is_empty();
    }

    /// The number of the last tile's kind, from 1.
    #[inline(always)]
    fn last_tile(&self) -> Bytes<S> {
        let fitted_both = self.fresh.equals(self.kept) & self.tiles_played.exceeds(1);
        fitted_both.select(3, 1).plus_one_where(self.fresh.equals(self.matched))
    }
}

impl Kernel<BYTES> for DominoKernel {
    #[inline(always)]
    fn play<S: Simd>(&self, dice: &mut LaneDice<S>) -> [Bytes<S>; BYTES] {
        let (mut hands, best_dealt) = deal::deal(&self.rules, dice);
        let doubles_held = hands[0].doubles().count_ones();
        let tile = match self.rules.opening {
            Opening::Any => choice::choose_opening(self.strategies[0], &hands[0], dice),
            Opening::HighestDouble => {
                dice.skip();
                best_dealt
            }
        };
        let first = deal::lay_first(&mut hands[..self.rules.players], tile);
        let line = self.play_turns(&mut hands, &first, dice);
        let (ending, winners) = self.settle(&hands);

        let opening = first.high.equals(first.low).select(first.high, VALUES);
        let last_tile = line.last_tile().only(ending.equals(0));
        [
            WINNERS.put(winners) | ENDING.put(ending) | OPENER.put(first.opener),
            SEAT_1_WON.put(winners & 1) | DOUBLES_HELD.put(doubles_held) | OPENING.put(opening),
            TILES_PLAYED.put(line.tiles_played) | LAST_TILE.put(last_tile),
            line.last_step - first.opener + 1 - line.tiles_played,
        ]
    }
}
