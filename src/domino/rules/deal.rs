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
    let mut deal = Deal::default();
    if rules.draw.is_none() {
        deal.hands = share_out(rules, dice, |_, _| {});
        return deal;
    }
    let mut sleepers = ArrayVec::<_, TILES>::new();
    deal.hands = share_out(rules, dice, |tile, place| sleepers.push((tile, place)));
    deal.pile = pile_of(sleepers.into_iter());
    deal
}

/// The dorme in order, from each of its tiles in ascending order, and the empty place that it took.
#[inline]
pub(crate) fn pile_of(sleepers: impl DoubleEndedIterator<Item = (Tile, usize)>) -> Pile {
    let mut pile = Pile::new();
    // A place counts only those that were still empty, which are the later tiles'.
    sleepers.rev().for_each(|(tile, place)| pile.insert(place, tile));
    pile
}

/// `sleeps` hears of each tile of the dorme, and which of its empty places the tile took.
#[inline(always)]
fn share_out(rules: &Rules, dice: &mut Dice, mut sleeps: impl FnMut(Tile, usize)) -> Hands {
    // The last owner is the dorme.
    let mut owners: [Hand; MAX_PLAYERS + 1] = std::array::from_fn(|seat| rules.given(seat));
    let mut room = Room::new(rules);
    let open = Hand::ALL.minus(Hand::pooled(&rules.hands));
    let mut left = open.len() as u32;
    for tile in open.ascending() {
        let place = dice.draw_at(tile.index() as u32, left);
        let owner = room.take(place);
        owners[owner] = owners[owner].with(tile);
        if owner == MAX_PLAYERS {
            sleeps(tile, (place - room.in_all_hands()) as usize);
        }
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

    fn in_all_hands(&self) -> u32 {
        self.0 >> 24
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
pub(crate) fn room_up_to_each_seat(rules: &Rules) -> [u8; MAX_PLAYERS] {
    let mut room = 0;
    std::array::from_fn(|seat| {
        if seat < rules.players {
            room += (rules.hand_size - rules.given(seat).len()) as u8;
        }
        room
    })
}

pub(crate) fn dorme(hands: &Hands) -> Hand {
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
    let open = Hand::ALL.minus(Hand::pooled(given));
    let open_doubles = open.doubles().len();
    // How many sets of places in the hands so far can take each number of doubles.
    let mut ways = [0; VALUES as usize + 1];
    let mut dorme = open.len();
    ways[0] = 1;
    for hand in given {
        let (room, allowed) =
            (hand_size - hand.len(), doubles.saturating_sub(hand.doubles().len()));
        ways = std::array::from_fn(|all| {
            (0..allowed.min(all + 1)).map(|own| ways[all - own] * choices(room, own)).sum()
        });
        dorme -= room;
    }
    let standing: u64 =
        (0..=open_doubles).map(|dealt| ways[dealt] * choices(dorme, open_doubles - dealt)).sum();
    standing as f64 / choices(open.len(), open_doubles) as f64
}

pub(crate) fn choices(of: usize, taken: usize) -> u64 {
    (0..taken).fold(1, |ways, step| ways * of.saturating_sub(step) as u64 / (step as u64 + 1))
}
