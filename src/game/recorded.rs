//! A table as the runner and the edges take it: with what is asked of it, and its log.

use super::games::{Game, Games};
use super::log::Log;
use crate::{Error, Tally};

pub(crate) trait Recorded: Game {
    /// The names of the log's columns, from `game_number` on.
    fn log_header(&self) -> Vec<String>;

    /// Gives both the rows of the games that are kept and the tally.
    fn tally_and_log(&self, games: &Games, log: &mut Log) -> Result<Tally, Error>;

    fn usual_row_bytes(&self) -> u64;
}
