//! The twin of `sharp`'s memory, for a batch.

use fearless_simd::Simd;

use crate::domino::engine::kernel::deal::halves;
use crate::domino::engine::kernel::hand::{BIT, LaneHand, LaneHands, classes_of, place_of};
use crate::domino::engine::kernel::line::LaneLine;
use crate::domino::engine::kernel::opening::FirstTile;
use crate::domino::players::sharp::layout::{COVERED, LEFT_OPEN, SPARED};
use crate::domino::rules::{Hand, Terms, Tile};
use crate::game::seat::MAX_PLAYERS;
use crate::vector::{Bytes, Mask};

pub(super) struct LaneMemory<S: Simd> {
    all: LaneHand<S>,
    pub unplayed: LaneHand<S>,
    pub possible: LaneHands<S>,
    pub habits: [Habits<S>; MAX_PLAYERS],
    pub held: [Bytes<S>; MAX_PLAYERS],
    pub stock: Bytes<S>,
}

/// Sets of values, with a bit for each.
#[derive(Clone, Copy)]
pub(super) struct Habits<S: Simd> {
    covered: Bytes<S>,
    spared: Bytes<S>,
    left_open: Bytes<S>,
    left_open_twice: Bytes<S>,
}

impl<S: Simd> Habits<S> {
    /// For the value that has this `bit`.
    #[inline(always)]
    pub fn of(&self, bit: Bytes<S>) -> Bytes<S> {
        (self.covered & bit).equals(bit).select(COVERED, 0)
            + (self.spared & bit).equals(bit).select(SPARED, 0)
            + (self.left_open & bit).equals(bit).select(LEFT_OPEN, 0)
            + (self.left_open_twice & bit).equals(bit).select(LEFT_OPEN, 0)
    }

    #[inline(always)]
    fn note_left_open(&mut self, value: Bytes<S>, counts: Mask<S>) {
        let bit = value.look_up(&BIT).only(counts);
        self.left_open_twice = self.left_open_twice | self.left_open & bit;
        self.left_open = self.left_open | bit;
    }
}

impl<S: Simd> LaneMemory<S> {
    #[inline(always)]
    pub fn new(simd: S, terms: &Terms) -> Self {
        let all = LaneHand::splat(simd, classes_of(Hand::ALL));
        let none = Bytes::splat(simd, 0);
        let habits = Habits { covered: none, spared: none, left_open: none, left_open_twice: none };
        LaneMemory {
            all,
            unplayed: all,
            possible: [all; MAX_PLAYERS],
            habits: [habits; MAX_PLAYERS],
            held: [none + terms.hand_size as u8; MAX_PLAYERS],
            stock: none + terms.stock,
        }
    }

    #[inline(always)]
    pub fn note_opening(&mut self, first: &FirstTile<S>, is_free: Mask<S>) {
        let FirstTile { opener, high, low } = *first;
        let mut possible = LaneHand::empty(high.simd());
        let mut is_possible = is_free;
        for tile in Tile::all().rev() {
            is_possible = is_possible | (high << 4 | low).equals(halves(tile));
            possible.add(tile, is_possible);
        }
        self.possible = [possible; MAX_PLAYERS];
        self.unplayed.remove(high, place_of(high, low), Mask::splat(high.simd(), true));
        for (seat, (held, habits)) in (0..).zip(self.held.iter_mut().zip(&mut self.habits)) {
            *held = held.minus_one_where(opener.equals(seat));
            habits.note_left_open(high, opener.equals(seat) & is_free);
            habits.note_left_open(low, opener.equals(seat) & is_free);
        }
    }

    /// `seat` had a turn where the game `was_running`, and faced `ends`. The `line` is as it left it.
    #[inline(always)]
    pub fn note_turn(
        &mut self,
        seat: usize,
        [was_running, has_laid]: [Mask<S>; 2],
        ends: [Bytes<S>; 2],
        drawn: Bytes<S>,
        line: &LaneLine<S>,
    ) {
        let has_chosen = has_laid & drawn.equals(0);
        let keeps_some = drawn.minus_one_where(has_laid).exceeds(0);
        let fitting = LaneHand::showing(ends[0]).union(LaneHand::showing(ends[1]));
        let possible = LaneHand::select(keeps_some, self.all, self.possible[seat]);
        self.possible[seat] = possible.minus(fitting.only(was_running & !has_chosen));
        self.held[seat] = (self.held[seat] + drawn).minus_one_where(has_laid);
        self.stock = self.stock - drawn;

        let LaneLine { matched, fresh, kept, .. } = *line;
        self.unplayed.remove(matched, place_of(matched, fresh), has_laid);
        let changes_end = has_chosen & !matched.equals(fresh);
        let habits = &mut self.habits[seat];
        habits.covered = habits.covered | matched.look_up(&BIT).only(changes_end);
        habits.spared = habits.spared | kept.look_up(&BIT).only(has_chosen & !kept.equals(matched));
        habits.note_left_open(fresh, changes_end);
    }
}
