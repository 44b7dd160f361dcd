//! The players: the [`Strategy`] trait, the [`Player`] that wraps any strategy, and the strategies
//! that follow a rule of thumb.

#[cfg(feature = "requests")]
pub mod bot;
mod sharp;

use std::str::FromStr;
use std::sync::Arc;

use arrayvec::ArrayVec;
pub use sharp::*;
use simstats_core::{Dice, Error, PlayerKind, Result, Searcher, find, impl_player};

use crate::rules::{Hand, MAX_MOVES, Move, Tile, View};

/// A way of playing domino. examples/own_bot.rs has a complete example.
///
/// A strategy must keep no state between calls and take all randomness from `dice`, or the results
/// would depend on the threads. The history of the game is in the view.
pub trait Strategy: Send + Sync {
    /// The name in reports.
    fn name(&self) -> &str;

    /// Picks one of `moves`, which is never empty. Any other move fails the run with
    /// [`Error::IllegalMove`].
    fn choose(&self, view: &View, moves: &[Move], dice: &mut Dice) -> Move;
}

/// A built-in strategy, parsed from its name, or your own.
///
/// ```
/// use simstats::domino::{Player, Strategy};
///
/// assert_eq!("heaviest".parse::<Player>()?.name(), "heaviest");
/// assert!("cheat".parse::<Player>().is_err());
/// # Ok::<(), simstats::Error>(())
/// ```
#[derive(Clone)]
pub struct Player {
    strategy: Arc<dyn Strategy>,
    kind: PlayerKind<Simple>,
}

impl_player!();

impl Player {
    pub(crate) fn sharp() -> Player {
        Player::of(Sharp, PlayerKind::Sharp)
    }

    /// Asks the strategy for a move, and refuses one that is not among `moves`.
    pub(crate) fn ask(&self, view: &View, moves: &[Move], dice: &mut Dice) -> Result<Move> {
        let laid = self.choose(view, moves, dice);
        if !moves.contains(&laid) {
            return Err(Error::illegal_move(dice.game(), self.name(), laid.tile));
        }
        Ok(laid)
    }
}

impl Strategy for Player {
    fn name(&self) -> &str {
        self.strategy.name()
    }

    fn choose(&self, view: &View, moves: &[Move], dice: &mut Dice) -> Move {
        self.strategy.choose(view, moves, dice)
    }
}

impl FromStr for Player {
    type Err = Error;

    /// Parses a strategy's name from docs/strategies.md, with or without its version number:
    /// `sharp`, `search-2`.
    fn from_str(name: &str) -> Result<Player> {
        let mut ladder = Simple::ALL.map(|it| Player::of(it, PlayerKind::Simple(it))).to_vec();
        ladder.push(Player::of(First, PlayerKind::Quick));
        ladder.extend([Player::of(Casual, PlayerKind::Quick), Player::sharp()]);
        ladder.extend(Searcher::ALL.map(|searcher| Player::of(searcher, PlayerKind::Searching)));
        let named = Vec::from_iter(ladder.iter().map(|player| (player.name(), player)));
        find([crate::rules::NAME, "domino strategy"], name, &named).cloned()
    }
}

/// The strategies that look only at their own hand. The SIMD kernel implements these too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Simple {
    Random,
    RandomTile,
    Heaviest,
    Doubles,
    Variety,
}

type Moves = ArrayVec<Move, MAX_MOVES>;

/// The weight of a strategy's own preference, such as for doubles, in a move's score. It exceeds
/// any tile's pips, so pips only break ties.
pub(crate) const BONUS: u8 = 16;

impl Simple {
    pub const ALL: [Simple; 5] =
        [Simple::Random, Simple::RandomTile, Simple::Heaviest, Simple::Doubles, Simple::Variety];
    /// The strategies' names, in the order of the variants.
    pub const NAMES: [&str; 5] = ["random", "random-tile", "heaviest", "doubles", "variety"];

    #[inline(always)]
    pub fn pick(self, hand: Hand, moves: &[Move], dice: &mut Dice) -> Move {
        match self {
            Simple::Random => moves[dice.below(moves.len())],
            Simple::RandomTile => random_tile(moves, dice),
            Simple::Heaviest => best(moves, dice, |_| 0),
            Simple::Doubles => best(moves, dice, |laid| laid.tile.is_double().into()),
            Simple::Variety => best(moves, dice, |laid| hand.without(laid.tile).suits()),
        }
    }
}

impl Strategy for Simple {
    fn name(&self) -> &str {
        Simple::NAMES[*self as usize]
    }

    fn choose(&self, view: &View, moves: &[Move], dice: &mut Dice) -> Move {
        self.pick(view.hand, moves, dice)
    }
}

/// The strategy that lays the first tile that fits, as a beginner's program does. Its hand keeps
/// one random order all game, with drawn tiles last. A tile that fits both ends goes on the left
/// one.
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
        // Track the left end. It starts as the opening's higher half, and any tile laid on that
        // value is taken to go on the left.
        let line = view.turns().iter().filter_map(|turn| turn.laid);
        let start = view.layout().map(|layout| layout.ends()[0]);
        let left = line.fold(start, |left, laid| match left {
            None => Some(laid.tile.high()),
            Some(end) if laid.end == left => Some(laid.tile.pips() - end),
            Some(_) => left,
        });
        let order = |laid: &&Move| {
            let drawn_at = drawn.iter().position(|&tile| tile == laid.tile);
            (drawn_at, dice.lasting(laid.tile.index() as u32), laid.end != left)
        };
        *moves.iter().min_by_key(order).expect("there is always a move")
    }
}

/// Picks uniformly among the tiles that fit. One random number picks the tile, and its lowest bit
/// picks the end if the tile fits two.
fn random_tile(moves: &[Move], dice: &mut Dice) -> Move {
    let of_tile = |tile: Tile| moves.iter().copied().filter(move |laid| laid.tile == tile);
    let is_first = |laid: &Move| of_tile(laid.tile).next() == Some(*laid);
    let tiles: Moves = moves.iter().copied().filter(is_first).collect();
    let draw = dice.below(2 * tiles.len());
    let ends: Moves = of_tile(tiles[draw / 2].tile).collect();
    ends[draw % 2 % ends.len()]
}

/// Picks uniformly among the moves with the most `merit`, and then the most pips.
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
