//! Deals the unseen tiles in the ways that the rules allow.

use super::slots::Slots;
use crate::domino::rules::deal::{Hands, Pile};
use crate::domino::rules::history::Turn;
use crate::domino::rules::pieces::{Hand, Tile};
use crate::domino::rules::view::View;
use crate::game::seat::MAX_PLAYERS;
use crate::search::sampler::{DealSampler, Pieces, SlotGroup, Start};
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
    pub fn new(
        view: &View,
        turns: &[Turn],
        weight: impl Fn(Tile, Seat) -> f64,
    ) -> Option<HiddenTiles> {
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
        all.extend(
            starts
                .iter()
                .map(|(before, weight)| ([&before[..], rooms].concat(), weight * ways * orders)),
        );
    }
    all
}
