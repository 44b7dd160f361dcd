//! How the program writes a table's games down.

use super::{log, replay};
use crate::document::Block;
use crate::domino::engine::{Domino, Transcript};
use crate::game::Written;
use crate::game::log::{Log, Row};
use crate::game::seat::Seats;
use crate::{Error, Games, Tally};

impl Written for Domino {
    fn log_header(&self) -> Vec<String> {
        log::header(&self.rules)
    }

    fn usual_row_bytes(&self) -> u64 {
        250
    }

    fn write_fields(&self, played: &Self::Played, row: &mut Row) {
        log::fields(&Transcript::of(played), &self.rules, row);
    }

    fn winners(&self, played: &Self::Played) -> Seats {
        played.verdict.winners
    }

    fn log_on_kernel(&self, games: &Games, log: &mut Log) -> Option<Tally> {
        log::on_kernel(self, games, log)
    }

    fn replay(&self, seed: u64, number: u64) -> Result<Vec<Block>, Error> {
        replay::tell(self, seed, number)
    }
}
