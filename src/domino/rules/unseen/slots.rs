//! What the turns tell of one hand.
//!
//! A hand is a number of *slots*: one for each tile dealt or drawn. A seat that cannot play shows
//! that none of its slots holds a tile for those ends, and a tile that it lays came from one of the
//! slots that could hold it. Counting those ways gives each hand its exact weight.

use std::collections::BTreeMap;

use crate::Seat;
use crate::domino::rules::history::Turn;
use crate::domino::rules::options::Opening;
use crate::domino::rules::pieces::{Hand, Tile};
use crate::domino::rules::redeal::choices;
use crate::domino::rules::view::View;

/// The places of a hand: one for each tile dealt or drawn, and not yet laid.
pub(crate) struct Slots {
    /// The tiles that each group of slots can hold.
    pub groups: Vec<Hand>,
    /// For each number of slots left in the groups, the ways to have come to it.
    pub ways: BTreeMap<Vec<u8>, f64>,
}

impl Slots {
    /// The slots of `seat` after `turns`, or the index of the turn whose tile it cannot have held.
    pub fn after(view: &View, turns: &[Turn], seat: Seat) -> Result<Slots, usize> {
        let mut slots = Slots::dealt(view);
        for (index, turn) in turns.iter().enumerate().filter(|(_, turn)| turn.seat == seat) {
            slots.draw(turn.ends, turn.drawn);
            match turn.laid {
                Some(laid) if !slots.take(laid.tile) => return Err(index),
                Some(_) => {}
                None => slots.lack(turn.ends),
            }
        }
        Ok(slots)
    }

    fn dealt(view: &View) -> Slots {
        let size = view.terms.hand_size;
        let first = view.turns().first().and_then(|turn| turn.laid).map(|laid| laid.tile);
        let best =
            first.or(view.hand.best_opening()).filter(|_| view.opening() == Opening::HighestDouble);
        let allowed = best.map_or(Hand::ALL, |tile| Hand::ALL.minus(Hand::ALL.outranking(tile)));
        let Some(limit) =
            view.terms.redeal.filter(|&limit| limit <= size.min(allowed.doubles().len()))
        else {
            return Slots { groups: vec![allowed], ways: [(vec![size as u8], 1.0)].into() };
        };
        let ways = (0..limit).map(|doubles| {
            (vec![doubles as u8, (size - doubles) as u8], choices(size, doubles) as f64)
        });
        Slots {
            groups: vec![allowed.doubles(), allowed.minus(allowed.doubles())],
            ways: ways.collect(),
        }
    }

    /// The seat draws `tiles` times, each time for want of a tile that fits.
    pub fn draw(&mut self, ends: Option<[u8; 2]>, tiles: u8) {
        for _ in 0..tiles {
            self.lack(ends);
            self.groups.push(Hand::ALL);
            self.change(|rooms, _| vec![([rooms, &[1]].concat(), 1.0)]);
        }
    }

    /// Tells whether any slot can have held `tile`.
    pub fn take(&mut self, tile: Tile) -> bool {
        self.change(|rooms, groups| {
            let from =
                (0..rooms.len()).filter(|&group| rooms[group] > 0 && groups[group].contains(tile));
            let taken = |group: usize| {
                let mut left = rooms.to_vec();
                left[group] -= 1;
                (left, rooms[group].into())
            };
            from.map(taken).collect()
        });
        !self.ways.is_empty()
    }

    /// Rules out all but `tiles`, and joins the groups that this makes alike.
    pub fn keep(&mut self, tiles: Hand) {
        self.groups.iter_mut().for_each(|group| *group = group.common(tiles));
        for later in (0..self.groups.len()).rev() {
            let twin = self.groups[..later].iter().position(|&group| group == self.groups[later]);
            if twin.is_some() || self.ways.keys().all(|rooms| rooms[later] == 0) {
                self.change(|rooms, _| {
                    let mut joined = rooms.to_vec();
                    let room = joined.remove(later);
                    twin.into_iter().for_each(|twin| joined[twin] += room);
                    vec![(joined, 1.0)]
                });
                self.groups.remove(later);
            }
        }
    }

    fn lack(&mut self, ends: Option<[u8; 2]>) {
        self.keep(ends.map_or(Hand::ALL, |ends| Hand::ALL.minus(Hand::ALL.fitting(ends))));
    }

    /// `step` gives the rooms that can follow each one, and in how many ways.
    fn change(&mut self, step: impl Fn(&[u8], &[Hand]) -> Vec<(Vec<u8>, f64)>) {
        for (rooms, ways) in std::mem::take(&mut self.ways) {
            for (after, factor) in step(&rooms, &self.groups) {
                *self.ways.entry(after).or_default() += ways * factor;
            }
        }
    }
}
