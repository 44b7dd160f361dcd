//! What the others' choices suggest about their tiles, and about how they play.

use crate::Seat;
use crate::domino::rules::{Hand, TILES, Tile, View};

// How much likelier a seat is to hold a tile after it has laid another, as `search` plays.
/// The tile fitted too, and is a double, or is none.
const DOUBLE_PASSED_OVER: f64 = 0.38;
const PASSED_OVER: f64 = 0.75;
/// It shows the end that was covered, or the new one, or the value of both ends.
const COVERED_END: f64 = 0.8;
const NEW_END: f64 = 1.17;
const BOTH_ENDS: f64 = 1.9;
/// It was heavier, and the seat may be one that always lays its heaviest.
const HEAVIER: f64 = 0.6;
/// A side is taken to be such once it has laid this many tiles, and none that shows otherwise.
const GREEDY_AFTER: usize = 8;

pub(super) struct Reading {
    pub players: usize,
    /// For each seat, a bit for each value that it could not play on, since it last drew.
    pub lacks: [u8; 4],
    /// Whether each seat is taken to lay its heaviest tile without thought.
    pub is_greedy: [bool; 4],
    /// How likely each seat is to hold each tile, against 1 for one of which nothing is known.
    weights: [[f64; TILES]; 4],
}

impl Reading {
    pub fn of(view: &View) -> Reading {
        let (players, in_pairs) = (view.terms.players, view.terms.teams);
        let mut reading =
            Reading { players, lacks: [0; 4], is_greedy: [false; 4], weights: [[1.0; TILES]; 4] };
        // For each seat, the heavier tiles that it could have laid, had it held them.
        let (mut passed_over, mut is_thoughtful, mut choices) =
            ([Hand::default(); 4], [false; 4], [0; 4]);
        for turn in view.turns() {
            let (Some(ends), seat) = (turn.ends, turn.seat.index()) else { continue };
            if turn.drawn > 0 {
                (reading.lacks[seat], passed_over[seat]) = (0, Hand::default());
            }
            let Some(laid) = turn.laid.filter(|_| turn.drawn == 0) else {
                reading.lacks[seat] |= 1 << ends[0] | 1 << ends[1];
                continue;
            };
            let side = if in_pairs { turn.seat.side() } else { seat };
            is_thoughtful[side] |= passed_over[seat].contains(laid.tile);
            choices[side] += 1;
            passed_over[seat] = passed_over[seat].union(heavier(ends, laid.tile));
        }
        for seat in view.seats().filter(|&seat| seat != view.seat) {
            let side = if in_pairs { seat.side() } else { seat.index() };
            let may_be_greedy = !is_thoughtful[side] && Some(seat) != view.partner();
            reading.is_greedy[seat.index()] = may_be_greedy && choices[side] >= GREEDY_AFTER;
            reading.weigh(view, seat, may_be_greedy);
        }
        reading
    }

    pub fn weight(&self, tile: Tile, seat: Seat) -> f64 {
        self.weights[seat.index()][tile.index()]
    }

    fn weigh(&mut self, view: &View, seat: Seat, may_be_greedy: bool) {
        let weights = &mut self.weights[seat.index()];
        for turn in view.turns().iter().filter(|turn| turn.seat == seat) {
            if turn.drawn > 0 {
                *weights = [1.0; TILES];
                continue;
            }
            let (Some(laid), Some(ends)) = (turn.laid, turn.ends) else { continue };
            let matched = laid.matching_half();
            let (fresh, kept) = (laid.tile.pips() - matched, ends[0] + ends[1] - matched);
            let mut scale = |tiles: Hand, factor: f64| {
                tiles.ascending().for_each(|tile| weights[tile.index()] *= factor)
            };
            let (fitting, doubles) = (Hand::ALL.fitting(ends), Hand::ALL.doubles());
            if may_be_greedy {
                scale(heavier(ends, laid.tile), HEAVIER);
            }
            if laid.tile.is_double() {
                scale(fitting, PASSED_OVER);
                continue;
            }
            scale(fitting.common(doubles), DOUBLE_PASSED_OVER);
            scale(fitting.minus(doubles), PASSED_OVER);
            scale(
                Hand::ALL.showing(fresh),
                if fresh == kept { NEW_END * BOTH_ENDS } else { NEW_END },
            );
            if kept != matched {
                scale(Hand::ALL.showing(matched).minus(doubles), COVERED_END);
            }
        }
    }
}

fn heavier(ends: [u8; 2], laid: Tile) -> Hand {
    Hand::ALL.fitting(ends).ascending().filter(|tile| tile.pips() > laid.pips()).collect()
}
