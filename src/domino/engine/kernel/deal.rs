//! The deal, for a batch.

use fearless_simd::Simd;

use super::dorme::AWAKE;
use super::hand::{LaneHand, LaneHands, class_and_bit};
use crate::domino::rules::{Hand, Rules, TILES, Tile, room_up_to_each_seat};
use crate::game::seat::MAX_PLAYERS;
use crate::stream::{Bounds, LaneDice};
use crate::vector::{Bytes, Mask};

/// A tile with a half in each four bits.
#[inline(always)]
pub(super) const fn halves(tile: Tile) -> u8 {
    tile.high() << 4 | tile.low()
}

pub(super) struct LaneDeal<S: Simd> {
    pub hands: LaneHands<S>,
    /// The [`halves`] of the dealt tile with the best right to open.
    pub best: Bytes<S>,
    /// 1 where the first deal was void.
    pub is_redeal: Bytes<S>,
}

/// Which of the dorme's empty places each tile took, or [`AWAKE`].
pub(super) type Places<S> = [Bytes<S>; TILES];

/// The deal that stands. With `DRAWS`, it fills `places` in, which must start as [`AWAKE`].
#[inline(always)]
pub(super) fn deal<S: Simd, const DRAWS: bool>(
    rules: &Rules,
    bounds: &Bounds,
    places: &mut Places<S>,
    dice: &mut LaneDice<S>,
) -> LaneDeal<S> {
    let mut deal = deal_once::<S, DRAWS>(rules, bounds, places, dice);
    let Some(doubles) = rules.redeal else { return deal };
    let (mut void, mut attempt) = (is_void(&deal.hands[..rules.players], doubles), 0);
    deal.is_redeal = void.select(1, 0);
    while void.any() {
        attempt += 1;
        let mut new_places = *places;
        let new =
            deal_once::<S, DRAWS>(rules, bounds, &mut new_places, &mut dice.for_redeal(attempt));
        for (hand, new_hand) in deal.hands.iter_mut().zip(new.hands) {
            *hand = LaneHand::select(void, new_hand, *hand);
        }
        if DRAWS {
            for (place, &new_place) in places.iter_mut().zip(&new_places) {
                *place = void.select(new_place, *place);
            }
        }
        deal.best = void.select(new.best, deal.best);
        void = is_void(&deal.hands[..rules.players], doubles);
    }
    deal
}

#[inline(always)]
fn is_void<S: Simd>(hands: &[LaneHand<S>], doubles: usize) -> Mask<S> {
    let mut most = hands[0].doubles().count_ones();
    for hand in &hands[1..] {
        most = most.max(hand.doubles().count_ones());
    }
    most.exceeds(doubles as u8 - 1)
}

#[inline(always)]
fn deal_once<S: Simd, const DRAWS: bool>(
    rules: &Rules,
    bounds: &Bounds,
    places: &mut Places<S>,
    dice: &mut LaneDice<S>,
) -> LaneDeal<S> {
    let (zero, players) = (dice.splat(0), rules.players);
    let mut limits = [zero; MAX_PLAYERS];
    for (limit, room) in limits.iter_mut().zip(room_up_to_each_seat(rules)) {
        *limit = dice.splat(room);
    }
    // A draw within one seat's limit is within the later ones too, so at first each hand gathers
    // the tiles of the seats before it as well.
    let mut hands = [LaneHand([zero; 4]); MAX_PLAYERS];
    let given = Hand::pooled(&rules.hands);
    let (mut draws, mut best) = ([zero; TILES], zero);
    dice.first_draws(bounds, &mut draws);
    for tile in Tile::all() {
        let (class, bit) = class_and_bit(tile);
        if given.contains(tile) {
            let owner = rules.hands.iter().position(|hand| hand.contains(tile));
            for hand in &mut hands[owner.expect("a given tile is in a given hand")..] {
                hand.0[class] = hand.0[class] | bit;
            }
            best = dice.splat(halves(tile));
            continue;
        }
        let place = draws[tile.index()];
        for seat in 0..MAX_PLAYERS {
            let within = limits[seat].exceeds(place);
            limits[seat] = limits[seat].minus_one_where(within);
            hands[seat].0[class] = hands[seat].0[class] | within.select(bit, 0);
            if seat + 1 == players {
                // Tiles come in ascending order, so the last one dealt is the best.
                best = within.select(halves(tile), best);
                if DRAWS {
                    places[tile.index()] = within.select(AWAKE, place - limits[seat]);
                }
                break;
            }
        }
    }
    for seat in (1..players).rev() {
        for class in 0..4 {
            hands[seat].0[class] = hands[seat].0[class] ^ hands[seat - 1].0[class];
        }
    }
    LaneDeal { hands, best, is_redeal: zero }
}

/// How many places each tile draws from, or 0 if it is given.
pub(super) fn tiles_left(rules: &Rules) -> Bounds {
    let (mut bounds, open) = ([0; TILES], Hand::ALL.minus(Hand::pooled(&rules.hands)));
    for (dealt, tile) in open.ascending().enumerate() {
        bounds[tile.index()] = (open.len() - dealt) as u8;
    }
    Bounds::new(&bounds)
}
