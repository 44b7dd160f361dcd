//! The deal, for a batch.

use fearless_simd::Simd;

use super::dorme::AWAKE;
use super::hand::{CLASSES, LaneHand, LaneHands, classes_of, for_each_tile};
use crate::domino::rules::{Hand, Rules, TILES, Tile, room_up_to_each_seat};
use crate::game::seat::MAX_PLAYERS;
use crate::stream::{Bounds, LaneDice};
use crate::vector::{Bytes, Mask};

/// A tile with a half in each four bits.
#[inline(always)]
pub(super) const fn halves(tile: Tile) -> u8 {
    tile.high() << 4 | tile.low()
}

/// Which of the dorme's empty places each tile took, or [`AWAKE`].
pub(super) type Places<S> = [Bytes<S>; TILES];

#[derive(Clone, Debug)]
pub(super) struct LaneDealer {
    players: usize,
    /// The empty places in the hands of seat 1, of seats 1 and 2, and so on.
    room: [u8; MAX_PLAYERS],
    given: [[u8; CLASSES]; MAX_PLAYERS],
    open: Hand,
    open_classes: [u8; CLASSES],
    /// How many places each tile draws from, or 0 if it is given.
    bounds: Bounds,
    has_dorme: bool,
    draws: bool,
    redeal: Option<usize>,
}

impl LaneDealer {
    pub fn new(rules: &Rules) -> LaneDealer {
        let open = Hand::ALL.minus(Hand::pooled(&rules.hands));
        let mut bounds = [0; TILES];
        for (dealt, tile) in open.ascending().enumerate() {
            bounds[tile.index()] = (open.len() - dealt) as u8;
        }
        LaneDealer {
            players: rules.players,
            room: room_up_to_each_seat(rules),
            given: std::array::from_fn(|seat| classes_of(rules.given(seat))),
            open,
            open_classes: classes_of(open),
            bounds: Bounds::new(&bounds),
            has_dorme: rules.players * rules.hand_size < TILES,
            draws: rules.draw.is_some(),
            redeal: rules.redeal,
        }
    }

    /// Makes the deal that stands in `hands`, which start empty, and gives 1 where the first one was
    /// void. Only at a table that draws do the `places` come out right.
    #[inline(always)]
    pub fn deal<S: Simd>(
        &self,
        hands: &mut LaneHands<S>,
        places: &mut Places<S>,
        dice: &mut LaneDice<S>,
    ) -> Bytes<S> {
        self.deal_once(hands, places, dice);
        let Some(doubles) = self.redeal else { return dice.splat(0) };
        let mut void = is_void(&hands[..self.players], doubles);
        let is_redeal = void.select(1, 0);
        let mut attempt = 0;
        while void.any() {
            attempt += 1;
            let mut new_hands = *hands;
            let mut new_places = *places;
            self.deal_once(&mut new_hands, &mut new_places, &mut dice.for_redeal(attempt));
            for (hand, &new_hand) in hands.iter_mut().zip(&new_hands) {
                *hand = LaneHand::select(void, new_hand, *hand);
            }
            for (place, &new_place) in places.iter_mut().zip(&new_places) {
                *place = void.select(new_place, *place);
            }
            void = is_void(&hands[..self.players], doubles);
        }
        is_redeal
    }

    /// The [`halves`] of the dealt tile with the best right to open.
    #[inline(always)]
    pub fn best_opening<S: Simd>(&self, hands: &LaneHands<S>) -> Bytes<S> {
        let simd = hands[0].doubles().simd();
        if !self.has_dorme {
            return Bytes::splat(simd, halves(Tile::at(TILES - 1)));
        }
        let dealt = hands[0].union(hands[1]).union(hands[2].union(hands[3]));
        let mut best = Bytes::splat(simd, 0);
        let mut is_found = Mask::splat(simd, false);
        for tile in Tile::all().rev() {
            best = is_found.select(best, halves(tile));
            is_found = is_found | dealt.holds(tile);
            if !(!is_found).any() {
                break;
            }
        }
        best
    }

    #[inline(always)]
    fn deal_once<S: Simd>(
        &self,
        hands: &mut LaneHands<S>,
        places: &mut Places<S>,
        dice: &mut LaneDice<S>,
    ) {
        let simd = places[0].simd();
        dice.first_draws(&self.bounds, places);
        for tile in Hand::ALL.minus(self.open).ascending() {
            places[tile.index()] = dice.splat(AWAKE);
        }

        let mut before = LaneHand::empty(simd);
        for (seat, hand) in hands[..self.players].iter_mut().enumerate() {
            let up_to_here = if seat + 1 == self.players && !self.has_dorme {
                LaneHand::splat(simd, self.open_classes)
            } else {
                tiles_within(dice.splat(self.room[seat]), places)
            };
            *hand = up_to_here.minus(before).union(LaneHand::splat(simd, self.given[seat]));
            before = up_to_here;
        }
        if self.draws {
            count_within_dorme(dice.splat(self.room[MAX_PLAYERS - 1]), places);
        }
    }
}

/// The tiles that take the first places, of which there is so much `room`.
#[inline(always)]
fn tiles_within<S: Simd>(mut room: Bytes<S>, places: &Places<S>) -> LaneHand<S> {
    let mut tiles = LaneHand::empty(room.simd());
    for_each_tile!(tile => {
        let within = room.exceeds(places[tile.index()]);
        room = room.minus_one_where(within);
        tiles.add(tile, within);
    });
    tiles
}

/// Counts the places from the dorme's first on. The hands have so much `room`.
#[inline(always)]
fn count_within_dorme<S: Simd>(mut room: Bytes<S>, places: &mut Places<S>) {
    for place in places {
        let within = room.exceeds(*place);
        *place = (within | place.equals(AWAKE)).select(AWAKE, *place - room);
        room = room.minus_one_where(within);
    }
}

#[inline(always)]
fn is_void<S: Simd>(hands: &[LaneHand<S>], doubles: usize) -> Mask<S> {
    let mut most = hands[0].doubles().count_ones();
    for hand in &hands[1..] {
        most = most.max(hand.doubles().count_ones());
    }
    most.exceeds(doubles as u8 - 1)
}
