//! The deal. There is no shuffle: each tile in turn draws its owner, weighted by the room left.

use arrayvec::ArrayVec;

use super::{Hand, Rules, TILES, Tile, VALUES};
use crate::Dice;
use crate::game::MAX_PLAYERS;

/// Each tile has a word, even a given one.
pub(crate) const DEAL_WORDS: u32 = TILES as u32;

/// The tiles of each seat. Seats beyond the table hold none.
pub(crate) type Hands = [Hand; MAX_PLAYERS];
/// The dorme in the order of drawing. It is empty at a table where nobody draws.
pub(crate) type Pile = ArrayVec<Tile, TILES>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Deal {
    pub hands: Hands,
    pub pile: Pile,
    /// Whether the first deal was void.
    pub is_redeal: bool,
}

/// The deal that stands. Whichever it is, the turns take their words from `dice`.
#[inline]
pub(crate) fn deal(rules: &Rules, dice: &mut Dice) -> Deal {
    let mut deal = deal_once(rules, dice);
    let mut attempt = 0;
    while rules.redeal.is_some_and(|doubles| is_void(&deal.hands, doubles)) {
        attempt += 1;
        deal = Deal { is_redeal: true, ..deal_once(rules, &mut dice.for_redeal(attempt)) };
    }
    deal
}

fn deal_once(rules: &Rules, dice: &mut Dice) -> Deal {
    if rules.draw.is_none() {
        return Deal { hands: deal_hands(rules, dice, |_, _| {}), ..Deal::default() };
    }
    let mut undealt = ArrayVec::<_, TILES>::new();
    let hands = deal_hands(rules, dice, |tile, place| undealt.push((tile, place)));
    Deal { hands, pile: pile_of(undealt.into_iter()), is_redeal: false }
}

/// The dorme in order, from each of its tiles in ascending order, and the empty place that it took.
#[inline]
pub(crate) fn pile_of(undealt: impl DoubleEndedIterator<Item = (Tile, usize)>) -> Pile {
    let mut pile = Pile::new();
    // A place counts only those that were still empty, which are the later tiles'.
    undealt.rev().for_each(|(tile, place)| pile.insert(place, tile));
    pile
}

/// `sleeps` hears of each tile of the dorme, and which of its empty places the tile took.
#[inline(always)]
fn deal_hands(rules: &Rules, dice: &mut Dice, mut to_dorme: impl FnMut(Tile, usize)) -> Hands {
    const EACH_BYTE: u32 = 0x0101_0101;
    // The last owner is the dorme.
    let mut owners: [Hand; MAX_PLAYERS + 1] = std::array::from_fn(|seat| rules.given(seat));
    // With a byte for each seat, one addition compares a place with all four counts.
    let mut room = u32::from_le_bytes(room_up_to_each_seat(rules));
    let open = dorme(&rules.hands);
    let mut left = open.len() as u32;
    for tile in open.ascending() {
        let place = dice.draw_at(tile.index() as u32, left);
        // A byte reaches 128 if it was above `place`. The lowest such byte is the owner's.
        let within = (room + (127 - place) * EACH_BYTE) >> 7 & EACH_BYTE;
        room -= within;
        let owner = within.trailing_zeros() as usize / 8;
        owners[owner] = owners[owner].with(tile);
        if owner == MAX_PLAYERS {
            // The highest byte counts the empty places of all the hands.
            to_dorme(tile, (place - (room >> 24)) as usize);
        }
        left -= 1;
    }
    std::array::from_fn(|seat| owners[seat])
}

/// The empty places in the hands of seat 1, of seats 1 and 2, and so on.
pub(crate) fn room_up_to_each_seat(rules: &Rules) -> [u8; MAX_PLAYERS] {
    let mut room = 0;
    std::array::from_fn(|seat| {
        if seat < rules.players {
            room += (rules.hand_size - rules.given(seat).len()) as u8;
        }
        room
    })
}

#[inline]
pub(crate) fn dorme(hands: &[Hand]) -> Hand {
    Hand::ALL.minus(Hand::pooled(hands))
}

impl Deal {
    /// The dorme as it is shown: in the order of drawing, or else from 6/6 down.
    pub fn dorme_in_order(&self) -> Pile {
        if self.pile.is_empty() { dorme(&self.hands).iter().collect() } else { self.pile.clone() }
    }
}

pub(crate) fn is_void(hands: &[Hand], doubles: usize) -> bool {
    hands.iter().any(|hand| hand.doubles().len() >= doubles)
}

/// The share of the deals in which no seat gets `doubles` doubles, with its `given` tiles.
pub(crate) fn share_that_stands(given: &[Hand], hand_size: usize, doubles: usize) -> f64 {
    let open = dorme(given);
    let open_doubles = open.doubles().len();
    // How many sets of places in the hands so far can take each number of doubles.
    let mut ways = [0u64; VALUES as usize + 1];
    let mut undealt = open.len();
    ways[0] = 1;
    for hand in given {
        let room = hand_size - hand.len();
        let allowed = doubles.saturating_sub(hand.doubles().len());
        ways = std::array::from_fn(|all| {
            (0..allowed.min(all + 1)).map(|own| ways[all - own] * choices(room, own)).sum()
        });
        undealt -= room;
    }
    let with_dorme = |dealt: usize| ways[dealt] * choices(undealt, open_doubles - dealt);
    (0..=open_doubles).map(with_dorme).sum::<u64>() as f64
        / choices(open.len(), open_doubles) as f64
}

pub(crate) fn choices(of: usize, taken: usize) -> u64 {
    (0..taken).fold(1, |ways, step| ways * of.saturating_sub(step) as u64 / (step as u64 + 1))
}
