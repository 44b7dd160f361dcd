//! Scores the moves of a turn, and takes the best.

use fearless_simd::Simd;

use super::inputs::Sight;
use super::memory::Memory;
use super::networks::network_for;
use crate::domino::players::strategy::Strategy;
use crate::domino::rules::{Move, View};
use crate::network::frequencies::{CASUAL, pick_with_slips};
use crate::network::{MOST_OPTIONS, Network, PlainSums, Scores, Sums, VectorSums, best};
use crate::vector::Vectorized;
use crate::{Dice, Engine};

pub(crate) const NAME: &str = "sharp-1";

/// The softmax temperature of `casual`, in eighths.
const SLIPS: i32 = 16;

pub(crate) struct Sharp;

impl Strategy for Sharp {
    fn name(&self) -> &str {
        NAME
    }

    fn choose(&self, view: &View, moves: &[Move], _: &mut Dice) -> Move {
        match *moves {
            [only] => only,
            _ => moves[best(&Sharp::scores(view, moves))],
        }
    }
}

/// `sharp`'s network with a fair amateur's slips: the nearer a move's score is to the best, the more
/// often it is played.
pub(crate) struct Casual;

impl Strategy for Casual {
    fn name(&self) -> &str {
        CASUAL
    }

    fn choose(&self, view: &View, moves: &[Move], dice: &mut Dice) -> Move {
        moves[pick_with_slips(&Sharp::scores(view, moves), SLIPS, dice)]
    }
}

impl Sharp {
    /// It plays the best. Read as odds, they say how much it likes each of the others.
    pub fn scores(view: &View, moves: &[Move]) -> Scores {
        TurnToScore { view, memory: &Memory::of(view), moves }.with(PlainSums::new)
    }
}

/// A turn, for a caller who keeps the `memory` of the game and scores very many.
#[derive(Clone, Copy)]
pub(crate) struct TurnToScore<'a> {
    pub view: &'a View<'a>,
    pub memory: &'a Memory,
    pub moves: &'a [Move],
}

impl TurnToScore<'_> {
    #[inline]
    pub fn on(self, engine: Engine) -> Scores {
        engine.run(self).unwrap_or_else(|| self.with(PlainSums::new))
    }

    #[inline(always)]
    fn with<S: Sums>(self, sums: impl FnOnce(&'static Network) -> S) -> Scores {
        let View { terms, seat, hand, ends, standing, drawing: (drawer, drawn), .. } = *self.view;
        let drawn = if drawer == seat { drawn } else { 0 };
        let sight = Sight::new(terms, self.memory, seat, hand, drawn, standing.score);
        let moves = &self.moves[..self.moves.len().min(MOST_OPTIONS)];
        scores(sums(network_for(terms)), &sight, ends, moves)
    }
}

impl Vectorized for TurnToScore<'_> {
    type Output = Scores;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Scores {
        self.with(
            #[inline(always)]
            |network| VectorSums::new(simd, network),
        )
    }
}

/// What the moves have in common is added up once.
#[inline(always)]
pub(crate) fn scores(
    mut sums: impl Sums,
    sight: &Sight,
    ends: Option<[u8; 2]>,
    moves: &[Move],
) -> Scores {
    sight.counts.add_to(&mut sums);
    let output = sight.counts.output();
    let mut scores = Scores::new();
    let Some([low, high]) = ends else {
        for &laid in moves {
            let mut sums = sums;
            sight.add_ends(laid.tile.high(), laid.tile.high(), &mut sums);
            sight.add_move(laid, laid.tile.high(), &mut sums);
            scores.push(sums.score(output));
        }
        return scores;
    };
    let mut by_end = [sums; 2];
    sight.add_ends(low, high, &mut by_end[0]);
    sight.add_ends(high, low, &mut by_end[1]);
    for &laid in moves {
        let is_on_high = usize::from(laid.matching_half() != low);
        let mut sums = by_end[is_on_high];
        sight.add_move(laid, [high, low][is_on_high], &mut sums);
        scores.push(sums.score(output));
    }
    scores
}
