//! Finishes a guessed game as thoughtful players would, each from its own hand and the passes.

use super::choice::knob;
use super::reading::Reading;
use crate::domino::moves::MoveList;
use crate::domino::pieces::{Hand, Tile};
use crate::domino::position::State;
use crate::domino::table::Move;

/// How many tiles of a hand show each value, a byte for each.
#[derive(Clone, Copy)]
pub(super) struct Suits(u64);

impl Suits {
    pub fn of(hand: Hand) -> Suits {
        Suits(hand.ascending().map(Suits::of_tile).sum())
    }

    #[inline(always)]
    fn of_tile(tile: Tile) -> u64 {
        1 << (8 * tile.high()) | 1 << (8 * tile.low())
    }

    #[inline(always)]
    fn length(self, value: u8) -> i32 {
        (self.0 >> (8 * value) & 0xff) as i32
    }
}

/// Lays `first`, and plays on to the end. `luck` stands for the ways in which players differ.
pub(super) fn play_out(
    mut state: State,
    mut suits: [Suits; 4],
    stock: &[Tile],
    reading: &Reading,
    first: Move,
    mut luck: u32,
) -> State {
    let (mut laid, mut stock, mut list) = (first, stock.iter(), MoveList::new());
    let mut lacks = reading.lacks;
    let k: [i32; 8] = std::array::from_fn(|i| knob(i) as i32);
    loop {
        suits[state.seat().index()].0 -= Suits::of_tile(laid.tile);
        let ends @ [low, high] = state.lay(laid);
        while !state.is_over() && state.hand().fitting(ends).is_empty() {
            let seat = state.seat().index();
            lacks[seat] |= 1 << low | 1 << high;
            match stock.as_slice().first() {
                Some(&tile) if state.draws_if_stuck() => {
                    stock.next();
                    suits[seat].0 += Suits::of_tile(tile);
                    lacks[seat] = 1 << low | 1 << high;
                    state.draw(tile);
                }
                _ => state.pass(),
            }
        }
        if state.is_over() {
            return state;
        }
        let (seat, moves) = (state.seat(), list.legal(state.hand(), Some(ends)));
        laid = moves[0];
        if moves.len() == 1 {
            continue;
        }
        let (next_lacks, partner_lacks) = (
            lacks[seat.next(reading.players).index()],
            lacks[seat.partner().index()] * u8::from(reading.in_pairs),
        );
        let mut best = i32::MIN;
        for (index, &option) in (0..).zip(moves) {
            let (tile, matched) = (option.tile, option.matching_half());
            let (fresh, kept) = (tile.pips() - matched, low + high - matched);
            let left = Suits(suits[seat.index()].0 - Suits::of_tile(tile));
            let shut_out = |lacks: u8| i32::from(lacks >> fresh & 1) + i32::from(lacks >> kept & 1);
            let mut merit = k[0] * i32::from(tile.pips())
                + k[1] * i32::from(tile.is_double())
                + k[2] * left.length(fresh)
                + k[3] * (left.length(fresh).min(1) + left.length(kept).min(1))
                + k[4] * left.length(matched).min(1)
                + k[5] * (shut_out(next_lacks) - shut_out(partner_lacks));
            if reading.is_greedy[seat.index()] {
                merit = 64 * i32::from(tile.pips());
            }
            luck = luck.rotate_right(5);
            best = best.max((merit + (luck & k[6] as u32) as i32) * 16 + index);
        }
        laid = moves[(best & 15) as usize];
    }
}
