//! The deal, and the chance that a hand has so many doubles that the tiles are dealt again.
//!
//! Nothing is shuffled. Each tile in turn draws one of the empty places in the hands and the dorme,
//! which is the boneyard of undealt tiles.

use arrayvec::ArrayVec;
use simstats_core::{Dice, MAX_PLAYERS};

use crate::rules::{Hand, Rules, TILES, Tile, VALUES};

/// The number of 16-bit random words that a deal uses: one for each tile, even a tile that the
/// rules fix in a seat's hand.
pub const DEAL_WORDS: u32 = TILES as u32;

/// The tiles of each seat. With fewer than four players, the last hands are empty.
pub type Hands = [Hand; MAX_PLAYERS];
/// The dorme (the undealt tiles) in drawing order. It is empty if the rules allow no drawing.
pub type Pile = ArrayVec<Tile, TILES>;

#[derive(Clone, Debug, Default)]
pub struct Deal {
    pub hands: Hands,
    pub pile: Pile,
    /// Whether the tiles were dealt again, because a hand had too many doubles.
    pub is_redeal: bool,
}

/// Deals until no hand has too many doubles. A redeal has its own random stream, so the turns get
/// the same random numbers from `dice` with or without one.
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
    let mut pile = Pile::new();
    // A tile's place counts only those that were still empty, which later tiles filled.
    undealt.into_iter().rev().for_each(|(tile, place)| pile.insert(place, tile));
    Deal { hands, pile, is_redeal: false }
}

/// Deals the hands. `to_dorme` is called for each tile that no seat gets, with its index among the
/// places still empty in the dorme (the boneyard).
#[inline(always)]
fn deal_hands(rules: &Rules, dice: &mut Dice, mut to_dorme: impl FnMut(Tile, usize)) -> Hands {
    const EACH_BYTE: u32 = 0x0101_0101;
    // One set of tiles for each seat, and a last one for the undealt tiles.
    let mut owners: [Hand; MAX_PLAYERS + 1] = std::array::from_fn(|seat| rules.given(seat));
    // `room` packs the seats' four cumulative counts of empty places, a byte each, so that one
    // addition compares a drawn place with all four.
    let mut room = u32::from_le_bytes(room_up_to_each_seat(rules));
    let open = dorme(&rules.hands);
    let mut left = open.len() as u32;
    for tile in open.ascending() {
        let place = dice.draw_at(tile.index() as u32, left);
        // A byte reaches 128 if its count is above `place`. The lowest such byte is that of the
        // seat that gets the tile.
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

/// Running totals of the tiles to be dealt at random: to seat 1, to seats 1 and 2, and so on. For
/// four hands of seven, that is `[7, 14, 21, 28]`.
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
    /// The dorme (the undealt tiles) as logs and replays show it: in drawing order or, if nobody
    /// draws, from 6/6 down.
    pub fn dorme_in_order(&self) -> Pile {
        if self.pile.is_empty() { dorme(&self.hands).iter().collect() } else { self.pile.clone() }
    }
}

/// Whether any hand holds `doubles` doubles or more, which calls for a redeal.
pub fn is_void(hands: &[Hand], doubles: usize) -> bool {
    hands.iter().any(|hand| hand.doubles().len() >= doubles)
}

/// The probability that a deal needs no redeal: that every seat, counting the `given` tiles that it
/// starts with, ends up with fewer than `doubles` doubles.
pub fn share_that_stands(given: &[Hand], hand_size: usize, doubles: usize) -> f64 {
    let open = dorme(given);
    let open_doubles = open.doubles().len();
    // `ways[n]` counts the ways to put n doubles in the hands so far, with no hand reaching the
    // limit.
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

/// The binomial coefficient: the number of ways to choose `taken` items from a set of size `of`.
pub fn binomial(of: usize, taken: usize) -> u64 {
    (0..taken).fold(1, |ways, step| ways * of.saturating_sub(step) as u64 / (step as u64 + 1))
}
