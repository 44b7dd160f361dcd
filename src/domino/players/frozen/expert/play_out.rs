//! Finishes a guessed game as thoughtful players would, each from its own hand and the passes.
//!
//! All the moves on an end are scored at once, in a short array that the compiler makes a vector of.

use super::reading::Reading;
use crate::domino::rules::{Hand, Move, State, Tile, VALUES};

/// Something for each value that a move could leave open.
type Row = [i16; 8];

// What a move gains, fitted to the choices that `search` makes in pairs.
const PIP: i16 = 1;
const DOUBLE: i16 = 24;
/// For each tile left that shows the new end, and once more for having any.
const LONG_NEW_END: i16 = 4;
const ANSWERABLE: i16 = 6;
/// For each tile that shows the end left open, less each that shows the end that is covered.
const LONG_KEPT_END: i16 = 10;
/// For not spending the last tile of a value.
const KEPT_VALUE: i16 = 22;
const EQUAL_ENDS: i16 = 14;
/// For each end that the next seat lacks.
const SHUT_OUT: i16 = 12;
/// Up to this much is added by chance, since players differ.
const WHIM: usize = 15;

/// For each set of values, 1 for those that are in it.
static MEMBERS: [Row; 128] = {
    let (mut members, mut entry) = ([[0; 8]; 128], 0);
    while entry < 128 * 8 {
        members[entry / 8][entry % 8] = ((entry / 8) >> (entry % 8) & 1) as i16;
        entry += 1;
    }
    members
};

static WHIMS: [i16; 256 + 16] = {
    let (mut whims, mut index) = ([0; 256 + 16], 0);
    while index < whims.len() {
        whims[index] = ((index * index * index / 5 + index * 3) % 251 % (WHIM + 1)) as i16;
        index += 1;
    }
    whims
};

/// A hand by its values.
#[derive(Clone, Copy, Default)]
pub(super) struct Suits {
    lengths: Row,
    /// For each value, the other halves of the tiles that show it.
    halves: [u8; 8],
}

impl Suits {
    #[inline]
    pub fn of(hand: Hand) -> Suits {
        let mut suits = Suits::default();
        hand.ascending().for_each(|tile| suits.change(tile, 1));
        suits
    }

    /// Puts `tile` in for a `step` of 1, and takes it out for -1.
    #[inline(always)]
    fn change(&mut self, tile: Tile, step: i16) {
        let (high, low) = (usize::from(tile.high() % 8), usize::from(tile.low() % 8));
        let shown = &MEMBERS[(1 << high | 1 << low) % 128];
        self.lengths = std::array::from_fn(|value| self.lengths[value] + step * shown[value]);
        self.halves[high] ^= 1 << low;
        self.halves[low] ^= u8::from(high != low) << high;
    }

    /// `shut_out` is 1 for each value that the next seat lacks.
    #[inline(always)]
    fn best_move(&self, ends: [u8; 2], shut_out: &Row, is_greedy: bool, luck: u8) -> Move {
        const VALUE: Row = [0, 1, 2, 3, 4, 5, 6, 7];
        let (thought, pip) = if is_greedy { (0, 16) } else { (1, PIP) };
        let as_new_end: Row = std::array::from_fn(|value| {
            let left = self.lengths[value] - 1;
            thought * (LONG_NEW_END * left + ANSWERABLE * left.min(1) + SHUT_OUT * shut_out[value])
                + pip * VALUE[value]
        });
        let mut best = [0; 8];
        for side in 0..2 {
            let (matched, kept) = (usize::from(ends[side] % 8), usize::from(ends[1 - side] % 8));
            let left = |value: usize| self.lengths[value] - i16::from(value == matched);
            let by_suits =
                LONG_KEPT_END * (left(kept) - left(matched)) + KEPT_VALUE * left(matched).min(1);
            let of_end = thought * (by_suits + SHUT_OUT * shut_out[kept]) + pip * matched as i16;
            let (held, double) =
                (&MEMBERS[usize::from(self.halves[matched] % 128)], &MEMBERS[(1 << matched) % 128]);
            let equal = &MEMBERS[usize::from(matched != kept) << kept & 127];
            let whims = &WHIMS[usize::from(luck) + 8 * side..][..8];
            for value in 0..8 {
                // Every move scores above 0, and carries its own number in the lowest four bits.
                let merit = 128
                    + of_end
                    + as_new_end[value]
                    + thought * (DOUBLE * double[value] + EQUAL_ENDS * equal[value])
                    + whims[value];
                best[value] =
                    best[value].max(held[value] * (16 * merit + 8 * side as i16 + VALUE[value]));
            }
        }
        let best = best.into_iter().fold(0, i16::max) as u8;
        let end = ends[usize::from(best / 8 % 2)];
        Move { tile: Tile::of(end, (best % 8).min(VALUES - 1)), end: Some(end) }
    }
}

/// Lays `first`, and plays on to the end.
pub(super) fn play_out(
    mut state: State,
    mut suits: [Suits; 4],
    stock: &[Tile],
    reading: &Reading,
    first: Move,
    mut luck: u32,
) -> State {
    let (mut laid, mut stock, mut lacks) = (first, stock.iter(), reading.lacks);
    loop {
        suits[state.seat().index()].change(laid.tile, -1);
        let ends @ [low, high] = state.lay(laid);
        while !state.is_over() && state.hand().fitting(ends).is_empty() {
            let seat = state.seat().index();
            if state.draws_if_stuck()
                && let Some(&tile) = stock.next()
            {
                suits[seat].change(tile, 1);
                lacks[seat] = 1 << low | 1 << high;
                state.draw(tile);
            } else {
                lacks[seat] |= 1 << low | 1 << high;
                state.pass();
            }
        }
        if state.is_over() {
            return state;
        }
        let seat = state.seat();
        let shut_out = &MEMBERS[usize::from(lacks[seat.next(reading.players).index()] % 128)];
        luck = luck.rotate_right(5);
        laid = suits[seat.index()].best_move(
            ends,
            shut_out,
            reading.is_greedy[seat.index()],
            luck as u8,
        );
    }
}
