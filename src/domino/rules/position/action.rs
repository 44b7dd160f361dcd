//! What a seat can do, and why it may not.

use std::fmt;

use crate::domino::rules::history::{Move, Turn};
use crate::domino::rules::pieces::Tile;
use crate::language::{tr, translated};

/// What a seat does on its turn.
///
/// ```
/// use simstats::domino::Action;
///
/// let action = Action::Lay { tile: "5/3".parse()?, end: 3 };
/// assert_eq!(action.to_string(), "lay 5/3 on the 3");
/// # Ok::<(), simstats::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Lay the first tile of the game.
    Open(Tile),
    /// Lay a later tile.
    Lay {
        /// The tile.
        tile: Tile,
        /// The value of the open end that it goes on.
        end: u8,
    },
    /// Take the next tile of the dorme, since none in the hand fits.
    Draw,
    /// Lay nothing, since no tile fits.
    Pass,
}

impl Action {
    pub(crate) fn laid(self) -> Option<Move> {
        match self {
            Action::Open(tile) => Some(Move { tile, end: None }),
            Action::Lay { tile, end } => Some(Move { tile, end: Some(end) }),
            Action::Draw | Action::Pass => None,
        }
    }

    /// As files write it, in any language.
    pub(crate) fn spelled(self) -> String {
        match self.laid() {
            Some(laid) => laid.spelled().map(char::from).iter().collect(),
            None if self == Action::Draw => "draw".into(),
            None => "pass".into(),
        }
    }
}

impl From<Move> for Action {
    fn from(Move { tile, end }: Move) -> Action {
        match end {
            None => Action::Open(tile),
            Some(end) => Action::Lay { tile, end },
        }
    }
}

impl Turn {
    /// Its draws, and then its move or pass.
    pub(crate) fn actions(&self) -> impl Iterator<Item = Action> + use<> {
        std::iter::repeat_n(Action::Draw, self.drawn.into())
            .chain([self.laid.map_or(Action::Pass, Action::from)])
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Action::Open(tile) => f.write_str(&tr!("open with {tile}")),
            Action::Lay { tile, end } => f.write_str(&tr!("lay {tile} on the {end}")),
            Action::Draw => f.write_str(translated("draw")),
            Action::Pass => f.write_str(translated("pass")),
        }
    }
}

/// Why an [`Action`] is not legal.
///
/// ```
/// use simstats::domino::{Action, PlayError, Position, Rules};
///
/// let mut position = Position::new(&Rules::new(2, 2), &["3/3 6/5".parse()?, "2/2 3/1".parse()?])?;
/// let refused = position.play(Action::Open("6/5".parse()?));
/// assert_eq!(refused, Err(PlayError::MustOpenWith("3/3".parse()?)));
/// # Ok::<(), simstats::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// Somebody is out, or the game is blocked.
    #[error("{}", tr!("the game is over"))]
    GameOver,
    /// The seat whose turn it is does not hold this tile.
    #[error("{}", tr!("the player does not hold {tile}", tile = .0))]
    NotHeld(Tile),
    /// The game must open with this tile: the highest double, or else the heaviest tile.
    #[error("{}", tr!("the game must open with {tile}", tile = .0))]
    MustOpenWith(Tile),
    /// The opener may choose any tile, but has not laid one yet.
    #[error("{}", tr!("the game must be opened first"))]
    MustOpen,
    /// Only the first tile opens.
    #[error("{}", tr!("the game is already open, so a tile must go on an end"))]
    AlreadyOpen,
    /// Neither open end has this value.
    #[error("{}", tr!("there is no open end of {end}", end = .0))]
    NoSuchEnd(u8),
    /// The tile has no half that matches the end.
    #[error("{}", tr!("{tile} does not fit the {end}"))]
    #[non_exhaustive]
    DoesNotFit {
        /// The tile.
        tile: Tile,
        /// The value of the open end.
        end: u8,
    },
    /// A seat may draw or pass only when no tile fits.
    #[error("{}", tr!("the player holds a tile that fits, and must lay one"))]
    MustLay,
    /// A seat with no move passes only when it may draw no more.
    #[error("{}", tr!("the player must draw before passing"))]
    MustDraw,
    /// The table has no drawing, or only the reserve is left, or this turn's one tile is drawn.
    #[error("{}", tr!("the player may draw no tile now, and must pass"))]
    MustPass,
}
