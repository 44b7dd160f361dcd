//! What the network is told of a move. This defines it, and the kernel has a twin for a batch.

use super::layout::{DENSITIES, FITTING, LACKS, OTHERS, Part, REPLIES, SHAPE, TILE};
use super::memory::Memory;
use super::turn::TurnCounts;
use crate::Seat;
use crate::domino::rules::{Hand, Move, TILES, Terms, Tile};
use crate::game::matches::Score;
use crate::network::Inputs;

/// A turn as its seat sees it.
pub(crate) struct Sight<'a> {
    pub counts: TurnCounts<'a>,
    hand: Hand,
    unseen: Hand,
    /// In the order of play. Only the first `players - 1` are at the table.
    others: [Other<'a>; OTHERS],
}

struct Other<'a> {
    possible: Hand,
    density: usize,
    habits: &'a [u8; 8],
}

impl<'a> Sight<'a> {
    /// `seat` has `drawn` so many tiles on this turn, and `score` has seat 1's side first.
    #[inline(always)]
    pub fn new(
        terms: &'a Terms,
        memory: &'a Memory,
        seat: Seat,
        hand: Hand,
        drawn: u8,
        score: Score,
    ) -> Sight<'a> {
        let unseen = memory.unplayed.minus(hand);
        let next = seat.next(terms.players);
        let second = next.next(terms.players);
        let third = second.next(terms.players);
        let counts = TurnCounts {
            terms,
            held: hand.len(),
            doubles: hand.doubles().len(),
            own_pips: pips(hand),
            unseen: unseen.len(),
            unseen_pips: pips(unseen),
            stock: usize::from(memory.stock - drawn),
            held_by_others: [next, second, third].map(|other| memory.held[other.index()].into()),
            score: [score[seat.side()], score[1 - seat.side()]],
        };
        let others = [
            Other::new(memory, next, unseen),
            Other::new(memory, second, unseen),
            Other::new(memory, third, unseen),
        ];
        Sight { counts, hand, unseen, others }
    }

    /// The inputs that the moves on the end `covered` share.
    #[inline(always)]
    pub fn add_ends(&self, covered: u8, kept: u8, inputs: &mut impl Inputs) {
        self.add_value(Part::Covered, covered, inputs);
        self.add_value(Part::Kept, kept, inputs);
    }

    /// The inputs of one move, which leaves the end `kept` alone. An opening keeps its higher half.
    #[inline(always)]
    pub fn add_move(&self, laid: Move, kept: u8, inputs: &mut impl Inputs) {
        let Move { tile, end } = laid;
        let opened = tile.pips() - laid.matching_half();
        self.add_value(Part::Opened, opened, inputs);
        inputs.add(TILE.row(2 * usize::from(tile.pips()) + usize::from(tile.is_double())));

        let hand = self.hand.without(tile);
        let before = end.map_or(2, |end| usize::from(end == kept));
        let link = self.holder(hand, Tile::of(opened, kept));
        inputs.add(SHAPE.row(3 * (2 * before + usize::from(opened == kept)) + link));

        let fitting = Hand::ALL.fitting([opened, kept]);
        let own = hand.common(fitting).len();
        let unseen = self.unseen.common(fitting).len();
        inputs.add(FITTING.row(8 * own.min(4) + unseen.min(7)));
        for (place, other) in self.others().iter().enumerate() {
            let replies = other.possible.common(fitting).len();
            inputs.add(REPLIES.row(8 * (6 * place + other.density) + replies.min(7)));
        }
    }

    #[inline(always)]
    fn add_value(&self, part: Part, value: u8, inputs: &mut impl Inputs) {
        let suit = Hand::ALL.showing(value);
        let own = self.hand.common(suit).len().min(4);
        let unseen = self.unseen.common(suit).len().min(5);
        let double = self.holder(self.hand, Tile::of(value, value));
        inputs.add(part.whereabouts((3 * (6 * own + unseen) + double) as u8));
        for (place, other) in self.others().iter().enumerate() {
            let lacks = other.possible.common(suit).is_empty();
            let habit = other.habits[usize::from(value) % 8];
            inputs.add(part.habit(place, std::hint::select_unpredictable(lacks, LACKS, habit)));
        }
    }

    /// 0 for a tile on the line, 1 for one in `hand`, and 2 for one that is unseen.
    #[inline(always)]
    fn holder(&self, hand: Hand, tile: Tile) -> usize {
        usize::from(hand.contains(tile)) + 2 * usize::from(self.unseen.contains(tile))
    }

    #[inline(always)]
    fn others(&self) -> &[Other<'a>] {
        &self.others[..(self.counts.terms.players - 1).min(OTHERS)]
    }
}

impl<'a> Other<'a> {
    #[inline(always)]
    fn new(memory: &'a Memory, seat: Seat, unseen: Hand) -> Other<'a> {
        let possible = memory.possible[seat.index()].common(unseen);
        let held = usize::from(memory.held[seat.index()]);
        let mut density = 0;
        for twelfths in DENSITIES {
            density += usize::from(12 * held >= twelfths * possible.len());
        }
        Other { possible, density, habits: &memory.habits[seat.index()] }
    }
}

/// [`Hand::pips`], with no branch.
#[inline(always)]
fn pips(hand: Hand) -> usize {
    static OF_BYTE: [[u8; 256]; 4] = {
        let mut pips = [[0; 256]; 4];
        let mut entry = 0;
        while entry < TILES * 256 {
            let (tile, byte) = (entry / 256, entry % 256);
            pips[tile / 8][byte] += (byte >> (tile % 8) & 1) as u8 * Tile::at(tile).pips();
            entry += 1;
        }
        pips
    };
    let mut pips = 0;
    for (table, byte) in OF_BYTE.iter().zip(hand.bytes()) {
        pips += usize::from(table[usize::from(byte)]);
    }
    pips
}
