//! Ways to choose a move: the trait, and the built-in ones.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::moves::MOST_MOVES;
use super::pieces::{Hand, VALUES};
use super::table::Move;
use super::{View, search};
use crate::{Dice, Error, text};

/// A way of playing domino. examples/own_bot.rs has a whole one.
///
/// It must keep no state between calls and take all chance from `dice`, or threads would change
/// the results. The history of the game is in the view.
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
pub struct Player(Kind);

#[derive(Clone)]
enum Kind {
    Simple(Simple),
    Other(Arc<dyn Strategy>),
}

/// The strategies that look only at their own hand. The kernel plays these too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Simple {
    Random,
    RandomTile,
    Heaviest,
    Doubles,
    Variety,
}

type Moves = arrayvec::ArrayVec<Move, MOST_MOVES>;

/// Outweighs any pip sum.
pub(super) const BONUS: u8 = 16;

impl Player {
    /// Seats your own strategy.
    pub fn new(strategy: impl Strategy + 'static) -> Player {
        Player(Kind::Other(Arc::new(strategy)))
    }

    pub(super) fn simple(&self) -> Option<Simple> {
        match self.0 {
            Kind::Simple(simple) => Some(simple),
            Kind::Other(_) => None,
        }
    }
}

impl Strategy for Player {
    fn name(&self) -> &str {
        match &self.0 {
            Kind::Simple(simple) => simple.name(),
            Kind::Other(strategy) => strategy.name(),
        }
    }

    #[inline]
    fn choose(&self, view: &View, moves: &[Move], dice: &mut Dice) -> Move {
        match &self.0 {
            Kind::Simple(simple) => simple.choose(view.hand, moves, dice),
            Kind::Other(strategy) => strategy.choose(view, moves, dice),
        }
    }
}

impl FromStr for Player {
    type Err = Error;

    /// Reads `random`, `random-tile`, `heaviest`, `doubles`, `variety`, `search` or `search-1`.
    fn from_str(name: &str) -> Result<Player, Error> {
        let mut choices = Simple::ALL.map(|simple| (simple.name(), Some(simple))).to_vec();
        choices.extend([("search", None), (search::NAME, None)]);
        let simple = text::choose("domino strategy", name, &choices)?;
        Ok(simple.map_or_else(|| Player::new(search::Search), |it| Player(Kind::Simple(it))))
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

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

    #[inline]
    fn choose(self, hand: Hand, moves: &[Move], dice: &mut Dice) -> Move {
        match self {
            Simple::Random => moves[dice.below(moves.len())],
            Simple::RandomTile => random_tile(moves, dice),
            Simple::Heaviest => best(moves, dice, |_| 0),
            Simple::Doubles => best(moves, dice, |laid| laid.tile.is_double().into()),
            Simple::Variety => best(moves, dice, |laid| values_in(hand.without(laid.tile))),
        }
    }
}

/// One draw picks the tile, and its lowest bit picks the end if the tile fits two.
fn random_tile(moves: &[Move], dice: &mut Dice) -> Move {
    let first_of_its_tile =
        |laid: &&Move| moves.iter().find(|it| it.tile == laid.tile) == Some(laid);
    let tiles: Moves = moves.iter().filter(first_of_its_tile).copied().collect();
    let draw = dice.below(2 * tiles.len());
    let ends: Moves = moves.iter().filter(|it| it.tile == tiles[draw / 2].tile).copied().collect();
    ends[draw % 2 % ends.len()]
}

/// A uniform choice among the moves with the most `merit`, and then the most pips.
fn best(moves: &[Move], dice: &mut Dice, merit: impl Fn(Move) -> u8) -> Move {
    let (mut top, mut best) = (0, Moves::new());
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
