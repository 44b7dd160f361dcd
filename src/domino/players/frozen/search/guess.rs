//! Deals the unseen tiles in ways that fit everything that a seat has watched.
//!
//! Each tile has a weight for each holder, and a deal is as likely as the product of its weights.
//! Summing those for every room that the holders may have left gives the odds of each tile's
//! holder directly, so no guess is ever thrown away, however much the passes rule out.

use crate::domino::rules::{Hand, Hands, Opening, Tile, View};
use crate::game::seat::MAX_PLAYERS;
use crate::{Dice, Seat};

const OTHERS: usize = MAX_PLAYERS - 1;
/// Odds are whole numbers out of this.
const CERTAIN: usize = 1 << 30;
/// Most players shed doubles and heavy tiles first, so a seat that laid a lighter tile is taken to
/// be this much less likely to hold a heavier one that fitted.
const PASSED_OVER: f64 = 0.2;

pub(super) struct TileSampler {
    known: Hands,
    unseen: Hand,
    holders: [Seat; OTHERS],
    /// The rooms of the holders are the digits of one number, and these are its place values.
    strides: [usize; OTHERS],
    states: usize,
    /// For each tile and each state of the rooms: the odds that one of the first 1, 2 or 3
    /// holders gets it. Otherwise it sleeps.
    odds: Vec<[u32; OTHERS]>,
}

impl TileSampler {
    pub fn new(view: &View) -> TileSampler {
        let holders: [Seat; OTHERS] =
            std::array::from_fn(|step| Seat::at((view.seat.index() + 1 + step) % MAX_PLAYERS));
        let is_seated = |seat: Seat| seat.index() < view.terms.players;
        let rooms = holders.map(|seat| if is_seated(seat) { view.tiles_held(seat) } else { 0 });
        let strides = [1, rooms[0] + 1, (rooms[0] + 1) * (rooms[1] + 1)];
        let states = strides[2] * (rooms[2] + 1);
        let has_room: Vec<[bool; OTHERS]> = (0..states)
            .map(|state| {
                std::array::from_fn(|holder| state / strides[holder] % (rooms[holder] + 1) > 0)
            })
            .collect();

        let unseen = view.unseen();
        let tiles: Vec<Tile> = unseen.ascending().collect();
        let mut odds = vec![[0; OTHERS]; tiles.len() * states];
        // The weight of all the ways for the later tiles to fill exactly each state's rooms.
        let mut ways = vec![0.0; states];
        ways[0] = 1.0;
        for (&tile, odds) in tiles.iter().zip(odds.chunks_exact_mut(states)).rev() {
            let weights = holders.map(|holder| weight(view, tile, holder));
            for state in (1..states).rev() {
                let mut held = 0.0;
                let up_to: [f64; OTHERS] = std::array::from_fn(|holder| {
                    if has_room[state][holder] {
                        held += weights[holder] * ways[state - strides[holder]];
                    }
                    held
                });
                ways[state] += held;
                odds[state] = up_to.map(|held| (held / ways[state] * CERTAIN as f64) as u32);
            }
        }
        let mut known = Hands::default();
        known[view.seat.index()] = view.hand;
        TileSampler { known, unseen, holders, strides, states, odds }
    }

    pub fn draw(&self, dice: &mut Dice) -> Hands {
        let mut dealt = [Hand::default(); OTHERS + 1];
        let strides = [self.strides[0], self.strides[1], self.strides[2], 0];
        let mut state = self.states - 1;
        for (tile, odds) in self.unseen.ascending().zip(self.odds.chunks_exact(self.states)) {
            let draw = dice.below(CERTAIN) as u32;
            let holder = odds[state].iter().map(|&odds| usize::from(odds <= draw)).sum::<usize>();
            dealt[holder] = dealt[holder].with(tile);
            state -= strides[holder];
        }
        let mut hands = self.known;
        for (holder, hand) in self.holders.into_iter().zip(dealt) {
            hands[holder.index()] = hand;
        }
        hands
    }
}

/// How likely `holder` is to hold `tile`, against 1 for a tile of which nothing is known.
fn weight(view: &View, tile: Tile, holder: Seat) -> f64 {
    let alone = Hand::default().with(tile);
    let mut weight = 1.0;
    for turn in view.turns() {
        let outranks = turn.laid.is_some_and(|laid| !alone.outranking(laid.tile).is_empty());
        let fitted = turn.ends.is_some_and(|ends| !alone.fitting(ends).is_empty());
        if turn.ends.is_none() && view.opening() == Opening::HighestDouble && outranks {
            return 0.0;
        }
        if turn.seat == holder && fitted {
            match turn.laid {
                None => return 0.0,
                Some(laid) if outranks && tile.pips() > laid.tile.pips() => weight *= PASSED_OVER,
                Some(_) => {}
            }
        }
    }
    weight
}
