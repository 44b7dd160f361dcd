//! What the turns tell of one hand, as in `rules::unseen`, but heedless of redeals.

use std::collections::BTreeMap;

use crate::Seat;
use crate::domino::rules::{Hand, Opening, Tile, View};

/// The places of a hand: one for each tile dealt or drawn, and not yet laid.
pub(super) struct Slots {
    /// The tiles that each group of slots can hold.
    pub groups: Vec<Hand>,
    /// For each number of slots left in the groups, the ways to have come to it.
    pub ways: BTreeMap<Vec<u8>, f64>,
}

impl Slots {
    /// `None` if `seat` cannot have held a tile that it laid.
    pub fn of(view: &View, seat: Seat) -> Option<Slots> {
        let mut slots = Slots::dealt(view);
        for turn in view.turns().iter().filter(|turn| turn.seat == seat) {
            slots.draw(turn.ends, turn.drawn);
            match turn.laid {
                Some(laid) if !slots.take(laid.tile) => return None,
                Some(_) => {}
                None => slots.lack(turn.ends),
            }
        }
        Some(slots)
    }

    fn dealt(view: &View) -> Slots {
        let first = view.turns().first().and_then(|turn| turn.laid).map(|laid| laid.tile);
        let best =
            first.or(view.hand.best_opening()).filter(|_| view.opening() == Opening::HighestDouble);
        let allowed = best.map_or(Hand::ALL, |tile| Hand::ALL.minus(Hand::ALL.outranking(tile)));
        Slots { groups: vec![allowed], ways: [(vec![view.terms.hand_size as u8], 1.0)].into() }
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
    fn take(&mut self, tile: Tile) -> bool {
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
