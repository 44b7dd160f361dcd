//! The twin of `sharp`'s inputs of a move, for a batch.

use fearless_simd::Simd;

use super::memory::{Habits, LaneMemory};
use crate::domino::engine::kernel::hand::{BIT, LaneHand, other_half, place_of};
use crate::domino::players::sharp::layout::{
    DENSITIES, FITTING, LACKS, OTHERS, Part, REPLIES, SHAPE, TILE,
};
use crate::network::Inputs;
use crate::vector::{Bytes, Mask, table, unrolled};

pub(super) struct LaneSight<'a, S: Simd> {
    /// How many other seats the table has.
    others: usize,
    pub hand: LaneHand<S>,
    pub unseen: LaneHand<S>,
    /// These four are of the other seats, in the order of play.
    pub held: [Bytes<S>; OTHERS],
    possible: [LaneHand<S>; OTHERS],
    densities: [Bytes<S>; OTHERS],
    habits: [&'a Habits<S>; OTHERS],
}

/// The tiles that show a value, as rows, and the inputs that follow from them.
pub(super) struct Suit<S: Simd> {
    value: Bytes<S>,
    own: Bytes<S>,
    unseen: Bytes<S>,
    possible: [Bytes<S>; OTHERS],
    pub inputs: ValueInputs<S>,
}

#[derive(Clone, Copy)]
pub(super) struct ValueInputs<S: Simd> {
    whereabouts: Bytes<S>,
    habits: [Bytes<S>; OTHERS],
}

pub(super) struct MoveInputs<S: Simd> {
    /// 0 for the lower end, and 1 for the higher one.
    pub end: Bytes<S>,
    opened: ValueInputs<S>,
    tile: Bytes<S>,
    shape: Bytes<S>,
    fitting: Bytes<S>,
    replies: [Bytes<S>; OTHERS],
}

impl<'a, S: Simd> LaneSight<'a, S> {
    #[inline(always)]
    pub fn new(memory: &'a LaneMemory<S>, players: usize, seat: usize, hand: LaneHand<S>) -> Self {
        let unseen = memory.unplayed.minus(hand);
        let seats = unrolled!(place => (seat + 1 + place) % players; 0, 1, 2);
        let held = unrolled!(place => memory.held[seats[place]]; 0, 1, 2);
        let possible = unrolled!(place => memory.possible[seats[place]].common(unseen); 0, 1, 2);
        LaneSight {
            others: players - 1,
            hand,
            unseen,
            held,
            possible,
            densities: unrolled!(place => density(held[place], possible[place].len()); 0, 1, 2),
            habits: unrolled!(place => &memory.habits[seats[place]]; 0, 1, 2),
        }
    }

    #[inline(always)]
    pub fn suit(&self, value: Bytes<S>) -> Suit<S> {
        let own = self.hand.row(value);
        let unseen = self.unseen.row(value);
        let counts =
            own.count_ones().min(4).times::<18>() + unseen.count_ones().min(5).times::<3>();
        let double = place_of(value, value).look_up(&BIT);
        let mut possible = [unseen; OTHERS];
        let mut habits = [unseen; OTHERS];
        for place in 0..OTHERS {
            if place < self.others {
                possible[place] = self.possible[place].row(value);
                let habit = self.habits[place].of(value.look_up(&BIT));
                habits[place] = possible[place].equals(0).select(LACKS, habit);
            }
        }
        let inputs = ValueInputs { whereabouts: counts + holder(own, unseen, double), habits };
        Suit { value, own, unseen, possible, inputs }
    }

    /// The move at this `place` in the row of one of the `ends`.
    #[inline(always)]
    pub fn of_move(
        &self,
        ends: &[Suit<S>; 2],
        (on_low, place): (Mask<S>, Bytes<S>),
    ) -> MoveInputs<S> {
        let [low, high] = ends;
        let covered = on_low.select(low.value, high.value);
        let kept = on_low.select(high.value, low.value);
        let opened = self.suit(other_half(covered, place));
        let is_square = opened.value.equals(kept);
        // The tile with both new ends is in both rows, and is counted once.
        let link = place_of(opened.value, kept).look_up(&BIT);
        let counted = is_square.select(0, link ^ u8::MAX);
        let own = fitting(opened.own, on_low.select(high.own, low.own) & counted) - 1;
        let unseen = fitting(opened.unseen, on_low.select(high.unseen, low.unseen) & counted);
        let mut replies = self.densities;
        for (place, replies) in replies.iter_mut().enumerate() {
            if place < self.others {
                let on_kept = on_low.select(high.possible[place], low.possible[place]) & counted;
                *replies = replies.times::<8>() + fitting(opened.possible[place], on_kept).min(7);
            }
        }
        let pips = covered + opened.value;
        let link_holder = holder(opened.own ^ place.look_up(&BIT), opened.unseen, link);
        MoveInputs {
            end: on_low.select(0, 1),
            opened: opened.inputs,
            tile: (pips + pips).plus_one_where(covered.equals(opened.value)),
            shape: covered.equals(kept).select(6, 0) + is_square.select(3, 0) + link_holder,
            fitting: own.min(4).times::<8>() + unseen.min(7),
            replies,
        }
    }
}

impl<S: Simd> ValueInputs<S> {
    #[inline(always)]
    pub fn add(&self, part: Part, lane: usize, others: usize, inputs: &mut impl Inputs) {
        inputs.add(part.whereabouts(self.whereabouts.lane(lane)));
        for (place, habits) in self.habits.iter().enumerate() {
            if place == 0 || place < others {
                inputs.add(part.habit(place, habits.lane(lane)));
            }
        }
    }
}

impl<S: Simd> MoveInputs<S> {
    #[inline(always)]
    pub fn add(&self, lane: usize, others: usize, inputs: &mut impl Inputs) {
        self.opened.add(Part::Opened, lane, others, inputs);
        inputs.add(TILE.row(self.tile.lane(lane).into()));
        inputs.add(SHAPE.row(self.shape.lane(lane).into()));
        inputs.add(FITTING.row(self.fitting.lane(lane).into()));
        for (place, replies) in self.replies.iter().enumerate() {
            if place == 0 || place < others {
                inputs.add(REPLIES.row(6 * 8 * place + usize::from(replies.lane(lane))));
            }
        }
    }
}

/// 0 where the tile with this `bit` is in neither row, 1 where it is `own`, and 2 where it is `unseen`.
#[inline(always)]
fn holder<S: Simd>(own: Bytes<S>, unseen: Bytes<S>, bit: Bytes<S>) -> Bytes<S> {
    (unseen & bit).equals(bit).select(2, 0).plus_one_where((own & bit).equals(bit))
}

#[inline(always)]
fn fitting<S: Simd>(on_opened: Bytes<S>, on_kept: Bytes<S>) -> Bytes<S> {
    on_opened.count_ones() + on_kept.count_ones()
}

#[inline(always)]
fn density<S: Simd>(held: Bytes<S>, possible: Bytes<S>) -> Bytes<S> {
    /// For each density, the most possible tiles that reach it: by the low bits of `held`, and its high one.
    const MOST: [[[u8; 16]; 2]; DENSITIES.len()] = unrolled!(step => [
        table!(held => 12 * held / DENSITIES[step]),
        table!(held => 12 * (16 + held) / DENSITIES[step]),
    ]; 0, 1, 2, 3, 4);
    let mut density = Bytes::splat(held.simd(), 0);
    for [few, many] in &MOST {
        let most = held.exceeds(15).select((held & 15).look_up(many), (held & 15).look_up(few));
        density = density.plus_one_where(!possible.exceeds(most));
    }
    density
}
