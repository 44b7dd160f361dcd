//! The arithmetic of one decision: discounted CFR+ (Tammelin, 2014; Brown and Sandholm, 2019).
//!
//! Lanes never mix and nothing is fused, so every instruction set gives the same digits.

use fearless_simd::{Simd, SimdBase, SimdFrom, f32x16};

use super::memory::{Decisions, Lanes};

/// No regret or reach falls below this. It keeps their products out of the subnormal range, where
/// a CPU is a hundred times slower.
const FLOOR: f32 = 1e-10;

/// What a pass does at each decision.
#[derive(Clone, Copy)]
pub(super) enum Mode {
    /// One seat learns against the other's latest play.
    Learn(Discount),
    /// One seat takes its best option against the other's strategy.
    BestReply,
}

/// How much of the past a round keeps.
#[derive(Clone, Copy)]
pub(super) struct Discount {
    regrets: f32,
    taken: f32,
}

impl Discount {
    pub fn of_round(round: u32) -> Discount {
        let round = round as f32;
        let growth = round * round.sqrt();
        let older = round / (round + 1.0);
        Discount { regrets: growth / (growth + 1.0), taken: older * older * older }
    }
}

/// The decisions of one node.
pub(super) struct Span<'a> {
    regrets: &'a mut [Lanes],
    shares: &'a mut [Lanes],
    taken: &'a mut [[Lanes; 2]],
}

impl<'a> Span<'a> {
    #[inline(always)]
    pub fn new(decisions: &'a mut Decisions, first: usize, count: usize) -> Span<'a> {
        Span {
            regrets: &mut decisions.regrets[first..][..count],
            shares: &mut decisions.shares[first..][..count],
            taken: &mut decisions.taken[first..][..count],
        }
    }

    /// What a decision is worth to its own seat, given what its options are.
    #[inline(always)]
    pub fn decide<S: Simd>(
        &mut self,
        mode: Mode,
        index: usize,
        [no, yes]: [f32x16<S>; 2],
    ) -> f32x16<S> {
        let Mode::Learn(discount) = mode else { return no.max(yes) };
        let share = load(no.simd, &self.shares[index]);
        let regret = load(no.simd, &self.regrets[index]);
        let gain = yes - no;
        let expected_gain = share * gain;
        let for_yes = (share * regret + (gain - expected_gain)).max(FLOOR);
        let for_no = ((regret - share * regret) - expected_gain).max(FLOOR);
        let regret = for_no + for_yes;
        self.shares[index] = store(for_yes / regret);
        self.regrets[index] = store(regret * discount.regrets);
        no + expected_gain
    }

    /// Shares out, between the options, the chance that a holding gets to a decision.
    #[inline(always)]
    pub fn split<S: Simd>(&mut self, mode: Mode, index: usize, reach: f32x16<S>) -> [f32x16<S>; 2] {
        let taken = &mut self.taken[index];
        let taken_no = load(reach.simd, &taken[0]);
        let taken_yes = load(reach.simd, &taken[1]);
        let Mode::Learn(discount) = mode else {
            let unit = reach / (taken_no + taken_yes);
            return [(unit * taken_no).max(FLOOR), (unit * taken_yes).max(FLOOR)];
        };
        let yes = reach * load(reach.simd, &self.shares[index]);
        let no = (reach - yes).max(FLOOR);
        let yes = yes.max(FLOOR);
        *taken = [store(taken_no * discount.taken + no), store(taken_yes * discount.taken + yes)];
        [no, yes]
    }
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, lanes: &Lanes) -> f32x16<S> {
    f32x16::simd_from(simd, lanes.0)
}

#[inline(always)]
pub(super) fn store<S: Simd>(vector: f32x16<S>) -> Lanes {
    Lanes(vector.into())
}
