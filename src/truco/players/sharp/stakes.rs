//! What the network is told of the score and the stake.

use crate::Seat;
use crate::game::matches::Score;
use crate::network::Inputs;
use crate::truco::players::sharp::chances::chance;
use crate::truco::players::sharp::layout::{
    ENDS_MATCH, GAIN_OF_RAISE, POINTS, STAKE, THRESHOLDS, TO_ACCEPT,
};
use crate::truco::players::sharp::options::Holding;
use crate::truco::rules::{Betting, Phase, TARGET, Variant};

pub(crate) struct StakeInputs<'a> {
    pub betting: &'a Betting,
    pub variant: Variant,
    /// The seat's own side's first.
    pub score: Score,
    /// What it was shown at the brink.
    pub partner: Holding,
}

impl StakeInputs<'_> {
    #[inline(always)]
    pub(super) fn add_to(&self, seat: Seat, inputs: &mut impl Inputs) {
        let StakeInputs { betting, variant, score: score @ [own, other], .. } = *self;
        let stakes = variant.stakes();
        let now = betting.offered;
        let level = stakes.partition_point(|&stake| stake < now);
        let next = stakes[(level + 1).min(4)];
        let is_asked = betting.phase != Phase::Cards;
        let may_raise = betting.check_raise(seat).is_ok();
        let step = 5 * usize::from(variant == Variant::Mineiro) + level;
        inputs.add(STAKE.row(4 * step + 2 * usize::from(is_asked) + usize::from(may_raise)));
        inputs.add(POINTS.row(own as usize));
        inputs.add(POINTS.row((TARGET + other) as usize));
        let mut ends_match = 0;
        for points in [own + now, other + now, own + next, other + next] {
            ends_match = 2 * ends_match + usize::from(points >= TARGET);
        }
        inputs.add(ENDS_MATCH.row(ends_match));

        if is_asked {
            inputs.add(TO_ACCEPT.row(self.threshold(score, stakes[level.max(1) - 1], now)));
        } else if level > 0 && !may_raise {
            let threshold = self.threshold([other, own], stakes[level - 1], now);
            inputs.add(TO_ACCEPT.row(THRESHOLDS + threshold));
        }
        if may_raise {
            inputs.add(TO_ACCEPT.row(2 * THRESHOLDS + self.threshold([other, own], now, next)));
            let [now, next] = [now as i32, next as i32];
            let gain = chance(variant, score, next) - chance(variant, score, now);
            let risk = chance(variant, score, -now) - chance(variant, score, -next);
            inputs.add(GAIN_OF_RAISE.row((12 * gain / (gain + risk).max(1)).clamp(0, 12) as usize));
        }
    }

    /// For the side with the first points of `score`, which loses `stake` or plays for `offered`.
    #[inline(always)]
    fn threshold(&self, score: Score, stake: u32, offered: u32) -> usize {
        let refused = chance(self.variant, score, -(stake as i32));
        let lost = chance(self.variant, score, -(offered as i32));
        let won = chance(self.variant, score, offered as i32);
        (32 * (refused - lost) / (won - lost).max(1)).clamp(0, THRESHOLDS as i32 - 1) as usize
    }
}
