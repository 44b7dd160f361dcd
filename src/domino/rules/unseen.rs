//! The places where the tiles that a seat has not seen can be, given all that it has watched.
//!
//! A hand is a number of *slots*: one for each tile dealt or drawn. A seat that cannot play shows
//! that none of its slots holds a tile for those ends, and a tile that it lays came from one of the
//! slots that could hold it. Counting those ways gives each hand its exact weight.

use std::collections::BTreeMap;

use super::{Hand, Hands, Opening, Pile, Tile, Turn, View, choices};
use crate::game::MAX_PLAYERS;
use crate::search::{DealSampler, Pieces, SlotGroup, Start};
use crate::{Dice, Seat};

/// Everybody's tiles as they may be now.
#[derive(Clone)]
pub(crate) struct Guess {
    pub hands: Hands,
    /// The tiles that can still be drawn, in their order.
    pub stock: Pile,
}

/// The deals that can have led to what a seat has seen, each with its weight.
pub(crate) struct HiddenTiles {
    pub sampler: DealSampler,
    seat: Seat,
    hand: Hand,
    stock: usize,
}

impl HiddenTiles {
    /// With a `weight` of 1 for each tile in each seat, every deal that could have led to `turns`
    /// is equally likely. `None` if there is no such deal.
    pub fn new(view: &View, turns: &[Turn], weight: impl Fn(Tile, Seat) -> f64) -> Option<Self> {
        let laid: Hand = turns.iter().filter_map(|turn| turn.laid).map(|laid| laid.tile).collect();
        let unseen = Hand::ALL.minus(view.hand).minus(laid);
        let mut groups = Vec::new();
        let mut starts: Vec<Start> = vec![(Vec::new(), 1.0)];
        for seat in view.seats().filter(|&seat| seat != view.seat) {
            let mut slots = Slots::after(view, turns, seat).ok()?;
            if seat == view.drawing.0 && turns.len() == view.turns().len() {
                slots.draw(view.ends, view.drawing.1);
            }
            slots.keep(unseen);
            let group = |tiles: &Hand| SlotGroup { seat, allowed: tiles.bits().into() };
            groups.extend(slots.groups.iter().map(group));
            starts = extended(&starts, &slots);
        }
        let weight = |tile: u8, seat| weight(Tile::at(tile.into()), seat);
        let sampler = DealSampler::new(unseen.bits().into(), &groups, &starts, weight)?;
        Some(HiddenTiles { sampler, seat: view.seat, hand: view.hand, stock: view.left_to_draw() })
    }

    pub fn draw(&self, dice: &mut Dice) -> Guess {
        let dealt = self.sampler.draw(dice);
        let mut stock = Pile::new();
        if self.stock > 0 {
            stock.extend(Hand::of_bits(dealt[MAX_PLAYERS] as u32).ascending());
            dice.shuffle(&mut stock);
            stock.truncate(self.stock);
        }
        Guess { hands: self.hands(dealt), stock }
    }

    pub fn hands(&self, dealt: [Pieces; MAX_PLAYERS + 1]) -> Hands {
        let mut hands: Hands = std::array::from_fn(|seat| Hand::of_bits(dealt[seat] as u32));
        hands[self.seat.index()] = self.hand;
        hands
    }
}

/// Each of `starts` with each way for one more seat's slots to be left.
fn extended(starts: &[Start], slots: &Slots) -> Vec<Start> {
    let mut all = Vec::new();
    for (rooms, ways) in &slots.ways {
        if rooms.iter().zip(&slots.groups).any(|(&room, group)| usize::from(room) > group.len()) {
            continue;
        }
        // The sampler fills a group with a set of tiles, which its slots can hold in any order.
        let orders: f64 = rooms.iter().flat_map(|&room| 1..=room).map(f64::from).product();
        for (before, weight) in starts {
            all.push(([&before[..], rooms].concat(), weight * ways * orders));
        }
    }
    all
}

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
        let doubles = allowed.doubles();
        let Some(limit) = view.terms.redeal.filter(|&limit| limit <= size.min(doubles.len()))
        else {
            return Slots { groups: vec![allowed], ways: [(vec![size as u8], 1.0)].into() };
        };
        let way = |own: usize| (vec![own as u8, (size - own) as u8], choices(size, own) as f64);
        let ways = (0..limit).map(way).collect();
        Slots { groups: vec![doubles, allowed.minus(doubles)], ways }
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
