//! Deals the unseen tiles in the ways that the rules allow.

use super::sampler::{DealSampler, SlotGroup, Start};
use super::slots::Slots;
use crate::domino::rules::{Hand, Hands, Pile, Tile, View};
use crate::game::seat::MAX_PLAYERS;
use crate::{Dice, Seat};

/// Everybody's tiles as they may be now.
pub(super) struct Guess {
    pub hands: Hands,
    /// The tiles that can still be drawn, in their order.
    pub stock: Pile,
}

/// The deals that can have led to a view, each with its weight.
pub(super) struct HiddenTiles {
    sampler: DealSampler,
    seat: Seat,
    hand: Hand,
    stock: usize,
}

impl HiddenTiles {
    /// `None` if no deal is possible.
    pub fn new(view: &View, weight: impl Fn(Tile, Seat) -> f64) -> Option<HiddenTiles> {
        let unseen = view.unseen();
        let mut groups = Vec::new();
        let mut starts: Vec<Start> = vec![(Vec::new(), 1.0)];
        for seat in view.seats().filter(|&seat| seat != view.seat) {
            let mut slots = Slots::of(view, seat)?;
            if seat == view.drawing.0 {
                slots.draw(view.ends, view.drawing.1);
            }
            slots.keep(unseen);
            groups.extend(
                slots.groups.iter().map(|group| SlotGroup { seat, allowed: group.bits().into() }),
            );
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
        let mut hands: Hands = std::array::from_fn(|seat| Hand::of_bits(dealt[seat] as u32));
        hands[self.seat.index()] = self.hand;
        Guess { hands, stock }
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
        all.extend(
            starts
                .iter()
                .map(|(before, weight)| ([&before[..], rooms].concat(), weight * ways * orders)),
        );
    }
    all
}
