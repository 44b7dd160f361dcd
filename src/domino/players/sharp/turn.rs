//! The inputs that all the moves of a turn share.

use super::layout::{
    ASLEEP, BLOCK_MARGIN, OTHERS, OUTPUT, OWN_PIPS, POINTS_NEEDED, STOCK, TABLE, TILES_AND_DOUBLES,
    TILES_OF_OTHER, UNSEEN_PIPS,
};
use crate::domino::rules::{Blocked, Draw, Scoring, Terms};
use crate::game::matches::Score;
use crate::network::Inputs;

/// The counts of a turn, as its seat sees them.
pub(crate) struct TurnCounts<'a> {
    pub terms: &'a Terms,
    pub held: usize,
    pub doubles: usize,
    pub own_pips: usize,
    pub unseen: usize,
    pub unseen_pips: usize,
    pub stock: usize,
    /// In the order of play. Only the first `players - 1` count.
    pub held_by_others: [usize; OTHERS],
    /// Its own side's first.
    pub score: Score,
}

impl TurnCounts<'_> {
    #[inline(always)]
    pub fn output(&self) -> usize {
        OUTPUT.row(4 * self.scoring() + self.held.clamp(2, 5) - 2)
    }

    #[inline(always)]
    pub fn add_to(&self, inputs: &mut impl Inputs) {
        self.add_table(inputs);
        inputs.add(TILES_AND_DOUBLES.row(4 * self.held.min(9) + self.doubles.min(3)));
        let mut awake = self.stock;
        for (place, held) in self.held_by_others.into_iter().enumerate() {
            if place + 1 < self.terms.players {
                let more = (held + 3).saturating_sub(self.held).min(6);
                inputs.add(TILES_OF_OTHER.row(3 * (7 * place + more) + held.clamp(1, 3) - 1));
                awake += held;
            }
        }
        inputs.add(ASLEEP.row(self.unseen.saturating_sub(awake).div_ceil(2).min(8)));
        inputs.add(OWN_PIPS.row((self.own_pips / 4).min(12)));
        inputs.add(UNSEEN_PIPS.row((self.unseen_pips / 10).min(13)));
        let rival_pips = self.unseen_pips as i32 * self.rival_tiles() / self.unseen.max(1) as i32;
        let margin = rival_pips - self.own_pips as i32;
        inputs.add(BLOCK_MARGIN.row((margin + 33).clamp(0, 53) as usize / 3));
    }

    #[inline(always)]
    fn add_table(&self, inputs: &mut impl Inputs) {
        let Terms { players, blocked, draw, scoring, target, .. } = *self.terms;
        let drawing = draw.map_or(0, |draw| 1 + usize::from(draw == Draw::One));
        let seating = 2 * usize::from(players == 3) + usize::from(blocked == Blocked::Team);
        inputs.add(TABLE.row(4 * (3 * self.scoring() + drawing) + seating));
        if draw.is_some() {
            inputs.add(STOCK.row(self.stock.min(10)));
        }
        let Some(target) = target else { return };
        for (side, points) in self.score.into_iter().enumerate() {
            let more = target.saturating_sub(points + 1) as usize;
            let needed =
                if scoring == Some(Scoring::Latin) { 8 + (more / 12).min(7) } else { more.min(7) };
            inputs.add(POINTS_NEEDED.row(16 * side + needed));
        }
    }

    /// How many unseen tiles the seat's own would be weighed against in a block.
    #[inline(always)]
    fn rival_tiles(&self) -> i32 {
        let [next, second, third] = self.held_by_others;
        let [next, second, third] = [next as i32, second as i32, third as i32];
        match *self.terms {
            Terms { blocked: Blocked::Team, .. } => next + third - second,
            Terms { teams: true, .. } => next.min(third),
            Terms { players: 2, .. } => next,
            Terms { players: 3, .. } => next.min(second),
            _ => next.min(second).min(third),
        }
    }

    #[inline(always)]
    fn scoring(&self) -> usize {
        self.terms.scoring.map_or(0, |scoring| 1 + usize::from(scoring == Scoring::Latin))
    }
}
