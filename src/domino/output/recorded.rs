//! How the program writes a table's games down.

use super::{log, replay};
use crate::document::Block;
use crate::domino::engine::Domino;
use crate::game::Recorded;
use crate::game::log::Log;
use crate::{Error, Games, Tally};

impl Recorded for Domino {
    fn log_header(&self, has_facts: bool) -> Vec<String> {
        log::header(&self.rules, has_facts)
    }

    fn tally_and_log(&self, games: &Games, log: &mut Log) -> Result<Tally, Error> {
        log::write(self, games, log)
    }

    fn usual_row_bytes(&self) -> u64 {
        250
    }

    fn logs_on_kernel(&self) -> bool {
        self.kernel.is_some() && self.rules.scoring.is_none()
    }

    fn replay(&self, seed: u64, number: u64) -> Result<Vec<Block>, Error> {
        replay::tell(self, seed, number)
    }
}
