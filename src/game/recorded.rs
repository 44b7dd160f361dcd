//! Games that can be written down move by move.

use super::log::Log;
use super::playable::Playable;
use crate::document::Block;
use crate::{Error, Games, Tally};

pub(crate) trait Recorded: Playable {
    /// The names of the log's columns, from `game_number` on.
    fn log_header(&self, has_facts: bool) -> Vec<String>;

    /// Plays each game once, for both its rows and the tally.
    fn tally_and_log(&self, games: &Games, log: &mut Log) -> Result<Tally, Error>;

    fn usual_row_bytes(&self) -> u64;

    fn logs_on_kernel(&self) -> bool;

    /// One game, told move by move. Its first block starts a new paragraph.
    fn replay(&self, seed: u64, number: u64) -> Result<Vec<Block>, Error>;
}
