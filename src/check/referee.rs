//! What a game must tell the checker.

use super::draws::Drawn;
use super::fair::Fair;
use super::fault::Ruling;
use super::leniency::Leniency;
use super::row::{Notation, Row};
use crate::game::matches::Score;
use crate::game::seat::Seats;
use crate::search::sampler::Pieces;
use crate::{Error, Seat};

pub(crate) trait Referee: Notation + Clone {
    /// A game or a hand from its deal on, with each of its actions.
    type Played;

    /// The first rows of a log, to show what one looks like.
    const EXAMPLE: &'static str;

    /// The same, at a table of the size that the log's `usual` row shows, and which has
    /// at least the seats that it names as openers.
    fn fitted(&self, usual: &Row<Self::Moves>, openers: usize) -> Result<Self, Error>;

    /// Why the moves of `row` cannot be judged, if they cannot.
    fn lack(&self, row: &Row<Self::Moves>) -> Option<&'static str>;

    fn title(&self) -> String;

    fn players(&self) -> usize;

    /// The same for matches from `score`, if this is a table of matches that can have it.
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
    ) -> Ruling<bool>;

    /// One for each of the `rows`, up to the first whose moves stop short.
    fn played(&self, rows: &[Row<Self::Moves>], leniency: Leniency) -> Ruling<Vec<Self::Played>>;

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

/// Adds each of `tables` again, with one more field.
pub(crate) fn with_each<R: Clone>(
    tables: &mut Vec<(Vec<String>, R)>,
    field: &str,
    change: impl Fn(R) -> R,
) {
    for (mut fields, rules) in tables.clone() {
        fields.push(field.into());
        tables.push((fields, change(rules)));
    }
}
