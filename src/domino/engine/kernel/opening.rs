//! The opening tile, for a batch.

use fearless_simd::Simd;

use super::choice::opening_favourites;
use super::deal::halves;
use super::hand::{BIT, LaneHand, for_each_tile, place_of};
use crate::domino::players::Simple;
use crate::game::seat::MAX_PLAYERS;
use crate::stream::LaneDice;
use crate::vector::Bytes;

/// In place of a seat that opens freely, where the highest double opens.
pub(super) const NOBODY: u8 = MAX_PLAYERS as u8;

/// The tile that opens, and the index of the seat that holds it.
pub(super) struct FirstTile<S: Simd> {
    pub opener: Bytes<S>,
    pub high: Bytes<S>,
    pub low: Bytes<S>,
}

/// The [`halves`] of the tile that each game's `opener` picks. `dice` are at seat 1's first word.
#[inline(always)]
pub(super) fn choose_freely<S: Simd>(
    strategies: &[Simple],
    hands: &[LaneHand<S>],
    opener: Bytes<S>,
    mut dice: LaneDice<S>,
) -> Bytes<S> {
    let zero = dice.splat(0);
    let mut hand = hands[0];
    let mut strategy_of_opener = dice.splat(u8::MAX);
    let mut seats_asked = 0;
    for (seat, &strategy) in strategies.iter().enumerate() {
        let opens = opener.equals(seat as u8);
        if opens.any() {
            hand = LaneHand::select(opens, hands[seat], hand);
            strategy_of_opener = opens.select(strategy as u8, strategy_of_opener);
            seats_asked = seat as u8 + 1;
        }
    }
    let mut favourites = hand;
    for strategy in Simple::ALL {
        let opens = strategy_of_opener.equals(strategy as u8);
        if opens.any() {
            favourites = LaneHand::select(opens, opening_favourites(strategy, &hand), favourites);
        }
    }
    // `random-tile` draws an end along with its tile, even here.
    let draws_end = strategy_of_opener.equals(Simple::RandomTile as u8);
    let choices = favourites.len() + favourites.len().only(draws_end);
    let mut draw = zero;
    for seat in 0..seats_asked {
        draw = opener.equals(seat).select(dice.below_each(choices), draw);
    }
    nth_tile(&favourites, draws_end.select(draw >> 1, draw))
}

#[inline(always)]
fn nth_tile<S: Simd>(tiles: &LaneHand<S>, mut to_skip: Bytes<S>) -> Bytes<S> {
    let mut chosen = to_skip;

    for_each_tile!(tile => {
        // The last tile with none left to skip is the one that uses the count up.

        chosen = to_skip.equals(0).select(halves(tile), chosen);
        to_skip = to_skip.minus_one_where(tiles.holds(tile));
    });

    chosen
}

/// Takes the tile with these [`halves`] from whoever holds it.
#[inline(always)]
pub(super) fn lay_first<S: Simd>(hands: &mut [LaneHand<S>], tile: Bytes<S>) -> FirstTile<S> {
    let (high, low) = (tile >> 4, tile & 15);
    let place = place_of(high, low);
    let bit = place.look_up(&BIT);
    let mut opener = Bytes::splat(tile.simd(), 0);
    for (seat, hand) in hands.iter_mut().enumerate() {
        let holds = (hand.row(high) & bit).equals(bit);
        hand.remove(high, place, holds);
        opener = holds.select(seat as u8, opener);
    }
    FirstTile { opener, high, low }
}
