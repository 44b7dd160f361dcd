//! `check`: another program's log held to the rules, and its deals to a fair shuffle.
//! docs/checking.md has the method.
//!
//! The [`Checker`] takes each row from the [`log`]. It has the game's [`Referee`] replay the moves for
//! the [`rules`], and counts the deal for the [`shuffle`]. At the end those counts are tested for
//! [`significance`], and the [`Findings`] tell of both.

mod checker;
mod findings;
mod log;
mod rules;
mod shuffle;
mod significance;

pub(crate) use checker::{Checker, LegalGames, OtherGame, Stop};
pub(crate) use findings::Findings;
pub(crate) use log::{Listed, Notation, Row, listed};
pub(crate) use rules::{CheckResult, Fault};
pub(crate) use shuffle::{Fair, Feature, Holder, Place, members};
pub(crate) use significance::{Drawn, Wish};

use crate::game::{Score, Seats};
use crate::search::Pieces;
use crate::{Error, Seat, tr};

/// A game's part in a check, at one table.
pub(crate) trait Referee: Notation + Clone {
    /// A game or a hand from its deal on, with each of its actions.
    type Played;

    /// The first rows of a log, to show what one looks like.
    const EXAMPLE: &'static str;

    /// A referee for a table of the size that the log's `usual` row shows, and which has
    /// at least the seats that it names as openers.
    fn fitted(&self, usual: &Row<Self::Moves>, openers: usize) -> Result<Self, Error>;

    /// Why the moves of a row cannot be judged, if they cannot.
    fn lack(&self, _row: &Row<Self::Moves>) -> Option<&'static str> {
        None
    }

    fn title(&self) -> String;

    fn players(&self) -> usize;

    /// A referee for matches that start from `score`, if the rules allow that score.
    fn starting_from(&self, score: Score) -> Option<Self>;

    fn is_match(&self) -> bool;

    /// What a fair shuffle would give the holders that the `first` row shows.
    fn fair(&self, first: &Row<Self::Moves>) -> Fair;

    /// The value of each of [`Fair::features`] in a hand.
    fn measure(&self, hand: Pieces, rest: &[u8], values: &mut [u8]);

    /// Replays a single game, or the hands of a match, whose deals are whole. Tells whether it has
    /// come to its end, as far as the rows have moves, and adds its `draws`.
    fn judge(
        &self,
        rows: &[Row<Self::Moves>],
        leniency: Leniency,
        draws: &mut Vec<Drawn>,
    ) -> CheckResult<bool>;

    /// The game or hand of each of the `rows`, up to the first whose moves stop short.
    fn played(
        &self,
        rows: &[Row<Self::Moves>],
        leniency: Leniency,
    ) -> CheckResult<Vec<Self::Played>>;

    /// Who can have opened, by the hands of `row` alone.
    fn possible_openers(&self, _row: &Row<Self::Moves>) -> Seats {
        Seat::all(self.players()).collect()
    }

    /// What a log that has these moves may still be leaving unsaid.
    fn leniency(&self, _: &Self::Moves) -> Leniency {
        Leniency::NONE
    }

    /// Whether the question itself says how many pieces a hand has.
    fn is_size_given(&self) -> bool;

    /// Other tables of this size, each with the fields in which it differs, spelled as for `Field`.
    fn alternatives(&self) -> Vec<(Vec<String>, Self)>;

    /// A field that would explain why only the pieces `seen` were dealt, or why no hand's first
    /// feature went above `most`, where that is strange.
    fn explanation(&self, seen: Pieces, most: Option<usize>) -> Option<String>;
}

/// A set of the things that a program may leave unsaid in its moves. Only the whole log tells
/// whether it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Leniency(u8);

impl Leniency {
    pub const NONE: Leniency = Leniency(0);
    pub const FORCED_PASSES: Leniency = Leniency(1);
    pub const FORCED_DRAWS: Leniency = Leniency(2);
    /// Which end a tile went on.
    pub const ENDS: Leniency = Leniency(4);
    pub const ALL: Leniency = Leniency(7);
    const SETS: usize = 8;

    pub fn has(self, other: Leniency) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn without(self, other: Leniency) -> Leniency {
        Leniency(self.0 & !other.0)
    }

    fn common(self, other: Leniency) -> Leniency {
        Leniency(self.0 & other.0)
    }

    fn index(self) -> usize {
        self.0.into()
    }

    /// Its subsets, the strictest first.
    fn subsets(self) -> impl Iterator<Item = Leniency> {
        (0..=self.0).map(Leniency).filter(move |&subset| self.has(subset))
    }

    /// A note for each single thing that `was_needed`.
    fn notes(was_needed: impl Fn(Leniency) -> bool) -> Vec<String> {
        let notes = [
            tr!("Note: the log writes no pass, so a seat with no move is taken to have passed."),
            tr!("Note: the log writes no draw, so a seat with no move is taken to have drawn."),
            tr!(
                "Note: the log does not put a tile's matching half first, so a game passes if some choice of ends is legal."
            ),
        ];
        let singles = [Leniency::FORCED_PASSES, Leniency::FORCED_DRAWS, Leniency::ENDS].into_iter();
        singles.zip(notes).filter(|&(one, _)| was_needed(one)).map(|(_, note)| note).collect()
    }
}
