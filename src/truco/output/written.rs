//! How the program writes a table's games down.

use super::{log, replay};
use crate::document::Block;
use crate::game::Written;
use crate::game::log::{Log, Row};
use crate::game::seat::Seats;
use crate::truco::engine::Truco;
use crate::{Error, Games, Tally};

impl Written for Truco {
    fn log_header(&self) -> Vec<String> {
        log::header(&self.rules)
    }

    fn usual_row_bytes(&self) -> u64 {
        32 * self.rules.players as u64
    }

    fn write_fields(&self, played: &Self::Played, row: &mut Row) {
        log::fields(&self.rules, &played.deal, &played.position, row);
    }

    fn winners(&self, played: &Self::Played) -> Seats {
        played.position.verdict().expect("the hand is over").decision.winners(self.rules.players)
    }

    fn log_on_kernel(&self, games: &Games, log: &mut Log) -> Option<Tally> {
        log::on_kernel(self, games, log)
    }

    fn replay(&self, seed: u64, number: u64) -> Result<Vec<Block>, Error> {
        replay::tell(self, seed, number)
    }
}
