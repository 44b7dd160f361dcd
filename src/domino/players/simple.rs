//! The built-in strategies that follow a rule of thumb.

use arrayvec::ArrayVec;

use crate::Dice;
use crate::domino::rules::{Hand, MOST_MOVES, Move, VALUES, laid_out};
use crate::domino::{Strategy, View};

/// The strategies that look only at their own hand. The kernel plays these too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Simple {
    Random,
    RandomTile,
    Heaviest,
    Doubles,
    Variety,
}

type Moves = ArrayVec<Move, MOST_MOVES>;

/// Outweighs any pip sum.
pub(crate) const BONUS: u8 = 16;

impl Simple {
    pub const ALL: [Simple; 5] =
        [Simple::Random, Simple::RandomTile, Simple::Heaviest, Simple::Doubles, Simple::Variety];

    pub fn name(self) -> &'static str {
        match self {
            Simple::Random => "random",
            Simple::RandomTile => "random-tile",
            Simple::Heaviest => "heaviest",
            Simple::Doubles => "doubles",
            Simple::Variety => "variety",
        }
    }

    #[inline(always)]
    pub fn pick(self, hand: Hand, moves: &[Move], dice: &mut Dice) -> Move {
        match self {
            Simple::Random => moves[dice.below(moves.len())],
            Simple::RandomTile => random_tile(moves, dice),
            Simple::Heaviest => best(moves, dice, |_| 0),
            Simple::Doubles => best(moves, dice, |laid| laid.tile.is_double().into()),
            Simple::Variety => best(moves, dice, |laid| values_in(hand.without(laid.tile))),
        }
    }
}

impl Strategy for Simple {
    fn name(&self) -> &str {
        Simple::name(*self)
    }

    fn choose(&self, view: &View, moves: &[Move], dice: &mut Dice) -> Move {
        self.pick(view.hand, moves, dice)
    }
}

/// The first tile that fits, as a beginner's program lays it. The hand is in a random order that stays
/// for the game, with drawn tiles last. A tile that fits both ends goes on the left one.
pub(crate) struct First;

impl Strategy for First {
    fn name(&self) -> &str {
        "first-1"
    }

    fn choose(&self, view: &View, moves: &[Move], dice: &mut Dice) -> Move {
        if let [only] = *moves {
            return only;
        }
        let drawn = view.drawn_tiles();
        let left = laid_out(view.turns()).front().map(|tile| tile[0]);
        let order = |laid: &&Move| {
            let drawn_at = drawn.iter().position(|&tile| tile == laid.tile);
            (drawn_at, dice.lasting(laid.tile.index() as u32), laid.end != left)
        };
        *moves.iter().min_by_key(order).expect("there is always a move")
    }
}

/// One draw picks the tile, and its lowest bit picks the end if the tile fits two.
fn random_tile(moves: &[Move], dice: &mut Dice) -> Move {
    let first_of_its_tile =
        |laid: &&Move| moves.iter().find(|other| other.tile == laid.tile) == Some(laid);
    let tiles: Moves = moves.iter().filter(first_of_its_tile).copied().collect();
    let draw = dice.below(2 * tiles.len());
    let ends: Moves =
        moves.iter().filter(|other| other.tile == tiles[draw / 2].tile).copied().collect();
    ends[draw % 2 % ends.len()]
}

/// A uniform choice among the moves with the most `merit`, and then the most pips.
fn best(moves: &[Move], dice: &mut Dice, merit: impl Fn(Move) -> u8) -> Move {
    let mut top = 0;
    let mut best = Moves::new();
    for &laid in moves {
        let score = BONUS * merit(laid) + laid.tile.pips();
        if score > top {
            top = score;
            best.clear();
        }
        if score == top {
            best.push(laid);
        }
    }
    best[dice.below(best.len())]
}

fn values_in(hand: Hand) -> u8 {
    (0..VALUES).map(|value| u8::from(!hand.showing(value).is_empty())).sum()
}
