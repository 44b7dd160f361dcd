//! Whose turn it is in each lane, and what that seat finds on the table.

use fearless_simd::Simd;

use super::deal::LaneHand;
use crate::vector::Bytes;

/// A turn as each lane finds it. Strengths and the first trick's result are 0 until there is one.
pub(super) struct TurnFacts<S: Simd> {
    pub seat: Bytes<S>,
    pub leads: bool,
    /// The card has been played already, and is the hand's first.
    pub is_past: bool,
    pub own_best: Bytes<S>,
    pub other_best: Bytes<S>,
    pub first_trick: Bytes<S>,
}

/// Moves the hands `turns` places towards the front, one bit of that number at a time.
#[inline(always)]
pub(super) fn turn_round<S: Simd, const PLAYERS: usize>(
    hands: &mut [LaneHand<S>; PLAYERS],
    held: usize,
    turns: Bytes<S>,
) {
    for places in 1..=PLAYERS / 2 {
        let before = *hands;
        let stays = (turns & places as u8).equals(0);
        for (turn, hand) in hands.iter_mut().enumerate() {
            for card in 0..held {
                hand[card] =
                    stays.select(before[turn][card], before[(turn + places) % PLAYERS][card]);
            }
        }
    }
}
