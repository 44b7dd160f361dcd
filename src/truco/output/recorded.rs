//! How the program writes a table's games down.

use super::{log, replay};
use crate::document::Block;
use crate::game::Recorded;
use crate::game::log::Log;
use crate::truco::engine::Truco;
use crate::{Error, Games, Tally};

impl Recorded for Truco {
    fn log_header(&self, has_facts: bool) -> Vec<String> {
        log::header(&self.rules, has_facts)
    }

    fn tally_and_log(&self, games: &Games, log: &mut Log) -> Result<Tally, Error> {
        log::write(self, games, log)
    }

    fn replay(&self, seed: u64, number: u64) -> Result<Vec<Block>, Error> {
        replay::tell(self, seed, number)
    }
}
