//! The deal. There is no shuffle: each tile in turn draws its owner, weighted by the room left.

use super::pieces::{Hand, TILES};
use super::rules::Rules;
use crate::Dice;
use crate::game::seat::MAX_PLAYERS;

/// Each tile has a word, even a given one.
pub(super) const WORDS: u32 = TILES as u32;

/// The tiles of each seat. Seats beyond the table hold none.
pub(super) type Hands = [Hand; MAX_PLAYERS];

pub(super) fn deal(rules: &Rules, dice: &mut Dice) -> Hands {
    // The last owner is the dorme.
    let mut owners: [Hand; MAX_PLAYERS + 1] = std::array::from_fn(|seat| rules.given(seat));
    let mut room = Room::new(rules);
    let open = Hand::ALL.minus(Hand::pooled(&rules.hands));
    let mut left = open.len() as u32;
    for tile in open.ascending() {
        let owner = room.take(dice.draw_at(tile.index() as u32, left));
        owners[owner] = owners[owner].with(tile);
        left -= 1;
    }
    std::array::from_fn(|seat| owners[seat])
}

/// [`room_up_to_each_seat`], a byte each, so that one sum compares a place with all four.
struct Room(u32);

impl Room {
    fn new(rules: &Rules) -> Room {
        Room(u32::from_le_bytes(room_up_to_each_seat(rules)))
    }

    /// Fills the empty place with this number, and gives the index of its owner.
    fn take(&mut self, place: u32) -> usize {
        const EACH_BYTE: u32 = 0x0101_0101;
        // A byte reaches 128 if it was above `place`.
        let within = (self.0 + (127 - place) * EACH_BYTE) >> 7 & EACH_BYTE;
        self.0 -= within;
        within.trailing_zeros() as usize / 8
    }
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
