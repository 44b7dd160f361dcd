//! What the others' choices suggest about their tiles, and about how they play.

use super::choice::knob;
use crate::Seat;
use crate::domino::pieces::{Hand, TILES, Tile};
use crate::domino::view::View;

pub(super) struct Reading {
    pub players: usize,
    pub in_pairs: bool,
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
        let mut reading = Reading {
            players,
            in_pairs,
            lacks: [0; 4],
            is_greedy: [false; 4],
            weights: [[1.0; TILES]; 4],
        };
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
            let heavier =
                Hand::ALL.fitting(ends).ascending().filter(|tile| tile.pips() > laid.tile.pips());
            passed_over[seat] = passed_over[seat].union(heavier.collect());
        }
        for seat in view.seats().filter(|&seat| seat != view.seat) {
            let side = if in_pairs { seat.side() } else { seat.index() };
            let may_be_greedy = !is_thoughtful[side] && Some(seat) != view.partner();
            reading.is_greedy[seat.index()] = may_be_greedy && choices[side] >= knob(7) as i32;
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
            let fresh = laid.tile.pips() - laid.matching_half();
            for tile in Hand::ALL.fitting(ends).ascending() {
                let is_heavier = tile.pips() > laid.tile.pips();
                weights[tile.index()] *= match tile.is_double() && !laid.tile.is_double() {
                    _ if is_heavier && may_be_greedy => knob(8),
                    true if may_be_greedy => knob(9),
                    true => knob(10),
                    false if is_heavier => knob(11),
                    false => knob(12),
                };
            }
            for tile in Hand::ALL.showing(fresh).ascending().filter(|_| !laid.tile.is_double()) {
                weights[tile.index()] *= if may_be_greedy { knob(13) } else { knob(14) };
            }
        }
    }
}
