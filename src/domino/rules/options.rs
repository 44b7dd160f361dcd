//! The choices between traditions, and their names.

use crate::text::named;

/// Whose pips decide a blocked game between pairs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blocked {
    /// Each player's own.
    #[default]
    Hand,
    /// Both partners' together.
    Team,
}

/// Who opens, and with what.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Opening {
    /// The holder of the highest double, or else of the heaviest tile, opens with it.
    #[default]
    HighestDouble,
    /// Seat 1 opens with the tile that its strategy picks.
    Any,
}

/// How a match between two sides is scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scoring {
    /// Usually six tiles each, to 6 points. The last tile sets the pay.
    Pernambuco,
    /// Usually seven tiles each, to 100 points. The losers' pips are the pay.
    Latin,
}

/// What a player does who has no move, while the dorme lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Draw {
    /// Draws until a tile fits, and lays it.
    UntilFit,
    /// Draws one tile. Lays it if it fits, and otherwise passes.
    One,
}

named!(Blocked, "rule for blocks", Hand = "hand", Team = "team");
named!(Opening, "opening", HighestDouble = "highest-double", Any = "any");
named!(Scoring, "kind of match", Pernambuco = "pernambuco", Latin = "latin");
named!(Draw, "way of drawing", UntilFit = "until-fit", One = "one");

impl Scoring {
    pub(crate) fn usual_hand_size(self) -> usize {
        match self {
            Scoring::Pernambuco => 6,
            Scoring::Latin => 7,
        }
    }

    pub(crate) fn usual_target(self) -> u32 {
        match self {
            Scoring::Pernambuco => 6,
            Scoring::Latin => 100,
        }
    }
}
