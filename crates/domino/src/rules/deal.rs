//! The deal, and the chance that a deal is void.
//!
//! Nothing is shuffled. Each tile in turn draws one of the empty places in the hands and the dorme,
//! which is the boneyard of undealt tiles.

use arrayvec::ArrayVec;
use simstats_core::{Dice, MAX_PLAYERS};

use crate::rules::{Hand, Rules, TILES, Tile, VALUES};

/// The random words that a deal takes: one for each tile, even a tile that the rules give to a
/// seat.
pub const DEAL_WORDS: u32 = TILES as u32;

/// The tiles of each seat. Seats beyond the table hold none.
pub type Hands = [Hand; MAX_PLAYERS];
/// The dorme in the order of drawing. The pile is empty at a table where nobody draws.
pub type Pile = ArrayVec<Tile, TILES>;

#[derive(Clone, Debug, Default)]
pub struct Deal {
    pub hands: Hands,
    pub pile: Pile,
    /// Whether the first deal was void.
    pub is_redeal: bool,
}

/// Deals until a deal is not void. A redeal has dice of its own, so the turns take the same words
/// from `dice` either way.
#[inline]
pub fn deal(rules: &Rules, dice: &mut Dice) -> Deal {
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

/// Puts the dorme in its order of drawing. `undealt` has its tiles in ascending order, each with
/// the index of the empty place that it took.
#[inline]
pub(crate) fn pile_of(undealt: impl DoubleEndedIterator<Item = (Tile, usize)>) -> Pile {
    let mut pile = Pile::new();
    // A tile's index counts only the places that were still empty, which later tiles filled.
    undealt.rev().for_each(|(tile, place)| pile.insert(place, tile));
    pile
}

/// Deals the hands. `to_dorme` is called for each undealt tile, with the index of the empty place
/// that it took in the dorme.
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

/// The cumulative number of empty places before the deal: in seat 1's hand, in those of seats 1 and
/// 2, and so on.
pub(crate) fn room_up_to_each_seat(rules: &Rules) -> [u8; MAX_PLAYERS] {
    let mut room = 0;
    std::array::from_fn(|seat| {
        if seat < rules.players {
            room += (rules.hand_size - rules.given(seat).len()) as u8;
        }
        room
    })
}

/// The tiles that are in none of the `hands`.
#[inline]
pub fn dorme(hands: &[Hand]) -> Hand {
    Hand::ALL.minus(Hand::pooled(hands))
}

impl Deal {
    /// The dorme as logs and replays show it: in the order of drawing or, if nobody draws, from 6/6
    /// down.
    pub fn dorme_in_order(&self) -> Pile {
        if self.pile.is_empty() { dorme(&self.hands).iter().collect() } else { self.pile.clone() }
    }
}

/// Whether any hand holds at least so many `doubles`, which calls for a redeal.
pub fn is_void(hands: &[Hand], doubles: usize) -> bool {
    hands.iter().any(|hand| hand.doubles().len() >= doubles)
}

/// The probability that a deal is not void: that every seat, with its `given` tiles, ends up with
/// fewer than `doubles` doubles.
pub fn share_that_stands(given: &[Hand], hand_size: usize, doubles: usize) -> f64 {
    let open = dorme(given);
    let open_doubles = open.doubles().len();
    // `ways[n]` counts the ways to put n doubles in the hands so far, with none of them void.
    let mut ways = [0u64; VALUES as usize + 1];
    let mut undealt = open.len();
    ways[0] = 1;
    for hand in given {
        let room = hand_size - hand.len();
        let allowed = doubles.saturating_sub(hand.doubles().len());
        ways = std::array::from_fn(|all| {
            (0..allowed.min(all + 1)).map(|own| ways[all - own] * binomial(room, own)).sum()
        });
        undealt -= room;
    }
    let with_dorme = |dealt: usize| ways[dealt] * binomial(undealt, open_doubles - dealt);
    let standing: u64 = (0..=open_doubles).map(with_dorme).sum();
    standing as f64 / binomial(open.len(), open_doubles) as f64
}

/// The binomial coefficient: the number of ways to choose `taken` things out `of` so many.
pub fn binomial(of: usize, taken: usize) -> u64 {
    (0..taken).fold(1, |ways, step| ways * of.saturating_sub(step) as u64 / (step as u64 + 1))
}
