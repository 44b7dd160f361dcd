//! The deal, the opening tile and the dorme (the boneyard), for a SIMD batch of games.

use fearless_simd::Simd;
use simstats_core::{Bounds, Bytes, LaneDice, MAX_PLAYERS, Mask, outlined};

use crate::engine::kernel::hand::for_each_tile;
use crate::engine::kernel::*;
use crate::players::Simple;
use crate::rules::{Draw, Hand, Rules, TILES, Terms, Tile, room_up_to_each_seat};

/// A tile packed into a byte, with its higher half in the high nibble.
#[inline(always)]
pub(crate) const fn halves(tile: Tile) -> u8 {
    tile.high() << 4 | tile.low()
}

/// For each tile, its index among the places still empty in the dorme (the boneyard) when it was
/// dealt there, or [`IN_HAND`] if a seat got it.
pub(crate) type Places<S> = [Bytes<S>; TILES];

/// The dealer for a batch of games, with what it precomputes from the rules.
#[derive(Clone, Debug)]
pub(crate) struct LaneDealer {
    players: usize,
    /// Running totals of the tiles to be dealt at random: to seat 1, to seats 1 and 2, and so on.
    room: [u8; MAX_PLAYERS],
    given: [[u8; CLASSES]; MAX_PLAYERS],
    /// The tiles that are dealt at random, since the rules fix them in no hand.
    open: Hand,
    open_classes: [u8; CLASSES],
    /// For each tile, the number of empty places that it picks from at random, or 0 if the rules
    /// fix it in a hand.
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

    /// Deals into `hands`, whose unused seats must be empty, and redeals any game in which a hand
    /// has too many doubles. Returns 1 in the redealt lanes. `places` is meaningful only if the
    /// rules have drawing.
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
            let dice = &mut dice.for_redeal(attempt);
            outlined!(is_redeal.simd(), self.deal_once(&mut new_hands, &mut new_places, dice));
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

    /// The [`halves`] of the highest double dealt in each game or, with none, of the heaviest tile.
    #[inline(always)]
    pub fn best_opening<S: Simd>(&self, hands: &LaneHands<S>) -> Bytes<S> {
        let simd = hands[0].doubles().simd();
        if !self.has_dorme {
            return Bytes::splat(simd, halves(Tile::at(TILES - 1)));
        }
        let dealt = pooled(hands);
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
            places[tile.index()] = dice.splat(IN_HAND);
        }

        // The tiles up to the last seat are all the tiles, unless some stay undealt.
        let mut up_to = [LaneHand::splat(simd, self.open_classes); MAX_PLAYERS];
        match self.players - usize::from(!self.has_dorme) {
            3 => up_to[..3].copy_from_slice(&tiles_within::<S, 3>(&self.room, places)),
            seats => {
                for first in (0..seats).step_by(2) {
                    let within = tiles_within::<S, 2>(&self.room[first..], places);
                    up_to[first..first + 2].copy_from_slice(&within);
                }
            }
        }
        let mut before = LaneHand::empty(simd);
        for ((hand, up_to_here), &given) in
            hands[..self.players].iter_mut().zip(up_to).zip(&self.given)
        {
            *hand = up_to_here.minus(before).union(LaneHand::splat(simd, given));
            before = up_to_here;
        }
        if self.draws {
            count_within_dorme(dice.splat(self.room[MAX_PLAYERS - 1]), places);
        }
    }
}

/// For each of the first few `rooms`, the tiles that were dealt to so many places, counting through
/// seat 1's hand, then seat 2's, and so on. Each is a long chain of dependent instructions, so they
/// run side by side.
#[inline(always)]
fn tiles_within<S: Simd, const N: usize>(rooms: &[u8], places: &Places<S>) -> [LaneHand<S>; N] {
    let simd = places[0].simd();
    let (mut tiles, mut room) = ([LaneHand::empty(simd); N], [places[0]; N]);
    for (room, &size) in room.iter_mut().zip(&rooms[..N]) {
        *room = Bytes::splat(simd, size);
    }
    for_each_tile!(tile => {
        for seat in 0..N {
            let within = room[seat].exceeds(places[tile.index()]);
            room[seat] = room[seat].minus_one_where(within);
            tiles[seat].add(tile, within);
        }
    });
    tiles
}

/// Renumbers `places` to count from the first place of the dorme (the boneyard), and marks the
/// tiles that went to a hand. `room` is the number of places in all the hands.
#[inline(always)]
fn count_within_dorme<S: Simd>(mut room: Bytes<S>, places: &mut Places<S>) {
    for place in places {
        let within = room.exceeds(*place);
        *place = (within | place.equals(IN_HAND)).select(IN_HAND, *place - room);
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

/// The value of `free_opener` when no seat chooses the opening tile, so the highest double opens.
pub(crate) const NOBODY: u8 = MAX_PLAYERS as u8;

/// The tile that opens, and the index of the seat that holds it.
#[derive(Clone, Copy)]
pub(crate) struct FirstTile<S: Simd> {
    pub opener: Bytes<S>,
    pub high: Bytes<S>,
    pub low: Bytes<S>,
}

/// The [`halves`] of the tile that each game's `opener` chooses to open with. `dice` must be at the
/// random word of seat 1's first turn.
#[inline(always)]
pub(crate) fn choose_freely<S: Simd>(
    strategies: &[Simple],
    hands: &[LaneHand<S>],
    opener: Bytes<S>,
    mut dice: LaneDice<S>,
) -> Bytes<S> {
    let zero = dice.splat(0);
    let mut hand = hands[0];
    let mut strategy_of_opener = dice.splat(u8::MAX);
    let mut seats_asked = 0;
    for (seat, &strategy) in strategies.iter().enumerate() {
        let opens = opener.equals(seat as u8);
        if opens.any() {
            hand = LaneHand::select(opens, hands[seat], hand);
            strategy_of_opener = opens.select(strategy as u8, strategy_of_opener);
            seats_asked = seat as u8 + 1;
        }
    }
    let mut favourites = hand;
    for strategy in Simple::ALL {
        let opens = strategy_of_opener.equals(strategy as u8);
        if opens.any() {
            favourites = LaneHand::select(opens, opening_favourites(strategy, &hand), favourites);
        }
    }
    // `random-tile` picks a tile and an end with one random number, even for an opening.
    let draws_end = strategy_of_opener.equals(Simple::RandomTile as u8);
    let choices = favourites.len() + favourites.len().only(draws_end);
    let mut draw = zero;
    for seat in 0..seats_asked {
        let words = dice.next_words();
        draw = opener.equals(seat).select(dice.below_each(words, 0, choices), draw);
    }
    nth_tile(&favourites, draws_end.select(draw >> 1, draw))
}

/// The [`halves`] of the tile at index `to_skip` among the `tiles`, in ascending order.
#[inline(always)]
fn nth_tile<S: Simd>(tiles: &LaneHand<S>, mut to_skip: Bytes<S>) -> Bytes<S> {
    let mut chosen = to_skip;
    for_each_tile!(tile => {
        // `to_skip` is 0 from just after the previous held tile up to the wanted one, and then
        // wraps round. So the wanted tile is the last to be selected.
        chosen = to_skip.equals(0).select(halves(tile), chosen);
        to_skip = to_skip.minus_one_where(tiles.holds(tile));
    });
    chosen
}

/// Lays the opening `tile`, given as its [`halves`]: removes it from the hand that holds it.
#[inline(always)]
pub(crate) fn lay_first<S: Simd>(hands: &mut [LaneHand<S>], tile: Bytes<S>) -> FirstTile<S> {
    let (high, low) = (tile >> 4, tile & 15);
    let place = place_of(high, low);
    let bit = place.look_up(&BIT);
    let mut opener = Bytes::splat(tile.simd(), 0);
    for (seat, hand) in hands.iter_mut().enumerate() {
        let holds = (hand.row(high) & bit).equals(bit);
        hand.remove(high, place, holds);
        opener = holds.select(seat as u8, opener);
    }
    FirstTile { opener, high, low }
}

/// The marker for a tile that went to a hand, in place of an index among the undealt tiles. It is
/// too high to shift another tile in the drawing order, yet stays below 128.
pub(crate) const IN_HAND: u8 = 64;
const MAX_PLANES: usize = TILES.ilog2() as usize + 1;

/// The dorme (the boneyard) of each game in a batch, and drawing from it.
///
/// A turn may draw many tiles, and a loop over them would make every lane wait for the unluckiest.
/// So each tile's *rank* in the order of drawing is kept as bit planes, each of them a hand. One
/// pass down the planes finds the rank of the first tile that fits, and one pass up all the tiles
/// before it.
pub(crate) struct LaneDorme<S: Simd> {
    /// The tiles that can still be drawn.
    pub stock: LaneHand<S>,
    /// For each bit of a tile's index in the drawing order, lowest first, the tiles that have a 0
    /// there.
    planes: [LaneHand<S>; MAX_PLANES],
    planes_used: usize,
    draws_one: bool,
}

impl<S: Simd> LaneDorme<S> {
    /// The undealt tiles of a new deal. `places` has each tile's index among the places that were
    /// still empty in the dorme.
    #[inline(always)]
    pub fn new(terms: &Terms, places: &[Bytes<S>; TILES]) -> Self {
        let none = LaneHand::empty(places[0].simd());
        let planes_used = usize::from(terms.stock).next_power_of_two().ilog2() as usize;
        let draws_one = terms.draw == Some(Draw::One);
        let mut dorme =
            LaneDorme { stock: none, planes: [none; MAX_PLANES], planes_used, draws_one };
        let ranks = ranks(places);
        for_each_tile!(tile => {
            dorme.stock.add(tile, !ranks[tile.index()].exceeds(terms.stock - 1));
        });
        for (index, plane) in dorme.planes[..dorme.planes_used].iter_mut().enumerate() {
            let mut tiles = *plane;
            for_each_tile!(tile => {
                tiles.add(tile, (ranks[tile.index()] & 1 << index).equals(0));
            });
            *plane = tiles;
        }
        dorme
    }

    /// Draws into `hand` in the `running` games where it has no tile for `ends`.
    #[inline(always)]
    pub fn draw(&mut self, hand: &mut LaneHand<S>, ends: PerEnd<S>, running: Mask<S>) {
        let fitting = LaneHand::showing(ends[0]).union(LaneHand::showing(ends[1]));
        let draws = running & hand.common(fitting).is_empty() & !self.stock.is_empty();
        if draws.any() {
            let wanted = if self.draws_one { self.stock } else { self.stock.common(fitting) };
            // Two players with the usual hands need four bit planes. A fixed length lets the
            // compiler unroll the loops for that case.
            let drawn = match self.planes_used {
                4 => self.up_to_first_of(wanted, &self.planes[..4]),
                used => self.up_to_first_of(wanted, &self.planes[..used]),
            }
            .only(draws);
            (*hand, self.stock) = (hand.union(drawn), self.stock.minus(drawn));
        }
    }

    /// The tiles left to draw, up to and including the first that is `wanted`, or all if none is.
    #[inline(always)]
    fn up_to_first_of(&self, mut wanted: LaneHand<S>, planes: &[LaneHand<S>]) -> LaneHand<S> {
        let mut first_has_bit = [Mask::splat(wanted.0[0].simd(), false); MAX_PLANES];
        for (&plane, has_bit) in planes.iter().zip(&mut first_has_bit).rev() {
            let lower = wanted.common(plane);
            *has_bit = lower.is_empty();
            wanted = LaneHand::select(*has_bit, wanted, lower);
        }
        // Keep the tiles that are drawn no later than that one. Of two indices in the drawing
        // order, the highest differing bit decides, so that bit is applied last.
        let mut drawn = self.stock;
        for (&plane, &has_bit) in planes.iter().zip(&first_has_bit) {
            drawn = LaneHand::select(has_bit, drawn.union(plane), drawn.common(plane));
        }
        drawn.common(self.stock)
    }
}

/// Each tile's index in the drawing order. An entry of `places` counts only the places that were
/// still empty, so it is shifted past each one taken earlier. The shifts form a dependency chain,
/// so four tiles are interleaved.
#[inline(always)]
pub(crate) fn ranks<S: Simd>(places: &[Bytes<S>; TILES]) -> [Bytes<S>; TILES] {
    const TOGETHER: usize = 4;
    let mut ranks = *places;
    for (index, group) in ranks.as_chunks_mut::<TOGETHER>().0.iter_mut().enumerate() {
        let mut moving = *group;
        for earlier in (0..TOGETHER).rev() {
            for rank in &mut moving[earlier + 1..] {
                *rank = rank.plus_one_where(rank.exceeds(group[earlier] - 1));
            }
        }
        for &taken in places[..TOGETHER * index].iter().rev() {
            for rank in &mut moving {
                *rank = rank.plus_one_where(rank.exceeds(taken - 1));
            }
        }
        *group = moving;
    }
    ranks
}
