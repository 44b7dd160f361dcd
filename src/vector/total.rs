//! A sum for each game of a batch that outgrows a byte.

use fearless_simd::Simd;

use super::bytes::{Bytes, Mask};

/// Sixteen bits for each game.
#[derive(Clone, Copy)]
pub(crate) struct Total<S: Simd> {
    pub low: Bytes<S>,
    pub high: Bytes<S>,
}

impl<S: Simd> Total<S> {
    #[inline(always)]
    pub fn splat(simd: S, value: u16) -> Self {
        let [low, high] = value.to_le_bytes();
        Total { low: Bytes::splat(simd, low), high: Bytes::splat(simd, high) }
    }

    #[inline(always)]
    pub fn select(mask: Mask<S>, if_set: Self, if_clear: Self) -> Self {
        Total {
            low: mask.select(if_set.low, if_clear.low),
            high: mask.select(if_set.high, if_clear.high),
        }
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> u32 {
        u16::from_le_bytes([self.low.lane(lane), self.high.lane(lane)]).into()
    }

    #[inline(always)]
    pub fn add(&mut self, amount: Bytes<S>) {
        self.low = self.low + amount;
        let wrapped = !self.low.max(amount).equals(self.low);
        self.high = self.high.plus_one_where(wrapped);
    }

    /// The larger of this and the lead of `ahead` over `behind`. All are below 2^15.
    #[inline(always)]
    pub fn or_lead(self, ahead: Self, behind: Self) -> Self {
        let borrows = !ahead.low.max(behind.low).equals(ahead.low);
        let lead = Total {
            low: ahead.low - behind.low,
            high: (ahead.high - behind.high).minus_one_where(borrows),
        };
        let has_more_low = !self.low.max(lead.low).equals(self.low);
        Total::select(lead.high.plus_one_where(has_more_low).exceeds(self.high), lead, self)
    }

    /// For totals below 2^15.
    #[inline(always)]
    pub fn reaches(self, limit: u16) -> Mask<S> {
        let [low, high] = limit.to_le_bytes();
        self.high.plus_one_where(self.low.max(low).equals(self.low)).exceeds(high)
    }
}
