//! What a hand is like.

use crate::domino::rules::{Hand, Tile, VALUES};

pub(crate) struct HandFacts {
    pub doubles: u8,
    pub pips: u8,
    /// For each value, how many tiles show it.
    pub suit_lengths: [u8; VALUES as usize],
}

impl HandFacts {
    pub fn of(hand: Hand) -> HandFacts {
        let [suit_lengths @ .., doubles] = hand.ascending().map(shape).sum::<u64>().to_le_bytes();
        HandFacts { doubles, pips: hand.pips() as u8, suit_lengths }
    }

    pub fn suits(&self) -> u8 {
        self.suit_lengths.iter().filter(|&&length| length > 0).count() as u8
    }

    pub fn longest_suit(&self) -> u8 {
        self.suit_lengths.into_iter().fold(0, u8::max)
    }
}

/// Summed over a hand, it gives the doubles in the highest byte, and each suit's length in the others.
pub(crate) fn shape(tile: Tile) -> u64 {
    1 << (8 * tile.high()) | 1 << (8 * tile.low()) | u64::from(tile.is_double()) << 56
}
