//! What is known of a value, and what the ends of a hand are worth.

use crate::truco::rules::{TARGET, Variant};

/// The two seats, as indices.
pub(super) const LEADER: usize = 0;
pub(super) const FOLLOWER: usize = 1;

/// A value is proven to lie between these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub low: f64,
    pub high: f64,
}

impl Bounds {
    pub const UNKNOWN: Bounds = Bounds { low: 0.0, high: 1.0 };

    pub fn exactly(value: f64) -> Bounds {
        Bounds { low: value, high: value }
    }

    pub fn middle(self) -> f64 {
        self.low.midpoint(self.high)
    }

    /// The other seat's value.
    pub fn reversed(self) -> Bounds {
        Bounds { low: 1.0 - self.high, high: 1.0 - self.low }
    }

    pub fn gap(self) -> f64 {
        self.high - self.low
    }
}

/// The best estimate of a value, and its bounds. The gaps of later hands add up in those, but
/// mostly cancel in the estimate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Value {
    pub estimate: f64,
    pub bounds: Bounds,
}

impl Value {
    pub fn within(bounds: Bounds) -> Value {
        Value { estimate: bounds.middle(), bounds }
    }

    /// The other seat's.
    pub fn reversed(self) -> Value {
        Value { estimate: 1.0 - self.estimate, bounds: self.bounds.reversed() }
    }

    /// Of values with their chances.
    pub fn mean(values: impl Iterator<Item = (f64, Value)> + Clone) -> Value {
        let all: f64 = values.clone().map(|(chance, _)| chance).sum();
        let mean = |part: fn(Value) -> f64| {
            values.clone().map(|(chance, value)| chance * part(value)).sum::<f64>() / all
        };
        Value {
            estimate: mean(|value| value.estimate),
            bounds: Bounds {
                low: mean(|value| value.bounds.low),
                high: mean(|value| value.bounds.high),
            },
        }
    }
}

/// The leader's chance of the match after each end of a hand with raises.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Prizes {
    variant: Variant,
    /// By the winner, and by the stake.
    won: [[f64; TARGET as usize + 1]; 2],
    pub drawn: f64,
}

impl Prizes {
    /// `won` takes the winner and the stake.
    pub fn new(variant: Variant, drawn: f64, won: impl Fn(usize, u32) -> f64) -> Prizes {
        let mut prizes = Prizes { variant, won: Default::default(), drawn };
        for stake in variant.stakes() {
            for winner in [LEADER, FOLLOWER] {
                prizes.won[winner][stake as usize] = won(winner, stake);
            }
        }
        prizes
    }

    pub fn won(&self, winner: usize, stake: u32) -> f64 {
        self.won[winner][stake as usize]
    }

    /// What hangs on a hand after one raise.
    pub fn spread(&self) -> f64 {
        let stake = self.variant.stakes()[1];
        self.won(LEADER, stake) - self.won(FOLLOWER, stake)
    }

    /// Whether more points are always better, which all that the solver leaves out rests on.
    pub fn are_in_order(&self) -> bool {
        let stakes = self.variant.stakes().into_iter();
        let lost = stakes.clone().rev().map(|stake| self.won(FOLLOWER, stake));
        lost.chain([self.drawn]).chain(stakes.map(|stake| self.won(LEADER, stake))).is_sorted()
    }
}
