//! What a built-in table gives, so that its games can be picked by their facts and written down.

use super::log::{Log, Row};
use super::match_facts::MatchTerms;
use super::matches::{Course, Race};
use super::playable::Playable;
use super::seat::Seats;
use crate::document::Block;
use crate::facts::{Absence, Catalog, Facts};
use crate::{Dice, Error, Games, Tally};

/// The most bytes that either game packs an outcome into.
pub(crate) const MOST_BYTES: usize = 5;

/// A table whose facts can be asked.
pub(crate) trait Examined: Playable {
    /// Says which fact to work out.
    type Key: Copy + Send + Sync;
    /// A finished game, or a hand of a match.
    type Played;

    /// Those of a single game, or of a hand of a match.
    fn facts(&self) -> Catalog<Self::Key>;

    /// What a condition may name: those, or the facts of a match.
    fn askable(&self) -> Facts;

    /// The scalar engine, which defines the result.
    fn played(&self, dice: &mut Dice) -> Result<Self::Played, Error>;

    fn value(&self, played: &Self::Played, key: Self::Key) -> u8;

    /// How many bytes of a single game's outcome this table needs, those bytes, and the counts that
    /// follow from their histograms.
    fn outcome_bytes(&self) -> usize;
    fn outcome(&self, played: &Self::Played) -> [u8; MOST_BYTES];
    fn tally_of(&self, histograms: &[[u64; 256]; MOST_BYTES]) -> Tally;

    /// A column for each outcome byte and then for each of the `keys`, unless no kernel plays them.
    fn columns(&self, block: &Games, keys: &[Self::Key]) -> Option<Vec<Vec<u8>>>;

    /// `None` at a table of single games.
    fn match_terms(&self) -> Option<MatchTerms>;

    /// `watch` is shown the match after each hand, with the hand and the points that it paid.
    fn watch_match(
        &self,
        seed: u64,
        number: u64,
        watch: impl FnMut(&Race, &Self::Played, u32),
    ) -> Result<Race, Error>;

    /// `None` if no kernel plays them.
    fn courses(&self, block: &Games) -> Option<Vec<Course>>;
}

/// A table whose games can be written down move by move.
pub(crate) trait Written: Examined {
    /// The names of the log's columns, from `game_number` on.
    fn log_header(&self) -> Vec<String>;

    fn usual_row_bytes(&self) -> u64;

    /// The fields of a row that are the game's own.
    fn write_fields(&self, played: &Self::Played, row: &mut Row);

    /// The same for a hand that paid `points`, and left its match at `race`.
    fn write_hand(&self, race: &Race, played: &Self::Played, points: u32, row: &mut Row) {
        row.number(race.hands_played);
        self.write_fields(played, row);
        for value in [points, race.score[0], race.score[1]] {
            row.number(value.into());
        }
    }

    fn winners(&self, played: &Self::Played) -> Seats;

    /// Plays single games for both their rows and their tally, unless no kernel does.
    fn log_on_kernel(&self, games: &Games, log: &mut Log) -> Option<Tally>;

    /// One game, told move by move. Its first block starts a new paragraph.
    fn replay(&self, seed: u64, number: u64) -> Result<Vec<Block>, Error>;
}

/// What a condition may name at a table with these facts of a hand, and these `matches`.
pub(crate) fn askable(of_hand: Facts, matches: MatchTerms, is_match: bool) -> Facts {
    let of_match = matches.facts().facts;
    match is_match {
        true => of_match.lacking(&of_hand, Absence::OfOneHand),
        false => of_hand.lacking(&of_match, Absence::Needs("match")),
    }
}
