//! The deal. There is no shuffle: each tile in turn draws its owner, weighted by the room left.

use super::pieces::{Hand, TILES, Tile};
use super::rules::Rules;
use crate::Dice;
use crate::seat::MAX_PLAYERS;

/// Each tile has a word, even a given one.
pub(super) const WORDS: u32 = TILES as u32;

/// The tiles of each seat. Seats beyond the table hold none.
pub(super) type Hands = [Hand; MAX_PLAYERS];

pub(super) fn deal(rules: &Rules, dice: &mut Dice) -> Hands {
    // The last owner is the dorme.
    let mut owners: [Hand; MAX_PLAYERS + 1] = std::array::from_fn(|seat| rules.given(seat));
    let mut limits = room_up_to_each_seat(rules).map(u32::from);
    let given = Hand::pooled(&rules.hands);
    let mut left = (TILES - given.len()) as u32;
    for tile in Tile::all().filter(|&tile| !given.contains(tile)) {
        let place = dice.draw_at(tile.index() as u32, left);
        let mut owner = MAX_PLAYERS;
        for limit in &mut limits {
            let within = place < *limit;
            *limit -= u32::from(within);
            owner -= usize::from(within);
        }
        owners[owner] = owners[owner].with(tile);
        left -= 1;
    }
    std::array::from_fn(|seat| owners[seat])
}

/// The empty places in the hands of seat 1, of seats 1 and 2, and so on.
pub(super) fn room_up_to_each_seat(rules: &Rules) -> [u8; MAX_PLAYERS] {
    let mut room = 0;
    std::array::from_fn(|seat| {
        if seat < rules.players {
            room += (rules.hand_size - rules.given(seat).len()) as u8;
        }
        room
    })
}

pub(super) fn dorme(hands: &Hands) -> Hand {
    Hand::ALL.minus(Hand::pooled(hands))
}
