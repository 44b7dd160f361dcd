//! What the network is told of a move. This defines it, and the kernel has a twin for a batch.

use super::Memory;
use super::layout::{
    ASLEEP, BLOCK_MARGIN, DENSITIES, FITTING, LACKS, OTHERS, OUTPUT, OWN_PIPS, POINTS_NEEDED, Part,
    REPLIES, SHAPE, STOCK, TABLE, TILE, TILES_AND_DOUBLES, TILES_OF_OTHER, UNSEEN_PIPS,
};
use crate::domino::rules::{Blocked, Draw, Hand, Move, Scoring, TILES, Terms, Tile};
use crate::game::{Score, Seat};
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

/// The counts of a turn, as its seat sees them.
pub(crate) struct TurnCounts<'a> {
    pub terms: &'a Terms,
    pub held: usize,
    pub doubles: usize,
    pub own_pips: usize,
    pub unseen: usize,
    pub unseen_pips: usize,
    pub stock: usize,
    /// In the order of play. Only the first `players - 1` count.
    pub held_by_others: [usize; OTHERS],
    /// Its own side's first.
    pub score: Score,
}

impl TurnCounts<'_> {
    #[inline(always)]
    pub fn output(&self) -> usize {
        OUTPUT.row(4 * self.scoring() + self.held.clamp(2, 5) - 2)
    }

    #[inline(always)]
    pub fn add_to(&self, inputs: &mut impl Inputs) {
        self.add_table(inputs);
        inputs.add(TILES_AND_DOUBLES.row(4 * self.held.min(9) + self.doubles.min(3)));
        let mut awake = self.stock;
        for (place, held) in self.held_by_others.into_iter().enumerate() {
            if place + 1 < self.terms.players {
                let more = (held + 3).saturating_sub(self.held).min(6);
                inputs.add(TILES_OF_OTHER.row(3 * (7 * place + more) + held.clamp(1, 3) - 1));
                awake += held;
            }
        }
        inputs.add(ASLEEP.row(self.unseen.saturating_sub(awake).div_ceil(2).min(8)));
        inputs.add(OWN_PIPS.row((self.own_pips / 4).min(12)));
        inputs.add(UNSEEN_PIPS.row((self.unseen_pips / 10).min(13)));
        let rival_pips = self.unseen_pips as i32 * self.rival_tiles() / self.unseen.max(1) as i32;
        let margin = rival_pips - self.own_pips as i32;
        inputs.add(BLOCK_MARGIN.row((margin + 33).clamp(0, 53) as usize / 3));
    }

    #[inline(always)]
    fn add_table(&self, inputs: &mut impl Inputs) {
        let Terms { players, blocked, draw, scoring, target, .. } = *self.terms;
        let drawing = draw.map_or(0, |draw| 1 + usize::from(draw == Draw::One));
        let seating = 2 * usize::from(players == 3) + usize::from(blocked == Blocked::Team);
        inputs.add(TABLE.row(4 * (3 * self.scoring() + drawing) + seating));
        if draw.is_some() {
            inputs.add(STOCK.row(self.stock.min(10)));
        }
        let Some(target) = target else { return };
        for (side, points) in self.score.into_iter().enumerate() {
            let more = target.saturating_sub(points + 1) as usize;
            let needed =
                if scoring == Some(Scoring::Latin) { 8 + (more / 12).min(7) } else { more.min(7) };
            inputs.add(POINTS_NEEDED.row(16 * side + needed));
        }
    }

    /// How many unseen tiles the seat's own would be weighed against in a block.
    #[inline(always)]
    fn rival_tiles(&self) -> i32 {
        let [next, second, third] = self.held_by_others;
        let [next, second, third] = [next as i32, second as i32, third as i32];
        match *self.terms {
            Terms { blocked: Blocked::Team, .. } => next + third - second,
            Terms { teams: true, .. } => next.min(third),
            Terms { players: 2, .. } => next,
            Terms { players: 3, .. } => next.min(second),
            _ => next.min(second).min(third),
        }
    }

    #[inline(always)]
    fn scoring(&self) -> usize {
        self.terms.scoring.map_or(0, |scoring| 1 + usize::from(scoring == Scoring::Latin))
    }
}
